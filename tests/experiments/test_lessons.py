"""Every experiment's declaration, prose and exercises hold together."""

import re

import pytest

from core.logspace import Exp
from lab import templates
from lab.answers import answer, render
from lab.exercises import Calculation, Challenge
from lab.formatting import show
from lab.links import RESERVED
from lab.prose import parse_settings
from lab.rules import needs
from pages import CATALOGUE
from tests.experiments.cases import own_parameters, presets


def values_at(experiment, given):
    settings = experiment.settle(given)
    assert not settings.refused
    assert not given.keys() & settings.adjusted.keys()
    return render(experiment, settings)[0].values


def test_names_are_unambiguous(experiment):
    names = [each.name for each in experiment.parameters]
    assert len({*names, *experiment.prose.readouts, *RESERVED}) == sum(
        map(len, (names, experiment.prose.readouts, RESERVED))
    )
    assert needs(experiment.function) - {"seed"} == {
        each.name for each in own_parameters(experiment)
    }


def test_the_prose_is_complete(experiment):
    prose = experiment.prose
    assert prose.question.endswith("?")
    assert prose.look_for
    assert min(len(prose.layers), len(prose.presets), len(prose.proof)) >= 2
    assert any(theorem.instances for theorem in prose.theorems)
    assert all(re.search("[一-鿿]", theorem.chinese) for theorem in prose.theorems)
    assert set(prose.exercises) == set(experiment.exercises) != set()
    for path in prose.builds_on:
        assert CATALOGUE[path].path != experiment.path


def test_the_prose_names_only_what_exists(experiment):
    prose = experiment.prose
    entries = [*prose.readouts.values(), *prose.sentences.values()]
    texts = [
        *(entry.text for entry in entries),
        *(each for theorem in prose.theorems for each in theorem.instances),
        *(part for text in prose.exercises.values() for part in vars(text).values()),
    ]
    known = {*prose.readouts, *(each.name for each in experiment.parameters)}
    assert {name for text in texts for name in templates.mentioned(text)} <= known
    assert {layer for entry in entries for layer in entry.layers} <= set(prose.layers)
    fixed = [prose.look_for, *prose.proof, *prose.slips, *(t.statement for t in prose.theorems)]
    assert not [text for text in fixed if templates.mentioned(text)]


def test_each_preset_is_recognised_when_it_is_shown(experiment):
    for index, preset in enumerate(experiment.prose.presets):
        settings = experiment.settle(preset.settings)
        assert preset.settings.items() <= settings.text.items(), "spell it as a link does"
        assert answer(experiment, settings)["preset"] == index


def test_the_verdict_waits_for_the_reveal_and_fits_its_box(experiment):
    for given in presets(experiment):
        verdict = render(experiment, experiment.settle(given))[0].verdict
        assert any(clause.layers for clause in verdict)
        assert len(" ".join(map(str, verdict))) <= 230


def test_challenges_can_be_met_and_are_not_met_at_first(experiment):
    for challenge in experiment.exercises.values():
        if isinstance(challenge, Challenge):
            assert challenge.is_met(values_at(experiment, parse_settings(challenge.solution)))
            assert not challenge.is_met(values_at(experiment, {}))


def test_calculations_vary_and_accept_only_their_answers(experiment):
    for name, exercise in experiment.exercises.items():
        if isinstance(exercise, Calculation):
            answers = set()
            for seed in range(1, 6):
                values = values_at(experiment, exercise.draw(seed))
                text = experiment.prose.exercises[name]
                assert all(templates.is_complete(part, values) for part in vars(text).values())
                right = values[exercise.answer]
                wrong = right * 1.2 if isinstance(right, Exp) else right + 1 + abs(right) // 5
                assert exercise.accepts(show(right), values)
                assert not exercise.accepts(show(wrong), values)
                answers.add(show(right))
            assert len(answers) > 1


@pytest.mark.parametrize("page", CATALOGUE.pages, ids=lambda page: page.slug)
def test_each_page_has_both_kinds_of_exercise(page):
    kinds = {type(each) for listing in page for each in listing.load().exercises.values()}
    assert kinds == {Calculation, Challenge}


def test_a_plural_is_stressed_together_with_its_number(experiment):
    parts = [part for each in experiment.prose.sentences.values() for part in each.text.split("**")]
    assert not [part for part in parts if re.match(r"[^@]*[a-z]{2}\(s\)", part)]
