"""The time to compute a frame not seen before, for every experiment."""

import contextlib
import statistics
from functools import partial
from typing import Any

from core import stages
from core.errors import InputError
from lab.answers import answer
from lab.declaration import Experiment
from lab.parameters import Real
from tests.experiments import cases

from .report import chosen_experiments, milliseconds, print_table

type Given = dict[str, str]


def frame(experiment: Experiment, given: Given) -> dict[str, Any]:
    return answer(experiment, experiment.settle(given))


def cold(experiment: Experiment, given: Given) -> float:
    """With no stage computed yet."""
    stages.forget()
    return milliseconds(partial(frame, experiment, given))


def fresh(experiment: Experiment, given: Given) -> list[float]:
    """The stops around this one on the main slider, which share its first stages."""
    reply = frame(experiment, given)
    main = next(each for each in reply["controls"] if each["kind"] == "slider")
    stops = sorted(set(main["stops"]) - {main["text"]}, key=main["stops"].index)
    near = stops[max(main["at"] - 2, 0) : main["at"] + 2]
    return [
        milliseconds(partial(frame, experiment, reply["values"] | {main["name"]: stop}))
        for stop in near
    ]


def corners(experiment: Experiment) -> list[Given]:
    """Each choice, with each slider at whichever end was slower where the slider first applied."""
    found = []
    slow_ends: dict[str, int] = {}
    for given in [{}, *cases.choices(experiment)]:
        for slider in reversed(cases.own_parameters(experiment)):
            settings = experiment.settle(given)
            if isinstance(slider, Real) and slider.name in settings.applying:
                limits = slider.limits(settings.values)
                ends = [given | {slider.name: slider.encode(end)} for end in limits]
                if slider.name not in slow_ends:
                    costs = [_cost_if_allowed(experiment, end) for end in ends]
                    slow_ends[slider.name] = costs.index(max(costs))
                given = ends[slow_ends[slider.name]]
        found.append(given)
    return found


def _cost_if_allowed(experiment: Experiment, given: Given) -> float:
    stages.forget()
    with contextlib.suppress(InputError):
        return milliseconds(partial(experiment.compute, experiment.settle(given)))
    return -1


def measure(experiment: Experiment) -> tuple[object, ...]:
    for given in [*cases.presets(experiment), *cases.choices(experiment)]:
        frame(experiment, given)  # Imports and compiles, as the server's warm-up does.
    first, later = [], []
    for given in cases.presets(experiment):
        first.append(cold(experiment, given))
        later += fresh(experiment, given)
    random = [
        cold(experiment, given) for given in cases.random_settings(experiment, 9, {"seed": "99"})
    ]
    worst, where = max(
        ((cold(experiment, each), each) for each in corners(experiment)), key=lambda pair: pair[0]
    )
    settings = " ".join(f"{name}={text}" for name, text in where.items())
    medians = statistics.median(later), statistics.median(random)
    return (
        experiment.path,
        medians[0],
        max(later),
        max(first),
        medians[1],
        max(worst, *random),
        settings,
    )


def main() -> None:
    headings = (
        "Experiment",
        "Fresh, median",
        "Fresh, worst",
        "First stage",
        "Random",
        "Costliest",
        "Its corner",
    )
    print_table(headings, (measure(listing.load()) for listing in chosen_experiments()))


if __name__ == "__main__":
    main()
