"""The mathematics of With High Probability, and the readers of users' files.

Modules load on first use, so `core.bounds` works after `from whp import core`.

Conventions: logarithms are natural; a function named `log_…` returns one; laws are row vectors;
random functions take a `numpy.random.Generator`; input that cannot be used raises `InputError`.
"""

import importlib
import pkgutil
from types import ModuleType


def __dir__() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__)]


def __getattr__(name: str) -> ModuleType:
    if name not in __dir__():
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return importlib.import_module(f".{name}", __name__)
