"""Turns text from a link, a request or the command line into checked values."""

import graphlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from core.errors import InputError

from . import uploads
from .data import Data, SecondFile
from .parameters import Parameter, Setting
from .rules import apply


@dataclass(eq=False)
class Settings:
    values: dict[str, Any] = field(default_factory=dict)
    # Every value in its text form, in the order declared.
    text: dict[str, str] = field(default_factory=dict)
    # The parameters that apply, and so have a control.
    applying: dict[str, Setting] = field(default_factory=dict)
    # By name: why a value was refused for its default, and why one was moved into its range.
    refused: dict[str, str] = field(default_factory=dict)
    adjusted: dict[str, str] = field(default_factory=dict)
    # Why the user's file cannot be used. Built-in data never stands in for it.
    unreadable: str = ""

    @property
    def public(self) -> dict[str, str]:
        """The text forms, fit to pass on: without the tokens of uploads."""
        return {name: uploads.without_token(text) for name, text in self.text.items()}


def option_owners(parameters: Sequence[Parameter]) -> dict[str, str]:
    """For each reader's option, the data parameter that it belongs to."""
    files = (parameter for parameter in parameters if isinstance(parameter, Data))
    return {option.name: data.name for data in files for option in data.reader.options}


def resolve(parameters: Sequence[Parameter], given: Mapping[str, str]) -> Settings:
    """Checks each value after those that it depends on."""
    by_name = {parameter.name: parameter for parameter in parameters}
    owners = option_owners(parameters)
    settings = Settings(text=dict.fromkeys(by_name, ""))
    for name in given.keys() - by_name.keys():
        settings.refused[name] = f"There is no such setting; there are {', '.join(by_name)}."
    order = graphlib.TopologicalSorter({name: each.needs for name, each in by_name.items()})
    for name in order.static_order():
        parameter = by_name[name]
        has_file = name not in owners or uploads.is_upload(given.get(owners[name], ""))
        if apply(parameter.when, settings.values):
            setting = _settle(parameter, given.get(name), settings, needed=has_file)
            if has_file:
                settings.applying[name] = setting
        else:
            setting = _dormant(parameter, given.get(name), settings)
        settings.values[name], settings.text[name] = setting.value, setting.text
    settings.text = {
        name: text
        for name, text in settings.text.items()
        if name in settings.applying or text != _fixed_default(by_name[name])
    }
    return settings


def _settle(parameter: Parameter, text: str | None, settings: Settings, *, needed: bool) -> Setting:
    if text is not None:
        try:
            setting = parameter.read(text, settings.values)
        except InputError as error:
            if not (isinstance(parameter, Data | SecondFile) and uploads.is_upload(text)):
                settings.refused[parameter.name] = str(error)
            elif needed:
                settings.unreadable = settings.unreadable or str(error)
                # No frame is computed, but the other controls need some value to depend on.
                return Setting(parameter.read(parameter.default, settings.values).value, text)
        else:
            if setting.adjustment:
                moved = f"{parameter.name} is now {setting.text or 'empty'}, {setting.adjustment}."
                settings.adjusted[parameter.name] = moved
            return setting
    default = apply(parameter.default, settings.values)
    return parameter.read(parameter.encode(default), settings.values)


def _dormant(parameter: Parameter, text: str | None, settings: Settings) -> Setting:
    """A parameter that does not apply has its default value, but keeps its text for later."""
    default = apply(parameter.default, settings.values)
    return Setting(default, parameter.encode(default) if text is None else text[:2000])


def _fixed_default(parameter: Parameter) -> str | None:
    return None if callable(parameter.default) else parameter.encode(parameter.default)
