"""Pages and their experiments. Listing them reads only prose; code loads when it is needed."""

import importlib
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from core.errors import InputError

from .prose import Prose, read_prose
lazy from .declaration import Experiment


@dataclass(frozen=True)
class Page:
    package: str
    title: str
    about: str
    # Public names, in the suggested order. The first opens the page.
    experiments: Sequence[str]

    @property
    def slug(self) -> str:
        return self.package.rpartition(".")[2].replace("_", "-")

    def __iter__(self) -> Iterator[Listing]:
        return (Listing(self, name) for name in self.experiments)


@dataclass(frozen=True)
class Listing:
    page: Page
    name: str

    @property
    def path(self) -> str:
        return f"{self.page.slug}/{self.name}"

    @property
    def prose(self) -> Prose:
        folder = Path(importlib.import_module(self.page.package).__path__[0])
        return read_prose(folder / f"{self._stem}.md")

    def load(self) -> Experiment:
        """The experiment, which has the name of its file."""
        module = importlib.import_module(f"{self.page.package}.{self._stem}")
        experiment: Experiment = getattr(module, self._stem)
        return experiment

    def matches(self, search: str) -> bool:
        """Whether each word is in its name, its question, or either name of a theorem."""
        prose = self.prose
        names = (f"{theorem.name} {theorem.chinese}" for theorem in prose.theorems)
        text = " ".join([self.path, self.page.title, prose.title, prose.question, *names])
        return all(word in _folded(text) for word in _folded(search).split())

    @property
    def _stem(self) -> str:
        return self.name.replace("-", "_")


@dataclass(frozen=True)
class Catalogue:
    pages: Sequence[Page]

    def __iter__(self) -> Iterator[Listing]:
        return (*page for page in self.pages)

    def __getitem__(self, path: str) -> Listing:
        for listing in self:
            if listing.path == path:
                return listing
        raise InputError(f"There is no experiment “{path[:60]}”; `whp list` names them all.")


def _folded(text: str) -> str:
    """Without case, accents or dashes, so that "polya" finds Pólya and "karp luby" Karp–Luby."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.sub(r"[-–·'’]", " ", "".join(c for c in letters if not unicodedata.combining(c)))
