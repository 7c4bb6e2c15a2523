"""Runs the chosen jobs. It fails if two answers disagree, but not if a target is missed."""

import sys

from benchmarks.report import print_table

from . import chains, dnf, ising, matrices, networks
from .contest import HEADINGS, rows

JOBS = [*dnf.JOBS, *chains.JOBS, *ising.JOBS, *matrices.JOBS, *networks.JOBS]


def main() -> None:
    words = [word.lower() for word in sys.argv[1:]] or [""]
    for word in words:
        if not any(word in job.name.lower() for job in JOBS):
            sys.exit(f"No job's name contains “{word}”: {'; '.join(job.name for job in JOBS)}.")
    chosen = [job for job in JOBS if any(word in job.name.lower() for word in words)]
    disagreements: list[str] = []
    print_table(HEADINGS, (row for job in chosen for row in rows(job, disagreements)))
    if disagreements:
        sys.exit("\n".join(disagreements))


if __name__ == "__main__":
    main()
