"""First marks count a union."""

import numpy as np
import pytest

from core.unions import Sets, draw_marks, sliding_sets
from tests.reference import check_reference


@pytest.mark.parametrize("seed", range(5))
def test_first_marks_count_the_union_and_draws_estimate_it(seed):
    rng = np.random.default_rng(seed)
    sets = Sets(rng.random((6, 30)) < rng.random((6, 1)))
    union = set().union(*map(np.flatnonzero, sets.marks))
    assert sets.first_marks.sum() == sets.union_size == len(union)
    assert all(sets.first_marks[sets.marks[:, x].argmax(), x] for x in union)
    assert sets.hit_rate >= sets.least_hit_rate
    draws = draw_marks(sets, 20_000, rng)
    assert sets.marks[draws.rows, draws.elements].all()
    low, high = draws.union_size(np.array([1, 100, 20_000])).interval(1 - 1e-9)
    assert np.all((low <= len(union)) & (len(union) <= high))


def test_the_hit_rate_slides_from_one_to_one_over_m():
    rates = [sliding_sets(7, 9, overlap).hit_rate for overlap in np.linspace(0, 1, 51)]
    assert (rates[0], rates[-1]) == (1, 1 / 7)
    assert rates == sorted(rates, reverse=True)


def test_first_marks_count_the_multiples():
    def multiples(limit, divisors):
        period = int(np.prod(divisors))
        sets = Sets(np.arange(1, period + 1) % np.c_[divisors] == 0)
        periods, rest = divmod(limit, period)
        return periods * sets.union_size + int(sets.first_marks[:, :rest].sum())

    check_reference("union-of-multiples", multiples)
