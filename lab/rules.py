"""Parts of a declaration that depend on other values, such as `high=lambda n: n`."""

import functools
import inspect
from collections.abc import Callable, Mapping
from typing import Any

# A constant, or a function whose arguments are named after the values that it needs.
type Rule[Value] = Value | Callable[..., Value]


@functools.cache
def _argument_names(function: Callable[..., Any]) -> tuple[str, ...]:
    return tuple(inspect.signature(function).parameters)


def needs(*rules: object) -> set[str]:
    return {*_argument_names(rule) for rule in rules if callable(rule)}


def apply(rule: Any, values: Mapping[str, Any]) -> Any:
    """The rule's value under these settings.

    >>> apply(lambda n: n // 2, {"n": 10, "p": 0.5}), apply(7, {})
    (5, 7)
    """
    return rule(**{name: values[name] for name in needs(rule)}) if callable(rule) else rule
