"""An experiment is a declaration and one pure function, from values to a frame."""

import inspect
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from core.errors import InputError

from .charts import Chart
from .data import Data
from .exercises import Calculation, Challenge
from .parameters import Integer, Parameter, Real
from .prose import Prose, read_prose
from .rules import Rule, apply, needs
from .settings import Settings, resolve

MOST_SECONDS = 5
SEED = Integer("seed", "Seed", 0, 2**32 - 1, default=1)


@dataclass(frozen=True, eq=False)
class Frame:
    """Everything shown for one setting of the controls."""

    charts: Sequence[Chart]
    # Named results. None stands for one that does not exist at these settings.
    readouts: Mapping[str, Any]
    # Names of sentences in the `.md` file. Anything false is skipped, so `a < b and "name"` works.
    verdict: Sequence[object]
    notes: Sequence[object] = ()


@dataclass(frozen=True, eq=False)
class Experiment:
    function: Callable[..., Frame]
    parameters: Sequence[Parameter]
    exercises: Mapping[str, Calculation | Challenge]
    cost: Rule[float]

    @property
    def source(self) -> Path:
        return Path(inspect.getfile(self.function))

    @property
    def path(self) -> str:
        """Its public name, PAGE/NAME."""
        return f"{self.source.parent.name}/{self.source.stem}".replace("_", "-")

    @property
    def prose(self) -> Prose:
        return read_prose(self.source.with_suffix(".md"))

    @property
    def is_random(self) -> bool:
        return "seed" in needs(self.function)

    def settle(self, given: Mapping[str, str]) -> Settings:
        return resolve(self.parameters, given)

    def seconds(self, settings: Settings) -> float:
        return float(apply(self.cost, settings.values))

    def compute(self, settings: Settings) -> Frame:
        """Raises `InputError` if these settings cannot be served."""
        if settings.unreadable:
            raise InputError(settings.unreadable)
        if (seconds := self.seconds(settings)) > MOST_SECONDS:
            sliders = (each for each in self.parameters if isinstance(each, Real))
            costly = " or ".join(f"“{it.label}”" for it in sliders if it.name in needs(self.cost))
            raise InputError(
                f"That would take about {math.ceil(seconds):,} s, and the limit is "
                f"{MOST_SECONDS} s. Lower {costly}."
            )
        frame: Frame = apply(self.function, settings.values)
        return frame


def experiment(
    *parameters: Parameter,
    exercises: Mapping[str, Calculation | Challenge],
    cost: Rule[float] = 0,
) -> Callable[[Callable[..., Frame]], Experiment]:
    """Declares an experiment. Its first slider is its main variable; `cost` is in seconds."""
    options = [*data.reader.options for data in parameters if isinstance(data, Data)]
    return lambda function: Experiment(function, (*parameters, *options, SEED), exercises, cost)
