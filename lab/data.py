"""The parameter that is a data set: built in, or the user's file."""

import importlib
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from core.readers.reading import Reading
from core.stages import shared

from . import uploads
from .parameters import Choice, Parameter, Setting, Values


@dataclass(frozen=True, eq=False)
class Reader:
    """How one kind of file is read: by `core.readers.KIND.read_KIND`."""

    kind: str
    hint: str
    # Passed to the reader under their names, and shown once there is a file.
    options: tuple[Parameter, ...] = ()
    fixed: Mapping[str, Any] = field(default_factory=dict)

    def arguments(self, values: Values) -> dict[str, Any]:
        return {**self.fixed, **{option.name: values[option.name] for option in self.options}}


@shared
def _read(kind: str, upload: uploads.Upload, **options: Any) -> Reading[Any]:
    # Readers load on first use, since pandas and Pillow are slow to import.
    read = getattr(importlib.import_module(f"core.readers.{kind}"), f"read_{kind}")
    contents = {
        name: option.data if isinstance(option, uploads.Upload) else option
        for name, option in options.items()
    }
    reading: Reading[Any] = read(upload.data, **contents)
    return reading


@dataclass(frozen=True, eq=False)
class Data(Choice):
    """The function receives the name of a built-in option, or the content of the user's file."""

    _: KW_ONLY
    reader: Reader

    kind = "data"

    @property
    def needs(self) -> set[str]:
        return super().needs | {option.name for option in self.reader.options}

    def reading(self, token: str, values: Values) -> Reading[Any]:
        return _read(self.reader.kind, uploads.fetch(token), **self.reader.arguments(values))

    def read(self, text: str, values: Values) -> Setting:
        if uploads.is_upload(text):
            return Setting(self.reading(text, values).content, text)
        return super().read(text, values)

    def control(self, setting: Setting, values: Values) -> dict[str, Any]:
        control = super().control(setting, values)
        control |= {"accepts": self.reader.kind, "hint": self.reader.hint}
        if not isinstance(setting.value, str):
            reading = self.reading(setting.text, values)
            control |= {"summary": reading.summary, "preview": reading.preview}
        return control


@dataclass(frozen=True, eq=False)
class SecondFile(Choice):
    """A reader's option that is itself a file, such as the labels of a graph's vertices."""

    _: KW_ONLY
    hint: str

    kind = "data"

    def read(self, text: str, values: Values) -> Setting:
        if uploads.is_upload(text):
            return Setting(uploads.fetch(text), text)
        return super().read(text, values)._replace(value=None)

    def control(self, setting: Setting, values: Values) -> dict[str, Any]:
        return super().control(setting, values) | {"accepts": self.name, "hint": self.hint}
