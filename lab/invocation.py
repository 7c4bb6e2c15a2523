"""Settings from the command line, where a bad value is an error and never a default."""

from collections.abc import Sequence
from pathlib import Path

from core.errors import InputError
from core.readers.limits import MAX_FILE_BYTES

from . import uploads
from .data import Data, SecondFile
from .declaration import Experiment
from .settings import Settings


def settle_strictly(
    experiment: Experiment, words: Sequence[str], data: Path | None, labels: Path | None
) -> Settings:
    """From `name=value` words, the user's data file and its file of labels."""
    given = {}
    for word in words:
        name, equals, given[name] = word.partition("=")
        if not equals:
            raise InputError(f"“{word[:60]}” should have the form name=value.")
    for path, kind, flag in ((data, Data, "--data"), (labels, SecondFile, "--labels")):
        if path:
            names = [each.name for each in experiment.parameters if isinstance(each, kind)]
            if not names:
                raise InputError(f"{experiment.path} takes no {flag}.")
            with path.open("rb") as file:
                given[names[0]] = uploads.store(path.name, file.read(MAX_FILE_BYTES + 1))
    if labels and not data:
        raise InputError("--labels belongs to the graph in --data, which is missing.")

    settings = experiment.settle(given)
    if settings.unreadable:
        raise InputError(settings.unreadable)
    for name, reason in settings.refused.items():
        raise InputError(f"{name}: {reason}")
    for name in given.keys() & settings.adjusted.keys():
        nearest = settings.text[name]
        raise InputError(f"{name}: {given[name]} is out of range here; the nearest is {nearest}.")
    for name in sorted(given.keys() & settings.text.keys() - settings.applying.keys()):
        settings.adjusted[name] = f"{name} has no effect under the other settings."
    return settings
