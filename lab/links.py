"""Keys, `PAGE/NAME?name=value&…`: how the browser names a frame."""

from urllib.parse import parse_qsl

from .catalogue import Catalogue
from .declaration import Experiment
from .settings import Settings

# What a link holds besides an experiment's values. No parameter may have one of these names.
RESERVED = frozenset({"exp", "present", "reveal", "guess", "pin", "scene", "slide"})


def open_key(catalogue: Catalogue, key: str) -> tuple[Experiment, Settings]:
    path, _, query = key.partition("?")
    experiment = catalogue[path].load()
    return experiment, experiment.settle(dict(parse_qsl(query, keep_blank_values=True)))
