"""Shares the cores among visitors: awaited frames first, long work aside, frames ahead last."""

import asyncio
import threading
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

from core.progress import watched

Result = TypeVar("Result")

QUICK_AT_ONCE = 2
QUICK_SECONDS = 0.25
LONG_AT_ONCE = 3
MOST_WAITING = 200
MOST_THREADS = 12


class Dropped(Exception):
    """Nobody wants the result any more."""


class Busy(Exception):
    """The server has no room for this work now."""


class _Job(Generic[Result]):
    """Work on a thread, which stops at its next checkpoint once it is dropped."""

    def __init__(self, work: Callable[[], Result], threads: ThreadPoolExecutor) -> None:
        self.share_done = 0.0
        self._dropped = threading.Event()
        self.future = asyncio.get_running_loop().run_in_executor(threads, self._run, work)

    def _run(self, work: Callable[[], Result]) -> Result:
        self._watch(0)
        with watched(self._watch):
            return work()

    def _watch(self, share_done: float) -> None:
        if self._dropped.is_set():
            raise Dropped
        self.share_done = float(share_done)

    async def done_within(self, seconds: float) -> bool:
        return bool((await asyncio.wait([self.future], timeout=seconds))[0])

    def drop(self) -> None:
        self._dropped.set()
        self.future.cancel()


class Scheduler:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(MOST_THREADS, "frames")
        self._spare_thread = ThreadPoolExecutor(1, "ahead")
        self._quick = asyncio.Semaphore(QUICK_AT_ONCE)
        self._spare = asyncio.Lock()
        self._waiting = 0
        self._long = 0
        self._last_asked = time.monotonic()

    async def awaited(
        self,
        work: Callable[[], Result],
        report: Callable[[float], Awaitable[None]] | None = None,
    ) -> Result:
        """Runs work that a visitor is waiting for. Cancelling this drops the work."""
        if self._waiting >= MOST_WAITING:
            raise Busy
        job = None
        try:
            self._waiting += 1
            try:
                async with self._quick:
                    job = _Job(work, self._threads)
                    quick = await job.done_within(QUICK_SECONDS)
            finally:
                self._waiting -= 1
                self._last_asked = time.monotonic()
            if not quick:
                await self._see_through(job, report)
            return job.future.result()
        finally:
            if job:
                job.drop()

    async def _see_through(
        self, job: _Job[Result], report: Callable[[float], Awaitable[None]] | None
    ) -> None:
        """Long work gives up its turn, so that it never holds up the quick frames behind it."""
        if self._long >= LONG_AT_ONCE:
            raise Busy
        self._long += 1
        try:
            while not await job.done_within(QUICK_SECONDS):
                if report:
                    await report(job.share_done)
        finally:
            self._long -= 1

    async def ahead(self, work: Callable[[], Result], *, seconds: float) -> Result:
        """Runs work that nobody is waiting for yet, on one thread. Gives way with `Busy`."""
        async with self._spare:
            while self._waiting:
                if self._waiting > QUICK_AT_ONCE:
                    raise Busy
                await asyncio.sleep(0.004)
            if self._long > 1:
                raise Busy
            job = _Job(work, self._spare_thread)
            try:
                if not await job.done_within(seconds):
                    raise Busy
                return job.future.result()
            finally:
                job.drop()
                self._last_asked = time.monotonic()

    async def lull(self, seconds: float) -> None:
        """Returns once nobody has asked for anything for this long."""
        while self._waiting or self._long or time.monotonic() < self._last_asked + seconds:
            await asyncio.sleep(0.1)
