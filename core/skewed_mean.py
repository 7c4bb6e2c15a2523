"""A mean whose interval stays honest when the trials are skewed, or all came out the same."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .arrays import Numeric
from .estimates import Estimate, Mean


@dataclass(frozen=True, eq=False)
class SkewedMean(Estimate):
    """Student's interval, widened for a rare outcome `jump` away that no trial happened to show.

    An outcome can hide from N trials with chance α only if its own chance is below ln(1/α)/N.

    >>> print(f"{SkewedMean(Mean.of(np.zeros(1000)), jump=1).interval()[1]:.2g}")
    0.0037
    """

    seen: Mean
    jump: Numeric

    @property
    def value(self) -> Numeric:
        return self.seen.value

    def interval(self, level: float = 0.95) -> tuple[Numeric, Numeric]:
        low, high = self.seen.interval(level)
        unseen = self.jump * np.log(2 / (1 - level)) / self.seen.trials
        return low - unseen, high + unseen

    def __getitem__(self, index: Any) -> SkewedMean:
        return SkewedMean(self.seen[index], np.broadcast_to(self.jump, np.shape(self.value))[index])
