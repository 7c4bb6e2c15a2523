"""Shares the cores among visitors: awaited frames first, long work aside, frames ahead last."""

import asyncio
import contextlib
import math
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor

from core.progress import watched

# Is told the share done, or None while the work waits for its turn.
type Report = Callable[[float | None], Awaitable[None]]

QUICK_AT_ONCE = 2
QUICK_SECONDS = 0.2
# Most first stages are neither quick nor long, and should not queue behind those that take seconds.
MIDDLING_AT_ONCE = 3
MIDDLING_SECONDS = 1.0
LONG_AT_ONCE = 2
REPORT_SECONDS = 0.25
MOST_WAITING = 200
MOST_THREADS = 12
# While quick frames wait, long work rests this many times as long as it runs.
REST = 3
# Nothing is computed ahead for this long after a frame has had to queue.
CROWDED_SECONDS = 3


class Dropped(Exception):
    """Nobody wants the result any more."""


class Busy(Exception):
    """The server has no room for this work now."""


class _Job[Result]:
    """Work on a thread, which stops at its next checkpoint once it is dropped."""

    def __init__(self, work: Callable[[], Result], threads: ThreadPoolExecutor) -> None:
        self.share_done = 0.0
        # If there is one, the work rests at its checkpoints until this is set.
        self.gives_way_until: threading.Event | None = None
        self._dropped = threading.Event()
        self._resumed = time.monotonic()
        self.future = asyncio.get_running_loop().run_in_executor(threads, self._run, work)

    def _run(self, work: Callable[[], Result]) -> Result:
        self._watch(0)
        with watched(self._watch):
            return work()

    def _watch(self, share_done: float) -> None:
        if self.gives_way_until:
            self.gives_way_until.wait(min(REST * (time.monotonic() - self._resumed), 0.2))
        if self._dropped.is_set():
            raise Dropped
        self.share_done, self._resumed = float(share_done), time.monotonic()

    async def done_within(self, seconds: float) -> bool:
        return bool((await asyncio.wait([self.future], timeout=seconds))[0])

    async def follow(self, report: Report | None, seconds: float = math.inf) -> bool:
        """Like `done_within`, with reports on the way."""
        deadline = time.monotonic() + seconds
        while not await self.done_within(REPORT_SECONDS):
            if time.monotonic() >= deadline:
                return False
            if report:
                await report(self.share_done)
        return True

    def drop(self) -> None:
        self._dropped.set()
        self.future.cancel()


class Scheduler:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(MOST_THREADS, "frames")
        self._spare_thread = ThreadPoolExecutor(1, "ahead")
        self._quick = asyncio.Semaphore(QUICK_AT_ONCE)
        self._middling = asyncio.Semaphore(MIDDLING_AT_ONCE)
        self._long = asyncio.Semaphore(LONG_AT_ONCE)
        self._spare = asyncio.Lock()
        self._awaited = 0
        self._hoping_for_quick = 0
        self._calm = threading.Event()
        self._calm.set()
        self._crowded_until = 0.0
        self._last_asked = time.monotonic()

    async def awaited[Result](
        self, work: Callable[[], Result], report: Report | None = None
    ) -> Result:
        """Runs work that a visitor is waiting for. Cancelling this drops the work."""
        if self._awaited >= MOST_WAITING:
            raise Busy
        self._awaited += 1
        try:
            with contextlib.ExitStack() as on_leaving:

                def start() -> _Job[Result]:
                    job = _Job(work, self._threads)
                    on_leaving.callback(job.drop)
                    return job

                async with self._quick_turn():
                    job = start()
                    if await job.done_within(QUICK_SECONDS):
                        return job.future.result()
                if not self._middling.locked():
                    async with self._middling:
                        if await job.follow(report, MIDDLING_SECONDS):
                            return job.future.result()
                return await self._see_through(job, start, report)
        finally:
            self._awaited -= 1
            self._last_asked = time.monotonic()

    @contextlib.asynccontextmanager
    async def _quick_turn(self) -> AsyncIterator[None]:
        self._hoping_for_quick += 1
        self._calm.clear()
        if self._quick.locked():
            self._crowded_until = time.monotonic() + CROWDED_SECONDS
        try:
            async with self._quick:
                yield
        finally:
            self._hoping_for_quick -= 1
            if not self._hoping_for_quick:
                self._calm.set()

    async def _see_through[Result](
        self, job: _Job[Result], restart: Callable[[], _Job[Result]], report: Report | None
    ) -> Result:
        """Long work has a queue of its own, so that it never holds up the quick frames."""
        if must_queue := self._long.locked():
            # Merely paused, it would hold its memory and any shared stage that it has begun.
            job.drop()
            if report:
                await report(None)
        async with self._long:
            job = restart() if must_queue else job
            job.gives_way_until = self._calm
            await job.follow(report)
            return job.future.result()

    async def ahead[Result](self, work: Callable[[], Result], *, seconds: float) -> Result:
        """Runs work that nobody is waiting for yet, on one thread. Gives way with `Busy`."""
        async with self._spare:
            while self._hoping_for_quick and time.monotonic() > self._crowded_until:
                await asyncio.sleep(0.004)
            if self._long.locked() or time.monotonic() <= self._crowded_until:
                raise Busy
            job = _Job(work, self._spare_thread)
            job.gives_way_until = self._calm
            try:
                if not await job.done_within(seconds):
                    raise Busy
                return job.future.result()
            finally:
                job.drop()
                self._last_asked = time.monotonic()

    async def lull(self, seconds: float) -> None:
        """Returns once nobody has asked for anything for this long."""
        while self._awaited or time.monotonic() < self._last_asked + seconds:
            await asyncio.sleep(0.1)
