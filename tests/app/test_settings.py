"""Values from links, requests and the command line."""

import itertools

import numpy as np
import pytest

from lab import Choice, Data, Integer, Real, Switch, Vertices, readers, uploads
from lab.settings import resolve
from lab.stops import MOST_STOPS, round_stops

PARAMETERS = [
    Integer("k", "k", 0, lambda n: n, default=lambda n: n // 2, follows=True),
    Integer("n", "n", 2, 1000, step=2, default=10),
    Real("p", "p", 0, 1, default=0.5, when=lambda kind: kind == "biased"),
    Choice("kind", "kind", {"fair": "Fair", "biased": "Biased"}, default="fair"),
    Switch("lazy", "lazy", default=False),
    Vertices("S", "S", lambda n: n, default=()),
]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *(("n", text) for text in ["", "nan", "inf", "1e999", "3", "4.5", "-2", "1/0", "0x10"]),
        ("kind", "FAIR"),
        ("lazy", "2"),
        ("S", "1;2"),
        ("unknown", "1"),
    ],
)
def test_a_bad_value_is_named_and_changes_nothing(name, text):
    settings = resolve(PARAMETERS, {name: text})
    assert list(settings.refused) == [name]
    assert settings.values == resolve(PARAMETERS, {}).values


def test_dependent_ranges_clamp_and_say_so():
    settings = resolve(PARAMETERS, {"k": "50", "n": "20", "S": "{3, 25，1}"})
    assert (settings.values["k"], settings.values["S"]) == (20, (1, 3))
    assert set(settings.adjusted) == {"k", "S"}


def test_a_follower_keeps_its_place_along_the_slider():
    held = [resolve(PARAMETERS, {"k": "~0.25", "n": n}).values["k"] for n in ("20", "100")]
    assert held == [5, 25]


def test_a_parameter_that_does_not_apply_keeps_its_text_but_has_no_effect():
    dormant = resolve(PARAMETERS, {"p": "25%"})
    assert (dormant.values["p"], "p" in dormant.applying) == (0.5, False)
    assert resolve(PARAMETERS, dormant.text | {"kind": "biased"}).values["p"] == 0.25


def test_a_missing_upload_is_never_replaced_by_built_in_data():
    image = Data("image", "Image", {"temple": "Temple"}, default="temple", reader=readers.IMAGE)
    settings = resolve([image], {"image": "upload:gone"})
    assert "upload it again" in settings.unreadable
    assert resolve([image], settings.text).unreadable


def test_uploads_expire_and_are_bounded(monkeypatch):
    clock = [0]
    store = uploads.TTLCache(
        10_000, uploads.KEEP_SECONDS, lambda: clock[0], uploads._files.getsizeof
    )
    monkeypatch.setattr(uploads, "_files", store)
    tokens = [uploads.store("file", b"x") for _ in range(3)]
    assert [token in store for token in tokens] == [False, True, True]
    clock[0] += uploads.KEEP_SECONDS + 1
    assert not store


def test_stops_are_few_increasing_and_reach_both_ends():
    rng = np.random.default_rng(0)
    for log, unit in itertools.product((False, True), (0, 1, 2)):
        for _ in range(60):
            low, high = np.sort(10 ** rng.uniform(0 if unit else -9, 9, 2)).tolist()
            if unit:
                low, high = unit * round(low), unit * round(high + 1)
            stops = round_stops(low, high, log=log, unit=unit)
            assert (stops[0], stops[-1]) == (low, high)
            assert len(stops) <= MOST_STOPS + 1
            assert (np.diff(stops) > 0).all()
