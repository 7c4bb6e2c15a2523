"""Compilation, for the few loops that cannot be vectorised."""

from collections.abc import Callable
from typing import cast

import numba


def compiled[Function: Callable[..., object]](function: Function) -> Function:
    """Compiles on the first call, keeps the result on disk, and runs without the GIL."""
    # The app imports this package as `core` and a notebook as `whp.core`. A cached kernel works
    # only under the name it was compiled with, and numba names its file after `__qualname__`.
    function.__qualname__ = f"{function.__module__}.{function.__name__}"
    return cast(Function, numba.njit(cache=True, nogil=True)(function))


def inlined[Function: Callable[..., object]](function: Function) -> Function:
    """For a compiled function's helper, which is compiled afresh at each place that calls it."""
    return cast(Function, numba.njit(inline="always")(function))
