"""Typed weights."""

from fractions import Fraction

import pytest

from core.dnf_exact import exact_count
from core.dnf_weights import with_weights
from core.errors import InputError
from core.readers.formula import parse_formula


@pytest.mark.parametrize(
    ("formula", "weights", "count"),
    [
        ("x1 & !x3", "", 2),
        ("x1 & !x3", "x1=1/3; X_3 = 0.25", Fraction(1, 4)),
        ("rain & !hat | flood", "rain=0.3, flood=0", Fraction(3, 20)),
        ("!a", "a=1", 0),
    ],
)
def test_weights_turn_the_count_into_a_chance(formula, weights, count):
    assert exact_count(with_weights(parse_formula(formula), weights)).count == count


@pytest.mark.parametrize(
    ("formula", "weights", "cause"),
    [
        ("x1 | x2", "x3=0.5", "not a variable"),
        ("a | b", "x1=0.5", "not a variable"),
        ("a", "a", "such as"),
        ("a", "a=2", "between 0 and 1"),
        ("a", "a=0.1 a=0.2", "two weights"),
    ],
)
def test_a_bad_weight_is_named(formula, weights, cause):
    with pytest.raises(InputError, match=cause):
        with_weights(parse_formula(formula), weights)
