"""The exercises below an experiment."""

import streamlit as st

from core.errors import InputError
from lab.answers import render
from lab.declaration import Experiment
from lab.exercises import Calculation, Challenge
from lab.outcome import Outcome
from lab.prose import ExerciseText
from lab.templates import escape_markdown, fill


def show(experiment: Experiment, outcome: Outcome | None) -> None:
    st.markdown("## Exercises", anchors=False)
    columns = st.columns(2, gap="large")
    for index, (name, exercise) in enumerate(experiment.exercises.items()):
        key, text = f"{experiment.path}/{name}", experiment.prose.exercises[name]
        with columns[index % 2].container(border=True, key=f"exercise-{name}"):
            if isinstance(exercise, Calculation):
                seed = outcome.values["seed"] if outcome else 1
                _calculation(experiment, exercise, text, key, seed)
            else:
                _challenge(exercise, text, key, outcome)


@st.fragment
def _calculation(
    experiment: Experiment, exercise: Calculation, text: ExerciseText, key: str, seed: int
) -> None:
    round_ = st.session_state.setdefault(f"{key}/round", 0)
    values = render(experiment, experiment.settle(exercise.draw(seed + round_)))[0].values
    # Widgets are named for their numbers, so that new numbers start afresh.
    attempt = f"{key}/{seed + round_}"
    st.markdown(f"**Work it out.** {fill(text.prompt, values, markdown=True)}")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = st.text_input("Your answer", key=attempt, placeholder="0.04, 4e-2, 1/25 or 4%")
        st.button("Check", key=f"{key}/check")
        if st.button("New numbers", key=f"{key}/new"):
            st.session_state[f"{key}/round"] += 1
            st.rerun()
    try:
        if typed and exercise.accepts(typed, values):
            st.success("Correct.")
        elif typed:
            st.warning("Not yet. Try the hint.")
    except InputError as error:
        st.warning(escape_markdown(str(error)))
    _help(fill(text.hint, values, markdown=True), fill(text.answer, values, markdown=True), attempt)


def _challenge(exercise: Challenge, text: ExerciseText, key: str, outcome: Outcome | None) -> None:
    st.markdown(f"**Challenge.** {text.prompt}")
    if outcome and exercise.is_met(outcome.values):
        st.success("Solved: these settings do it.")
        if not st.session_state.get(f"{key}/solved"):
            st.session_state[f"{key}/solved"] = True
            st.toast("These settings solve the challenge below.")
    else:
        before = " You solved it earlier." * st.session_state.get(f"{key}/solved", False)
        st.info(f"Not met by these settings: move the controls above.{before}")
    _help(text.hint, f"{text.answer}\n\nOne solution: `{exercise.solution}`", key)


def _help(hint: str, answer: str, key: str) -> None:
    with st.expander("Hint", key=f"{key}/hint"):
        st.markdown(hint)
    with st.expander("Worked answer", key=f"{key}/answer"):
        st.markdown(answer)
