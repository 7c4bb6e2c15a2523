"""What a job is, and how its sides are timed and judged."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from benchmarks.report import milliseconds
from core.arrays import Numeric

HEADINGS = ("Job", "Input", "Ours, ms", "Peer", "Peer, ms", "Speed-up", "Target", "Met")
MOST_RUNS = 7
# No further run starts once a side has spent this long.
PATIENCE_MS = 700


@dataclass(frozen=True)
class Side:
    """`prepare` makes a fresh input for each run, so that no cache helps. `solve` is timed."""

    solve: Callable[[Any], Any]
    prepare: Callable[[], Any]
    name: str = "core"


@dataclass(frozen=True)
class Target:
    """A least speed-up or, where the peer that set the target does not install, a longest time."""

    speed_up: float = 0
    most_ms: float = np.inf

    def is_met(self, ours: float, theirs: float) -> bool:
        return ours <= self.most_ms and theirs >= self.speed_up * ours

    def __str__(self) -> str:
        return f"{self.speed_up:,g}×" if self.speed_up else f"≤ {self.most_ms:g} ms"


USUAL_TARGET = Target(2)


@dataclass(frozen=True)
class Contest:
    """Two answers agree if the `gap` between them is at most `tolerance`."""

    ours: Side
    peers: Sequence[Side]
    gap: Callable[[Any, Any], float]
    tolerance: float


@dataclass(frozen=True)
class Job:
    """`contests` yields a small, a large and a hard input, each with its description.

    The `target` is for the large input and its first peer. Other rows have the usual one.
    """

    name: str
    contests: Callable[[], Iterable[tuple[str, Contest]]]
    target: Target


def seeded(seed: int = 0) -> np.random.Generator:
    """Inputs take seed 0. A side that draws takes another, to be independent of its input."""
    return np.random.default_rng(seed)


def l1_gap(ours: Numeric, theirs: Numeric) -> float:
    return float(np.abs(np.subtract(ours, theirs)).sum())


def relative_gap(ours: float, theirs: float) -> float:
    return abs(ours - theirs) / max(ours, theirs)


def rows(job: Job, disagreements: list[str]) -> Iterator[Sequence[str]]:
    """One for each input and peer. Adds a sentence to `disagreements` for each that disagrees."""
    for size, (described, contest) in zip(("small", "large", "hard"), job.contests(), strict=True):
        contest.ours.solve(contest.ours.prepare())  # Compiles.
        ours, our_answer = _best_time(contest.ours)
        for peer in contest.peers:
            theirs, their_answer = _best_time(peer)
            target = job.target if size == "large" and peer is contest.peers[0] else USUAL_TARGET
            verdict = "yes" if target.is_met(ours, theirs) else "**no**"
            if not (gap := contest.gap(our_answer, their_answer)) <= contest.tolerance:
                verdict = "**answers differ**"
                disagreements.append(
                    f"{job.name}, {size}: {peer.name} differs by {gap:.3g}, "
                    f"and {contest.tolerance:.3g} is allowed."
                )
            times = _figure(ours), peer.name, _figure(theirs), f"{_figure(theirs / ours)}×"
            yield job.name, f"{size}: {described}", *times, str(target), verdict


def _best_time(side: Side) -> tuple[float, Any]:
    """In milliseconds, with the answer."""
    runs = [_run(side)]
    while len(runs) < MOST_RUNS and sum(time for time, _ in runs) < PATIENCE_MS:
        runs.append(_run(side))
    return min(runs, key=lambda run: run[0])


def _run(side: Side) -> tuple[float, Any]:
    prepared, answers = side.prepare(), []
    return milliseconds(lambda: answers.append(side.solve(prepared))), answers[0]


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 9.95 else f"{value:#.2g}"
