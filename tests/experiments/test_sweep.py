"""Every experiment in the catalogue, at its defaults, presets, range ends and random settings."""

import contextlib
from urllib.parse import urlencode

import pytest

from core import stages
from core.errors import InputError
from lab.answers import answer, render
from lab.declaration import MOST_SECONDS
from lab.links import open_key
from pages import CATALOGUE
from tests.experiments import cases
from tests.experiments.checks import check_frame


@contextlib.contextmanager
def naming(settings):
    try:
        yield
    except BaseException as error:
        error.add_note("At " + " ".join(f"{name}={text}" for name, text in settings.text.items()))
        raise


def check(experiment, given):
    settings = experiment.settle(given)
    with naming(settings):
        assert not settings.refused
        _, reopened = open_key(CATALOGUE, f"{experiment.path}?{urlencode(settings.text)}")
        assert (reopened.text, reopened.adjusted, reopened.refused) == (settings.text, {}, {})
        if experiment.seconds(settings) > MOST_SECONDS:
            with pytest.raises(InputError, match="would take"):
                experiment.compute(settings)
        else:
            check_frame(experiment, settings, experiment.compute(settings))


def test_defaults_presets_and_choices(experiment):
    for given in [*cases.presets(experiment), *cases.choices(experiment)]:
        assert experiment.seconds(experiment.settle(given)) <= MOST_SECONDS
        check(experiment, given)


def test_range_ends(experiment):
    for given in cases.range_ends(experiment):
        check(experiment, given)


def test_random_settings(experiment):
    for given in cases.random_settings(experiment):
        check(experiment, given)


def test_own_data_gives_a_frame_and_awkward_data_a_frame_or_a_reason(experiment):
    for number, file in enumerate(cases.uploaded(experiment)):
        for given in [file, *cases.random_settings(experiment, cases.RANDOM_SETTINGS // 2, file)]:
            with contextlib.suppress(InputError) if number else contextlib.nullcontext():
                check(experiment, given)


def test_a_frame_does_not_depend_on_what_came_before(experiment):
    sliders = answer(experiment, experiment.settle({}))["controls"]
    main = next(control for control in sliders if control["kind"] == "slider")
    moved = {main["name"]: main["stops"][len(main["stops"]) // 3]}
    settings = [experiment.settle(each) for each in [{}, moved, {"seed": "2"}]]
    frames = []
    for order in (settings, settings[::-1]):
        stages.forget()
        frames.append([render(experiment, each)[1] for each in order])
    assert frames[0] == frames[1][::-1]
