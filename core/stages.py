"""Work that several frames share (a factorisation, a trajectory, a layout), done once."""

import functools
import itertools
import sys
import threading
import weakref
from collections.abc import Callable, Hashable
from typing import Any

import numpy as np
from cachetools import TTLCache, cached

BUDGET_BYTES = 300 * 2**20
KEEP_SECONDS = 3600


def size_of(value: Any) -> int:
    """Roughly the bytes that a value keeps alive."""
    if isinstance(value, np.ndarray):
        return 128 + max(value.nbytes, getattr(value.base, "nbytes", 0))
    if isinstance(value, dict):
        return size_of(list(value.values()))
    if isinstance(value, list | tuple):
        sample = value[:: len(value) // 64 + 1]
        return sys.getsizeof(value) + sum(map(size_of, sample)) * len(value) // max(len(sample), 1)
    if hasattr(value, "__dict__") and not callable(value):
        return size_of(vars(value))
    return sys.getsizeof(value)


_results: TTLCache[Hashable, Any] = TTLCache(BUDGET_BYTES, KEEP_SECONDS, getsizeof=size_of)
_computing = threading.Condition()
_serials: dict[int, int] = {}
_counter = itertools.count()


def shared[**Arguments, Result](stage: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Remembers a pure function's results, which callers must leave unchanged.

    Numbers, strings and tuples match by value. Anything else, such as an array or a graph,
    matches only itself: pass an upload, or the result of another shared stage.
    """

    def key(*args: Any, **kwargs: Any) -> Hashable:
        return stage, _key(args), _key(tuple(kwargs.items()))

    remembered = cached(_results, key=key, condition=_computing)(stage)
    return functools.wraps(stage)(remembered)


def forget() -> None:
    """Empties the cache."""
    with _computing:
        _results.clear()


def _key(value: Any) -> Hashable:
    if isinstance(value, tuple):
        return tuple(map(_key, value))
    if value is None or isinstance(value, int | float | str | frozenset | np.generic):
        return value
    # A serial number, so that the key does not keep a large argument alive.
    if id(value) not in _serials:
        weakref.finalize(value, _serials.pop, id(value), None)
        _serials[id(value)] = next(_counter)
    return "object", _serials[id(value)]
