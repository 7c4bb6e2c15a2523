"""The files that Python writes for a frame, by their endings."""

from core.errors import InputError
from lab.declaration import Experiment
from lab.exports.record import as_record
from lab.exports.script import as_script
from lab.exports.table import as_csv
from lab.settings import Settings

from .standalone import as_html

_WRITERS = {"html": as_html, "csv": as_csv, "json": as_record, "py": as_script}


def form_of(file_name: str) -> str:
    form = file_name.rpartition(".")[2].lower()
    if form not in _WRITERS:
        raise InputError(f"{file_name} should end in one of .{', .'.join(_WRITERS)}.")
    return form


def export(form: str, experiment: Experiment, settings: Settings) -> str:
    if settings.unreadable:
        raise InputError(settings.unreadable)
    return _WRITERS[form](experiment, settings)
