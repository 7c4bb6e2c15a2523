"""What stands below the chart: the theorem in the current numbers, its proof, and the slips."""

from collections.abc import Collection, Mapping
from typing import Any

import streamlit as st

from lab import templates
from lab.answers import render
from lab.catalogue import Catalogue
from lab.links import open_key
from lab.outcome import Outcome
from lab.prose import Prose, Theorem

from . import practice
from .live import Report


def show(catalogue: Catalogue, report: Report) -> None:
    experiment, settings = open_key(catalogue, report.key)
    prose = experiment.prose
    try:
        outcome = render(experiment, settings)[0]
    except Exception:
        outcome = None  # The component met this first, and is saying why.

    taken = len(prose.layers) + len(prose.proof) if report.reveal is None else report.reveal
    hidden_layers = set(list(prose.layers)[taken:])
    steps = prose.proof[: max(taken - len(prose.layers), 0)]
    if report.presenting:
        if steps and report.reveal == len(prose.layers) + len(steps):
            with st.container(key="projected-proof"):
                st.caption(f"{prose.proof_title}: step {len(steps)} of {len(prose.proof)}")
                st.markdown(steps[-1])
        return

    theory, guide = st.columns([3, 2], gap="large")
    with theory:
        hidden = {name for name, each in prose.readouts.items() if hidden_layers & {*each.layers}}
        for theorem in prose.theorems:
            _theorem(theorem, outcome.values if outcome else None, hidden)
    with guide:
        if not hidden_layers:
            _guide(prose, steps, outcome)
    if not hidden_layers:
        practice.show(experiment, outcome)


def _theorem(theorem: Theorem, values: Mapping[str, Any] | None, hidden: Collection[str]) -> None:
    lines = [f"### {theorem.name} :small[{theorem.chinese}]", theorem.statement]
    for instance in theorem.instances:
        if values and templates.is_complete(instance, values):
            lines.append("> " + templates.fill(instance, values, markdown=True, hidden=hidden))
    st.markdown("\n\n".join(lines), anchors=False)


def _guide(prose: Prose, steps: list[str], outcome: Outcome | None) -> None:
    sections = [("What to look for", prose.look_for)]
    if steps:
        sections.append((prose.proof_title, "\n".join(f"1. {step}" for step in steps)))
    sections += [("A common slip", slip) for slip in prose.slips]
    st.markdown(
        "\n\n".join(f"### {heading}\n\n{body}" for heading, body in sections), anchors=False
    )
    if outcome:
        rows: list[tuple[str, ...]] = [("Quantity", "Value", "95% interval"), ("---", "---", "---")]
        rows += [tuple(map(templates.escape_markdown, each[:3])) for each in outcome.readouts]
        with st.expander("All the numbers"):
            st.markdown("\n".join(f"| {' | '.join(row)} |" for row in rows))
