"""What the browser is sent for one setting of the controls."""

import math
from typing import Any

import orjson

from core.errors import InputError
from core.logspace import log
from core.numerals import parse_number
from core.stages import shared

from .declaration import SEED, Experiment
from .drawing import draw
from .outcome import Outcome, describe
from .parameters import Setting
from .settings import Settings, option_owners


def render(experiment: Experiment, settings: Settings) -> tuple[Outcome, bytes]:
    """The frame in words and as JSON, computed once for all visitors. Raises `InputError`."""
    if settings.unreadable:
        raise InputError(settings.unreadable)
    return _render(experiment, tuple(settings.text.items()))


@shared
def _render(experiment: Experiment, text: tuple[tuple[str, str], ...]) -> tuple[Outcome, bytes]:
    settings = experiment.settle(dict(text))
    frame = experiment.compute(settings)
    outcome = describe(experiment, settings, frame)
    drawn = {
        "charts": [draw(chart) for chart in frame.charts],
        "readouts": [each._asdict() for each in outcome.readouts if each.main],
        "verdict": [clause._asdict() for clause in outcome.verdict],
        "notes": [clause._asdict() for clause in outcome.notes],
    }
    return outcome, orjson.dumps(drawn, option=orjson.OPT_SERIALIZE_NUMPY)


def answer(experiment: Experiment, settings: Settings) -> dict[str, Any]:
    """The checked values and their controls, with the frame or the reason why there is none."""
    reply = {
        "values": settings.text,
        "controls": _controls(experiment, settings),
        "refused": settings.refused,
        "adjusted": list(settings.adjusted.values()),
        "preset": _preset_shown(experiment, settings),
        "random": experiment.is_random,
        "unreadable": bool(settings.unreadable),
    }
    try:
        return reply | {"frame": orjson.Fragment(render(experiment, settings)[1])}
    except InputError as error:
        return reply | {"error": str(error)}


def _controls(experiment: Experiment, settings: Settings) -> list[dict[str, Any]]:
    owners = option_owners(experiment.parameters)
    controls = []
    for parameter in experiment.parameters:
        name = parameter.name
        # A reader's options are always sent: they may be what a refused file needs.
        if (name in settings.applying or name in owners) and parameter is not SEED:
            initial = parameter.encode(parameter.default) if name in owners else ""
            text = settings.text.get(name, initial)
            control = {"name": name, "label": parameter.label, "kind": parameter.kind, "text": text}
            details = parameter.control(Setting(settings.values[name], text), settings.values)
            controls.append(control | details | {"owner": owners.get(name), "initial": initial})
    return controls


def _preset_shown(experiment: Experiment, settings: Settings) -> int | None:
    defaults = {
        each.name: each.encode(each.default)
        for each in experiment.parameters
        if each.name in settings.applying and each is not SEED and not callable(each.default)
    }
    for index, preset in enumerate(experiment.prose.presets):
        if (defaults | preset.settings).items() <= settings.text.items():
            return index
    return None


def read_guess(text: str) -> dict[str, Any]:
    """Where the class's guess falls on a plain axis and on a log axis. It may be mere words."""
    try:
        number = parse_number(text)
    except InputError:
        return {"guess": text, "plain": None, "log": None}
    power = log(abs(number.numerator)) - log(number.denominator) if number > 0 else -1e300
    plain = float(number) if abs(number) < 1e300 else 1e300 if number > 0 else -1e300
    return {"guess": text, "plain": plain, "log": float(power) / math.log(10)}
