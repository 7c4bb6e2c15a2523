"""Exercises that check themselves. Their words are in the experiment's `.md` file."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.logspace import Exp, log
from core.numerals import parse_number
from core.randomness import stream

from .rules import apply, needs


@dataclass(frozen=True)
class Calculation:
    """A number to work out: the readout `answer`, at settings drawn from `choices`."""

    answer: str
    choices: Mapping[str, Sequence[object]]
    # Relative. An answer that is an integer must be met exactly.
    tolerance: float = 0.02

    def draw(self, seed: int) -> dict[str, str]:
        rng = stream(seed, "exercise")
        return {
            name: str(each[int(rng.integers(len(each)))]) for name, each in self.choices.items()
        }

    def accepts(self, typed: str, values: Mapping[str, Any]) -> bool:
        """Raises `InputError` if what was typed is no number."""
        attempt, answer = parse_number(typed), values[self.answer]
        if isinstance(answer, int | np.integer):
            return attempt == int(answer)
        if not isinstance(answer, Exp):
            if abs(answer) < 1e-12:
                return abs(attempt) < 1e-9
            attempt, answer = (-attempt, -answer) if answer < 0 else (attempt, answer)
        if attempt <= 0:
            return False
        log_ratio = log(attempt.numerator) - log(attempt.denominator) - log(answer)
        return bool(abs(log_ratio) <= self.tolerance)


@dataclass(frozen=True)
class Challenge:
    """Find settings where `goal` holds. It names the parameters and readouts that it needs."""

    goal: Callable[..., object]
    # One way to meet it, as on the command line: "n=100 a=60".
    solution: str

    def is_met(self, values: Mapping[str, Any]) -> bool:
        defined = all(values[name] is not None for name in needs(self.goal))
        return defined and bool(apply(self.goal, values))
