"""Numbers and users' text, as they are shown."""

import pytest

from core.estimates import Proportion
from core.logspace import Exp
from lab.exercises import Calculation
from lab.formatting import show
from lab.templates import fill


@pytest.mark.parametrize(
    ("value", "style", "text"),
    [
        (Exp(-1644.177645), "2", "8.8 × 10⁻⁷¹⁵"),
        (3 * 2**1998, "", "8.61 × 10⁶⁰¹"),
        (0.9999991, "", "0.999999"),
        (0.99995, "%", "99.995%"),
        (Proportion(0, 10_000), "2", "below 0.00037"),
        (-0.5, "", "−0.5"),
        (1.0, "bound", "1 (says nothing here)"),
    ],
    ids=str,
)
def test_numbers_never_round_into_a_falsehood(value, style, text):
    assert show(value, style) == text


@pytest.mark.parametrize("typed", ["0.04", "4e-2", "1/25", "4%", " 4 × 10⁻² ", "０.０４"])
def test_an_answer_may_be_typed_in_any_usual_form(typed):
    assert Calculation("x", {}).accepts(typed, {"x": 0.04})
    assert not Calculation("x", {}).accepts(typed, {"x": 0.042})


def test_a_name_stays_text_in_markdown():
    filled = fill("Top: @name", {"name": "![a](http://x.example) $y$ :smile:"}, markdown=True)
    assert filled == "Top: \\!\\[a\\](http:\u2060//x.example) \\$y\\$ :\u2060smile:\u2060"
