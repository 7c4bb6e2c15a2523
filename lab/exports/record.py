"""The JSON object that `whp run` prints, and the settings line that other exports carry."""

import shlex

from core.report import as_json

from .. import uploads
from ..data import Data
from ..declaration import Experiment
from ..outcome import describe
from ..settings import Settings


def command(experiment: Experiment, settings: Settings) -> str:
    """The command that computes this frame again."""
    words = ["whp", "run", experiment.path]
    files = {each.name: each for each in experiment.parameters if each.kind == "data"}
    for name, text in settings.text.items():
        if name in files and uploads.is_upload(text):
            flag = "--data" if isinstance(files[name], Data) else f"--{name}"
            words += [flag, uploads.fetch(text).name] * (name in settings.applying)
        else:
            words.append(f"{name}={text}")
    return shlex.join(words)


def as_record(experiment: Experiment, settings: Settings) -> str:
    frame = experiment.compute(settings)
    outcome = describe(experiment, settings, frame)
    read = [
        f"Read from {uploads.fetch(token).name}: {each.reading(token, settings.values).summary}"
        for each in experiment.parameters
        if isinstance(each, Data) and uploads.is_upload(token := settings.text.get(each.name, ""))
    ]
    record = {
        "experiment": experiment.path,
        "parameters": {name: outcome.values[name] for name in settings.applying},
        "readouts": frame.readouts,
        "verdict": " ".join(map(str, outcome.verdict)),
        "notes": [*read, *settings.adjusted.values(), *map(str, outcome.notes)],
    }
    return as_json(record) + "\n"
