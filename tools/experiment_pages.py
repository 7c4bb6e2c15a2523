"""Writes docs/experiments.md from the catalogue."""

from collections import defaultdict
from pathlib import Path

from lab.catalogue import Listing
from lab.data import Data
from lab.parameters import Choice, Parameter, Real
from lab.settings import option_owners
from pages import CATALOGUE

INTRODUCTION = """# The experiments

This page is written by `python -m tools.experiment_pages`. An experiment's link is
`/PAGE?exp=NAME&setting=value`, and its command is `whp run PAGE/NAME setting=value`. Each also
takes a `seed`. A range that depends on other settings is given at their defaults.
"""


def manual_page() -> str:
    parts = [INTRODUCTION]
    for page in CATALOGUE.pages:
        rows = "".join(_row(listing) for listing in page)
        heading = f"## {page.title} (`{page.slug}`)\n\n{page.about}\n"
        parts.append(f"{heading}\n| Name | Question | Settings |\n|---|---|---|\n{rows}")
    return "\n".join([*parts, _theorem_index()])


def _row(listing: Listing) -> str:
    experiment = listing.load()
    skipped, values = {"seed", *option_owners(experiment.parameters)}, experiment.settle({}).values
    settings = [
        _setting(each, values) for each in experiment.parameters if each.name not in skipped
    ]
    return f"| `{listing.name}` | {listing.prose.question} | {'; '.join(settings)} |\n"


def _setting(parameter: Parameter, values: dict[str, object]) -> str:
    takes = ""
    if isinstance(parameter, Real):
        takes = " to ".join(f"{end:,.7g}" for end in parameter.limits(values))
    if isinstance(parameter, Choice):
        takes = ", ".join(parameter.options)
    if isinstance(parameter, Data):
        takes += f", or your {parameter.reader.kind}"
    return f"`{parameter.name}` {takes or parameter.kind}"


def _theorem_index() -> str:
    places, chinese = defaultdict(list), {}
    for listing in CATALOGUE:
        for theorem in listing.prose.theorems:
            places[theorem.name].append(f"`{listing.path}`")
            chinese[theorem.name] = theorem.chinese
    names = sorted(places, key=lambda name: name.casefold().removeprefix("the "))
    rows = "".join(f"| {name} | {chinese[name]} | {', '.join(places[name])} |\n" for name in names)
    return f"## Index of theorems\n\n| Theorem | 中文 | Where |\n|---|---|---|\n{rows}"


if __name__ == "__main__":
    (Path(__file__).parents[1] / "docs" / "experiments.md").write_text(manual_page(), "utf-8")
