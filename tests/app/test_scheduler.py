"""Sharing the cores among visitors."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from core.progress import checkpoint
from ui import scheduler
from ui.scheduler import Busy, Scheduler


class Endless:
    """Work that goes on until it is dropped."""

    def __init__(self):
        self.stopped = threading.Event()
        self.reported, self.queued = asyncio.Event(), asyncio.Event()

    def __call__(self):
        self.stopped.clear()
        try:
            while not self.stopped.wait(0.002):
                checkpoint(np.float64(0.5))
        finally:
            self.stopped.set()

    async def report(self, share_done):
        assert share_done is None or type(share_done) is float, "it must go into JSON"
        (self.queued if share_done is None else self.reported).set()

    async def begin(self, cores):
        self.task = asyncio.create_task(cores.awaited(self, self.report))
        await self.reported.wait()
        return self


@pytest.fixture
def no_middling_lane(monkeypatch):
    monkeypatch.setattr(scheduler, "MIDDLING_AT_ONCE", 0)


def run(scenario):
    """On a thread of its own, since the browser's driver may have a loop on this one."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, asyncio.wait_for(scenario(Scheduler()), 60)).result()


def test_long_work_reports_holds_up_nobody_and_stops_when_abandoned(no_middling_lane):
    async def scenario(cores):
        jobs = [await Endless().begin(cores) for _ in range(scheduler.LONG_AT_ONCE)]
        assert await cores.awaited(lambda: "quick") == "quick"
        with pytest.raises(Busy):
            await cores.ahead(lambda: "spare", seconds=1)
        for job in jobs:
            job.task.cancel()
            assert await asyncio.to_thread(job.stopped.wait, 30)
        assert await cores.ahead(lambda: "spare", seconds=30) == "spare"

    run(scenario)


def test_long_work_beyond_the_limit_is_told_to_wait_and_then_gets_its_turn(no_middling_lane):
    async def scenario(cores):
        jobs = [await Endless().begin(cores) for _ in range(scheduler.LONG_AT_ONCE)]
        late = Endless()
        beginning = asyncio.create_task(late.begin(cores))
        await late.queued.wait()
        assert await asyncio.to_thread(late.stopped.wait, 30)
        assert not late.reported.is_set()
        jobs[0].task.cancel()
        await beginning
        for job in [*jobs, late]:
            job.task.cancel()

    run(scenario)


def test_middling_work_passes_the_long_queue_and_joins_it_if_it_goes_on(monkeypatch):
    monkeypatch.setattr(scheduler, "LONG_AT_ONCE", 0)

    async def scenario(cores):
        monkeypatch.setattr(scheduler, "MIDDLING_SECONDS", 600)
        middling = await Endless().begin(cores)
        middling.stopped.set()
        await middling.task
        assert not middling.queued.is_set()

        monkeypatch.setattr(scheduler, "MIDDLING_SECONDS", 0)
        long = Endless()
        task = asyncio.create_task(cores.awaited(long, long.report))
        await long.queued.wait()
        assert await asyncio.to_thread(long.stopped.wait, 30)
        task.cancel()

    run(scenario)


def test_a_queue_that_is_too_long_turns_visitors_away_and_stops_fetching_ahead(monkeypatch):
    monkeypatch.setattr(scheduler, "MOST_WAITING", 5)
    monkeypatch.setattr(scheduler, "CROWDED_SECONDS", 600)

    async def scenario(cores):
        results = await asyncio.gather(
            *(cores.awaited(int) for _ in range(8)), return_exceptions=True
        )
        assert [type(each) for each in results] == [int] * 5 + [Busy] * 3
        with pytest.raises(Busy):
            await cores.ahead(int, seconds=30)

    run(scenario)
