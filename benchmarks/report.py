"""Timing, and results as Markdown."""

import sys
import time
from collections.abc import Callable, Iterable, Sequence

from lab.catalogue import Listing
from pages import CATALOGUE


def milliseconds(work: Callable[[], object]) -> float:
    """Processor time, which other work on the machine disturbs less than it does the clock."""
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def chosen_experiments() -> list[Listing]:
    """Those whose PAGE/NAME contains a word from the command line; all, if there is none."""
    words = sys.argv[1:] or [""]
    return [listing for listing in CATALOGUE if any(word in listing.path for word in words)]


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"| {' | '.join(headings)} |\n|---|{'--:|' * (len(headings) - 1)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(_cell, row))} |", flush=True)
    print()


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 9.95 else f"{value:.1f}"
    return str(value)
