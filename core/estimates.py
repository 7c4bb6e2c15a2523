"""What a simulation found, with its confidence interval. Fields may be arrays: one for a curve."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np
lazy from scipy import special

from .arrays import Numeric
from .logspace import Exp, log


class Negligible(float):
    """Zero, standing for a value that is known only to be below `LIMIT`."""

    # Thousands of steps leave rounding errors of up to a hundredth of this in a distance.
    LIMIT = 1e-10


class Estimate(ABC):
    """A simulated value that knows its own error."""

    @property
    @abstractmethod
    def value(self) -> Numeric | Exp: ...

    @abstractmethod
    def interval(self, level: float = 0.95) -> tuple[Numeric | Exp, Numeric | Exp]:
        """Ends between which the true value lies with chance `level`."""

    @abstractmethod
    def __getitem__(self, index: Any) -> Estimate: ...

    def times(self, factor: Numeric | Exp) -> Scaled:
        """The estimate of a known positive multiple, such as a count from a density."""
        return Scaled(self, factor)


@dataclass(frozen=True, eq=False)
class Proportion(Estimate):
    """`hits` in independent `trials`, with the Clopper–Pearson interval.

    No hits is not zero, only an upper limit:

    >>> print(f"{Proportion(0, 10_000).interval()[1]:.2g}")
    0.00037
    """

    hits: Numeric
    trials: Numeric

    @property
    def value(self) -> Numeric:
        return np.divide(self.hits, self.trials)

    def interval(self, level: float = 0.95) -> tuple[Numeric, Numeric]:
        hits, misses, tail = self.hits, np.subtract(self.trials, self.hits), (1 - level) / 2
        low = special.betaincinv(np.maximum(hits, 1), misses + 1, tail)
        high = special.betainccinv(np.add(hits, 1), np.maximum(misses, 1), tail)
        return np.where(np.equal(hits, 0), 0.0, low)[()], np.where(misses == 0, 1.0, high)[()]

    def __getitem__(self, index: Any) -> Proportion:
        return Proportion(*_pick(index, self.hits, self.trials))


@dataclass(frozen=True, eq=False)
class Mean(Estimate):
    """The mean of independent `trials`, with Student's interval.

    The interval is approximate: it needs enough trials for their mean to be nearly normal.

    >>> print(Mean.of([1.0, 2.0, 3.0]).value)
    2.0
    """

    mean: Numeric
    standard_error: Numeric
    trials: Numeric

    @classmethod
    def of(cls, samples: Numeric) -> Mean:
        """From one row for each independent trial."""
        trials = len(samples)
        spread = np.std(samples, axis=0, ddof=1, dtype=float)
        return cls(np.mean(samples, axis=0, dtype=float), spread / np.sqrt(trials), trials)

    @property
    def value(self) -> Numeric:
        return self.mean

    def interval(self, level: float = 0.95) -> tuple[Numeric, Numeric]:
        margin = special.stdtrit(self.trials - 1, (1 + level) / 2) * self.standard_error
        return self.mean - margin, self.mean + margin

    def __getitem__(self, index: Any) -> Mean:
        return Mean(*_pick(index, self.mean, self.standard_error, self.trials))


@dataclass(frozen=True, eq=False)
class Scaled(Estimate):
    """An estimate of a non-negative quantity, times a known positive factor."""

    base: Estimate
    factor: Numeric | Exp

    @property
    def value(self) -> Numeric | Exp:
        return self.factor * self.base.value

    def interval(self, level: float = 0.95) -> tuple[Numeric | Exp, Numeric | Exp]:
        low, high = self.base.interval(level)
        return self.factor * np.clip(np.asarray(low), 0, None), self.factor * high

    def __getitem__(self, index: Any) -> Scaled:
        shared_by_all = np.ndim(log(self.factor)) == 0
        return Scaled(self.base[index], self.factor if shared_by_all else self.factor[index])


def _pick(index: Any, *fields: Numeric) -> list[Numeric]:
    return [field[index] for field in np.broadcast_arrays(*fields)]
