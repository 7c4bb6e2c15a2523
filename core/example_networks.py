"""Built-in networks to rank and to split."""

import re
import sys
import sysconfig
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np
lazy import networkx as nx

from .errors import InputError
from .graphs import Graph
from .stages import shared

# Each page of a made-up course site: where to draw it, and what it links to.
_SITE = {
    "Home": ((0.0, 0.0), ["Notes", "News"]),
    "Notes": ((0.5, 0.6), ["Home", "Book", "Wiki"]),
    "News": ((-0.5, 0.6), ["Home", "Slides"]),
    "Book": ((1.0, 0.0), ["Wiki"]),
    "Wiki": ((0.5, -0.6), ["Home", "Blog"]),
    "Links": ((1.2, -0.9), ["Book", "Wiki"]),
    "Blog": ((-0.3, -0.9), ["Wiki", "Links", "Forum"]),
    "Slides": ((-1.1, 0.9), ["News"]),
    "Forum": ((-0.7, -0.3), ["Home", "Chat"]),
    "Chat": ((-1.3, -0.5), ["Forum"]),
}

# Long strings are matched only to step over them, since their examples are not imports.
_IMPORT = re.compile(
    rb'""".*?"""'
    rb"|\n[ \t]*(?:from (\w+)[\w.]* import|import ([\w., ]+))",
    re.DOTALL,
)


def small_web(*, trap: bool = False, dead_end: bool = False) -> Graph:
    """Ten made-up pages. With `trap`, Forum and Chat link only to each other; with `dead_end`,
    Slides links to nothing.

    >>> small_web().n, len(small_web().edges), len(small_web(trap=True, dead_end=True).edges)
    (10, 19, 17)
    """
    links = {page: targets for page, (_, targets) in _SITE.items()}
    if trap:
        links["Forum"] = ["Chat"]
    if dead_end:
        links["Slides"] = []
    return replace(_web(links), positions=np.array([place for place, _ in _SITE.values()]))


def two_camps(side: int, fans: int) -> Graph:
    """`side` hubs H that each link to `side` authorities A, and `fans` pages F that link to Star.

    The camps have the singular values `side` and √`fans`.

    >>> two_camps(2, 3).names
    ['H1', 'H2', 'A1', 'A2', 'Star', 'F1', 'F2', 'F3']
    """
    hubs, authorities, followers = (
        [f"{letter}{i + 1}" for i in range(count)]
        for letter, count in (("H", side), ("A", side), ("F", fans))
    )
    links = dict.fromkeys(hubs, authorities)
    links |= {page: [] for page in (*authorities, "Star")}
    links |= {page: ["Star"] for page in followers}
    camp = [(x, y) for x in (-1.3, -0.6) for y in np.linspace(1, -1, side)]
    # The fans leave room on the right for Star's name.
    turns = np.linspace(0.3, 1.7, fans) * np.pi
    star = [(0.8, 0), *zip(0.8 + 0.7 * np.cos(turns), np.sin(turns), strict=True)]
    return replace(_web(links), positions=np.array(camp + star))


@shared
def to_rank(name: str) -> Graph:
    """The directed graph "web", "trap", "dead-end", "camps", "tie" or "imports"."""
    if name in ("camps", "tie"):
        return two_camps(3, 6) if name == "camps" else two_camps(2, 4)
    if name in ("web", "trap", "dead-end"):
        return small_web(trap=name == "trap", dead_end=name == "dead-end")
    if name != "imports":
        raise InputError(f"There is no built-in graph “{name}”.")
    return python_imports()


@shared
def python_imports() -> Graph:
    """Python's public standard modules, each linked to those that its source imports.

    A package counts as one module. Modules written in C import nothing, so they are dead ends.
    """
    library = Path(sysconfig.get_path("stdlib"))
    public = {name for name in sys.stdlib_module_names if not name.startswith("_")}
    links = {name: _imported_by(library / name) & public - {name} for name in public}
    linked = {name for name in public if links[name]}.union(*links.values())
    if not linked:
        raise InputError("This Python was installed without the source of its standard modules.")
    return _web({name: links[name] for name in sorted(linked)})


def karate_club() -> Graph:
    """Friendships in Zachary's club of 34, labelled by the side that each took when it split."""
    club = nx.karate_club_graph()
    labels = np.array([club.nodes[member]["club"] for member in club])
    return replace(Graph.from_edges(len(club), list(club.edges)), labels=labels)


def _web(links: Mapping[str, Iterable[str]]) -> Graph:
    number = {page: i for i, page in enumerate(links)}
    edges = [(number[page], number[target]) for page in links for target in links[page]]
    return replace(Graph.from_edges(len(links), edges, directed=True), names=list(links))


def _imported_by(module: Path) -> set[str]:
    files = module.rglob("*.py") if module.is_dir() else module.parent.glob(f"{module.name}.py")
    return {
        re.split(r"[. ]", name.strip())[0]
        for file in files
        if not any("test" in folder for folder in file.relative_to(module.parent).parts[1:-1])
        for source, plain in _IMPORT.findall(b"\n" + file.read_bytes())
        for name in (source or plain).decode().split(",")
    }
