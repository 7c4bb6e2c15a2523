"""Lets whoever started a long computation watch it, and drop it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_watcher: ContextVar[Callable[[float], None] | None] = ContextVar("watcher", default=None)


@contextmanager
def watched(watcher: Callable[[float], None]) -> Iterator[None]:
    """Calls `watcher` with the share done at each checkpoint. It may raise, to drop the work."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def checkpoint(share_done: float) -> None:
    """A place where a long loop reports its progress and may be dropped."""
    if watcher := _watcher.get():
        watcher(share_done)


def chunks(total: int, size: int) -> Iterator[slice]:
    """Cuts range(total) into slices, with a checkpoint before each.

    >>> [(part.start, part.stop) for part in chunks(5, 2)]
    [(0, 2), (2, 4), (4, 5)]
    """
    for start in range(0, total, size):
        checkpoint(start / total)
        yield slice(start, min(start + size, total))
