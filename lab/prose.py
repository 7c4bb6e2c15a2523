"""An experiment's words, read from the `.md` file beside it (see docs/architecture.md)."""

import functools
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

# `- name% [layer, layer]: text`, where the style and the layers are optional.
_ENTRY = re.compile(r"([\w-]+)(?::(\d|bound)|(%))?(?: \[([\w, -]*)\])?: (.*)")


@dataclass(frozen=True)
class Entry:
    """A layer's label, a readout's label, or a sentence."""

    text: str
    layers: tuple[str, ...]
    style: str


@dataclass(frozen=True)
class Preset:
    name: str
    settings: dict[str, str]


@dataclass(frozen=True)
class Theorem:
    name: str
    chinese: str
    statement: str
    # Each a template that restates the theorem in the current numbers.
    instances: list[str]


@dataclass(frozen=True)
class ExerciseText:
    prompt: str
    hint: str
    answer: str


@dataclass(frozen=True)
class Prose:
    title: str
    question: str
    look_for: str
    layers: dict[str, Entry]
    readouts: dict[str, Entry]
    sentences: dict[str, Entry]
    presets: list[Preset]
    theorems: list[Theorem]
    proof_title: str
    proof: list[str]
    slips: list[str]
    exercises: dict[str, ExerciseText]
    builds_on: list[str]


def parse_settings(text: str) -> dict[str, str]:
    """Settings as they are written on the command line.

    >>> parse_settings('n=2 P="0 1; 1 0"')
    {'n': '2', 'P': '0 1; 1 0'}
    """
    return dict(word.split("=", 1) for word in shlex.split(text))


@functools.cache
def read_prose(path: Path) -> Prose:
    # Markdown displays a formula only if its dollar signs stand on lines of their own.
    text = re.sub(r"^\$\$(.+)\$\$$", r"$$\n\1\n$$", path.read_text("utf-8"), flags=re.MULTILINE)
    head, *parts = re.split(r"^## ", text, flags=re.MULTILINE)
    sections: dict[str, list[tuple[str, str]]] = {}
    for part in parts:
        heading, _, body = part.partition("\n")
        kind, _, name = heading.partition(": ")
        sections.setdefault(kind.strip(), []).append((name.strip(), body.strip()))

    def only(kind: str) -> str:
        return sections.pop(kind, [("", "")])[0][1]

    title, _, question = head.removeprefix("# ").partition("\n")
    proof_title, proof = sections.pop("Why")[0]
    prose = Prose(
        title=title,
        question=" ".join(question.split()),
        look_for=only("Look for"),
        layers=_entries(only("Layers")),
        readouts=_entries(only("Readouts")),
        sentences=_entries(only("Sentences")),
        presets=[_preset(item) for item in _items(only("Presets"))],
        theorems=[_theorem(*section) for section in sections.pop("Theorem")],
        proof_title=proof_title,
        proof=_items(proof),
        slips=[body for _, body in sections.pop("Common slip", [])],
        exercises={name: _exercise(body) for name, body in sections.pop("Exercise", [])},
        builds_on=_items(only("Builds on")),
    )
    if sections:
        raise ValueError(f"{path.name} has unknown sections: {', '.join(sections)}")
    return prose


def _items(body: str) -> list[str]:
    items = re.split(r"^(?:-|\d+\.) ", body, flags=re.MULTILINE)[1:]
    return [" ".join(item.split()) for item in items]


def _entries(body: str) -> dict[str, Entry]:
    entries = {}
    for item in _items(body):
        match = _ENTRY.fullmatch(item)
        if not match:
            raise ValueError(f"Expected “name [layer]: text”, not “{item}”")
        name, style, percent, layers, text = match.groups("")
        entries[name] = Entry(text, tuple(layers.replace(",", " ").split()), style or percent)
    return entries


def _preset(item: str) -> Preset:
    name, _, settings = item.removesuffix("`").rpartition(": `")
    return Preset(name, parse_settings(settings))


def _theorem(heading: str, body: str) -> Theorem:
    name, _, chinese = heading.partition(" | ")
    statement, *instances = re.split(r"\n\n> ", body)
    joined = [" ".join(each.replace("\n>", " ").split()) for each in instances]
    return Theorem(name, chinese, statement.strip(), joined)


def _exercise(body: str) -> ExerciseText:
    prompt, hint, answer = re.split(r"^(?:Hint|Answer): ", body, flags=re.MULTILINE)
    return ExerciseText(prompt.strip(), hint.strip(), answer.strip())
