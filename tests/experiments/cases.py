"""The settings at which every experiment is tried."""

import os
from pathlib import Path

import numpy as np

from lab import uploads
from lab.data import Data
from lab.parameters import Choice, Real, Switch, Vertices
from lab.rules import apply
from lab.settings import option_owners
from tests.samples import SAMPLES

# `make sweep` raises it.
RANDOM_SETTINGS = int(os.environ.get("WHP_RANDOM_SETTINGS", "5"))


def own_parameters(experiment):
    options = option_owners(experiment.parameters)
    return [each for each in experiment.parameters if each.name not in {"seed", *options}]


def presets(experiment):
    return [{}, *(preset.settings for preset in experiment.prose.presets)]


def choices(experiment):
    for parameter in own_parameters(experiment):
        if isinstance(parameter, Choice):
            yield from ({parameter.name: option} for option in parameter.options)
        if isinstance(parameter, Switch):
            yield {parameter.name: parameter.encode(not parameter.default)}


def range_ends(experiment):
    """Each slider at both ends, under the first choice that makes it apply."""
    waiting = {each.name: each for each in own_parameters(experiment) if isinstance(each, Real)}
    for given in [{}, *choices(experiment), *presets(experiment)]:
        settings = experiment.settle(given)
        for name in [name for name in waiting if name in settings.applying]:
            slider = waiting.pop(name)
            yield from (
                given | {name: slider.encode(end)} for end in slider.limits(settings.values)
            )


def random_settings(experiment, count=RANDOM_SETTINGS, start=None):
    rng = np.random.default_rng(list(experiment.path.encode()))
    for _ in range(count):
        given = {"seed": str(rng.integers(10**6))} | (start or {})
        # Backwards, since ranges mostly depend on parameters declared later.
        for parameter in reversed(own_parameters(experiment)):
            values = experiment.settle(given).values
            if parameter.name not in given and (text := _random_text(parameter, values, rng)):
                given[parameter.name] = text
        yield given


def _random_text(parameter, values, rng):
    if isinstance(parameter, Real):
        stops = parameter.stops(values)
        # The ends come up often, since faults gather in the corners.
        index = rng.choice([0, len(stops) - 1, rng.integers(len(stops))], p=[0.12, 0.12, 0.76])
        return parameter.encode(stops[index])
    if isinstance(parameter, Choice):
        return str(rng.choice(list(parameter.options)))
    if isinstance(parameter, Switch):
        return str(rng.integers(2))
    if isinstance(parameter, Vertices):
        return parameter.encode(np.flatnonzero(rng.random(apply(parameter.count, values)) < 0.4))
    return None


def uploaded(experiment):
    """Each sample file that the experiment can take."""
    for parameter in own_parameters(experiment):
        if isinstance(parameter, Data):
            for name, data in SAMPLES[parameter.reader.kind].items():
                yield {parameter.name: uploads.store(Path(name).name, data)}
