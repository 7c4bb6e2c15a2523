"""The frames along an experiment's main slider, as many as fit in a file."""

import time
from collections.abc import Iterator
from typing import Any

import orjson

from core.errors import InputError
from core.progress import checkpoint

from ..answers import answer, render
from ..declaration import Experiment
from ..settings import Settings

MOST_SECONDS = 60


def record_reel(experiment: Experiment, settings: Settings, room: int) -> dict[str, Any]:
    """The main slider's control, and a frame for each stop kept within `room` bytes."""
    current = render(experiment, settings)[1]
    controls = answer(experiment, settings)["controls"]
    slider = next((control for control in controls if control["kind"] == "slider"), None)
    if slider is None:
        return {"slider": None, "frames": {"": orjson.Fragment(current)}, "thinned": ""}

    name, frames = slider["name"], {slider["text"]: current}
    held = {each["name"]: each["held"] for each in controls if name in each.get("follows", ())}
    stops = sorted({*slider["stops"], slider["text"]}, key=float)
    room -= len(current) + 100_000
    deadline, thinned = time.monotonic() + MOST_SECONDS, ""
    for done, index in enumerate(_coarse_to_fine(len(stops))):
        checkpoint(done / len(stops))
        if stops[index] in frames:
            continue
        try:
            frame = render(
                experiment, experiment.settle(settings.text | held | {name: stops[index]})
            )[1]
        except InputError:
            thinned = "the others cannot be computed at these settings"
            continue
        # Each "<" grows when it is escaped.
        room -= len(frame) + 5 * frame.count(b"<")
        if room < 0 or time.monotonic() > deadline:
            thinned = "to stay under 15 MB" if room < 0 else "to be ready in a minute"
            break
        frames[stops[index]] = frame

    kept = [stop for stop in stops if stop in frames]
    return {
        "slider": slider | {"stops": kept, "at": kept.index(slider["text"])},
        "frames": {stop: orjson.Fragment(frames[stop]) for stop in kept},
        "thinned": thinned and f"Thinned to {len(kept)} of {len(stops)} stops: {thinned}.",
    }


def _coarse_to_fine(count: int) -> Iterator[int]:
    """The ends, then ever finer halvings, so that stopping early leaves an even spread.

    >>> list(_coarse_to_fine(6))
    [5, 0, 4, 2, 1, 3]
    """
    yield count - 1
    yield from sorted(range(count - 1), key=lambda index: -(index & -index or count))
