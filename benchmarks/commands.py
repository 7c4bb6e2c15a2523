"""The command line, whole process included, and the exports of every experiment."""

import statistics
import subprocess
import time
from functools import partial

from core import stages
from lab.declaration import Experiment
from tests.serving import WHP
from ui.downloads import export

from .report import chosen_experiments, milliseconds, print_table

FORMS = "json", "csv", "py", "html"


def command(*words: str) -> float:
    start = time.perf_counter()
    subprocess.run([*WHP, *words], check=True, capture_output=True)
    return 1000 * (time.perf_counter() - start)


def measure(experiment: Experiment) -> tuple[object, ...]:
    """Exports are timed as the app makes them: of a frame that is on the screen."""
    settings = experiment.settle({})
    stages.forget()
    experiment.compute(settings)
    times = [milliseconds(partial(export, form, experiment, settings)) for form in FORMS]
    size = len(export("html", experiment, settings).encode()) / 1e6
    return experiment.path, command("run", experiment.path), *times, size


def main() -> None:
    print_table(
        ("Command", "ms"), [("whp list", statistics.median(command("list") for _ in range(5)))]
    )
    headings = "Experiment", "whp run, ms", *(f".{form}, ms" for form in FORMS), ".html, MB"
    print_table(headings, (measure(listing.load()) for listing in chosen_experiments()))


if __name__ == "__main__":
    main()
