"""The `whp` command."""

import argparse
import os
import sys
from pathlib import Path
from typing import NoReturn

HERE = Path(__file__).resolve().parent
# Installed, this file is `whp.cli`, but the app's packages import one another by their own names.
sys.path.insert(0, str(HERE))

# Lazily, since the app must set its threads before NumPy loads.
lazy from streamlit.web.cli import main as streamlit

from core.errors import InputError
lazy from lab.invocation import settle_strictly
lazy from pages import CATALOGUE
lazy from ui.downloads import export, form_of

USAGE = """whp [STREAMLIT OPTIONS]    start the app, as in: whp --server.port 8600
       whp list                   name every experiment
       whp run PAGE/NAME [name=value …] [--data FILE] [--labels FILE] [--out FILE]"""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}.")


def serve(options: list[str]) -> None:
    streamlit(["run", str(HERE / "app.py"), *options], prog_name="whp")


def list_experiments() -> None:
    for listing in CATALOGUE:
        print(f"{listing.path:<34} {listing.prose.question}")


def run(words: list[str]) -> None:
    parser = Parser("whp run", description="Computes one frame and prints it as JSON.")
    parser.add_argument("experiment", metavar="PAGE/NAME")
    parser.add_argument("settings", metavar="name=value", nargs="*", default=[])
    parser.add_argument("--data", type=Path, metavar="FILE", help="your own data")
    parser.add_argument("--labels", type=Path, metavar="FILE", help="its vertices' known groups")
    parser.add_argument("--out", type=Path, metavar="FILE", help=".html, .csv, .json or .py")
    arguments = parser.parse_intermixed_args(words)

    experiment = CATALOGUE[arguments.experiment].load()
    form = arguments.out and form_of(arguments.out.name)
    settings = settle_strictly(experiment, arguments.settings, arguments.data, arguments.labels)
    record = export("json", experiment, settings)
    if form:
        inputs = [path.resolve() for path in (arguments.data, arguments.labels) if path]
        if arguments.out.resolve() in inputs:
            raise InputError(f"Writing to {arguments.out} would overwrite your data.")
        text = record if form == "json" else export(form, experiment, settings)
        arguments.out.write_bytes(text.encode())
    print(record, end="")


def main() -> None:
    words = sys.argv[1:]
    # Questions hold Greek letters, which a pipe on Windows cannot take in its own encoding.
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        match words:
            case ["run", *rest]:
                run(rest)
            case ["list"]:
                list_experiments()
            case ["-h" | "--help" | "help"]:
                print(f"usage: {USAGE}")
            case [first, *_] if not first.startswith("-"):
                raise InputError(f"“{' '.join(words)}” is not a command; see whp --help.")
            case _:
                serve(words)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has gone, as in `whp list | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (InputError, OSError) as error:
        cause = f"{error.filename}: {error.strerror}." if isinstance(error, OSError) else error
        print("whp:", *str(cause).split(), file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
