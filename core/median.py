"""A simulated median, whose interval assumes nothing about the law of the trials."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import special

from .arrays import Floats, Numeric
from .estimates import Estimate


@dataclass(frozen=True, eq=False)
class Median(Estimate):
    """The median of `samples`, one row for each independent trial, all within `limits`.

    The number of trials below the true median is binomial, so two of them bracket it. With too
    few trials for the level (under 6 for 95%), the interval is the limits.

    >>> [float(end) for end in Median(np.arange(1.0, 21)).interval()]
    [6.0, 15.0]
    """

    samples: Floats
    limits: tuple[float, float] = (0.0, np.inf)

    @property
    def value(self) -> Numeric:
        return np.median(self.samples, axis=0)

    def interval(self, level: float = 0.95) -> tuple[Numeric, Numeric]:
        trials = len(self.samples)
        rank = np.count_nonzero(special.bdtr(np.arange(trials), trials, 0.5) <= (1 - level) / 2)
        floor, ceiling = (np.full(self.samples[:1].shape, limit) for limit in self.limits)
        ordered = np.concatenate([floor, np.sort(self.samples, axis=0), ceiling])
        return ordered[rank], ordered[-1 - rank]

    def __getitem__(self, index: Any) -> Median:
        return Median(np.array([trial[index] for trial in self.samples]), self.limits)
