"""The samplers against enumeration, and the race against exact counts."""

import itertools
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from core.dnf import Formula, overlapping_formula, random_formula
from core.dnf_exact import exact_count
from core.dnf_kernels import coin_flips
from core.dnf_sampling import karp_luby_draws, plain_draws, race
from core.estimates import Proportion
from tests.reference import REFERENCE, check_reference

SMALL = REFERENCE["dnf-small"]["inputs"]
SURE = 1 - 1e-9


def enumerate_clauses(formula):
    """Each assignment's chance, and which clauses it satisfies."""
    x = np.array(list(itertools.product([False, True], repeat=formula.n)))
    holds = [np.all([x[:, abs(j) - 1] == (j > 0) for j in row], axis=0) for row in formula.clauses]
    return np.where(x, formula.chances[1:], 1 - formula.chances[1:]).prod(1), np.transpose(holds)


def assert_law(sample, outcomes, masses):
    law = np.bincount(outcomes, masses) / masses.sum()
    seen = np.bincount(sample, minlength=len(law))
    assert not seen[law == 0].any()
    assert stats.chisquare(seen[law > 0], law[law > 0] * len(sample)).pvalue > 1e-6


@pytest.mark.parametrize("chance", [0.0, 0.01, 1 / 3, 0.5, 0.75, 1.0])
def test_coin_flips_have_their_bias_in_every_bit(chance):
    rng = np.random.default_rng(1)
    words = np.array([coin_flips(chance, rng) for _ in range(2000)], np.uint64)
    ones = np.unpackbits(words.view(np.uint8)).reshape(-1, 64).sum(axis=0, dtype=int)
    for low, high in (
        Proportion(ones, 2000).interval(SURE),
        Proportion(ones.sum(), 128_000).interval(SURE),
    ):
        assert np.all((low <= chance) & (chance <= high))


@pytest.mark.parametrize(
    "weights", [{}, {2: Fraction(1, 7), 5: Fraction(9, 10), 6: Fraction(1, 3)}]
)
def test_samplers_follow_the_enumerated_laws(weights):
    formula, rng = Formula.from_clauses(**SMALL, weights=weights), np.random.default_rng(2)
    mass, holds = enumerate_clauses(formula)
    cover, first = holds.sum(axis=1), holds.argmax(axis=1)
    plain = plain_draws(formula, 50_001, rng)
    assert_law(plain.tests * plain.hit, (first + 1) * (cover > 0), mass)
    pairs = karp_luby_draws(formula, 50_001, rng, coverage=True)
    assert_law(pairs.cover, cover, mass * cover)
    pairs = karp_luby_draws(formula, 50_001, rng)
    assert_law(pairs.tests - 1, first, mass * cover)
    assert_law(pairs.tests[pairs.hit] - 1, first, mass * (cover > 0))


def test_coverage_scores_have_the_reference_variance():
    def relative_variance(n, clauses):
        cover = enumerate_clauses(Formula.from_clauses(n, clauses))[1].sum(axis=1)
        cover = cover[cover > 0]
        return (1 / cover).sum() * cover.sum() / len(cover) ** 2 - 1

    check_reference("coverage-relative-variance", relative_variance)
    formula = Formula.from_clauses(**SMALL)
    found = [race(formula, 5000, np.random.default_rng(s)).coverage_variance for s in range(30)]
    assert abs(np.mean(found) - relative_variance(**SMALL)) < 6 * stats.sem(found)


@pytest.mark.parametrize(
    "formula",
    [
        Formula.from_clauses(**SMALL),
        Formula.from_clauses(3, []),
        Formula.from_clauses(0, [[]]),
        Formula.from_clauses(3, [[1], [-1], [2], []]),
        Formula.from_clauses(2000, [[1, 2]] * 7),
        Formula.from_clauses(30, [range(1, 16), range(16, 31)]),
        Formula.from_clauses(3, [[1, 2], [1, -3]], weights={1: Fraction(1, 10**400)}),
        overlapping_formula(20, 30, np.random.default_rng(1)),
        overlapping_formula(200, 1, np.random.default_rng(1)),
    ],
)
@pytest.mark.parametrize("samples", [1, 20_000])
def test_every_interval_of_a_race_holds_the_count(formula, samples):
    truth, run = exact_count(formula).value.log, race(formula, samples, np.random.default_rng(3))
    assert run.samples[-1] == samples
    for estimate in run.plain, run.karp_luby, run.coverage:
        low, high = estimate.interval(SURE)
        assert np.all((low.log <= truth + 1e-9) & (truth - 1e-9 <= high.log))
        assert np.all(estimate.value <= formula.universe)
        assert estimate[-1].value.log == estimate.value.log[-1]


def test_wide_clauses_defeat_only_plain_sampling():
    narrow, wide = (
        race(overlapping_formula(20, w, np.random.default_rng(1)), 10**5, np.random.default_rng(2))
        for w in (4, 30)
    )
    assert narrow.plain_hits[-1] > 0 == wide.plain_hits[-1]
    assert np.array_equal(narrow.karp_luby_hits, wide.karp_luby_hits)


def test_one_draw_for_the_shared_literals_hits_as_often_as_drawing_each():
    formula, rng = overlapping_formula(5, 6, np.random.default_rng(1)), np.random.default_rng(2)
    hits = race(formula, 10**5, rng).plain_hits[-1], plain_draws(formula, 10**5, rng).hit.sum()
    assert stats.binomtest(hits[0], sum(hits)).pvalue > 1e-6


def test_another_shared_literal_only_removes_hits():
    narrow, wide = (
        race(overlapping_formula(20, w, np.random.default_rng(1)), 1000, np.random.default_rng(2))
        for w in (4, 5)
    )
    assert np.all(np.diff(wide.plain_hits) <= np.diff(narrow.plain_hits))


def test_a_race_on_a_large_formula_ends_early(monkeypatch):
    monkeypatch.setattr("core.dnf_sampling.RACE_STEPS", 10**6)
    rng = np.random.default_rng(1)
    assert 64 <= race(random_formula(100, 1000, 10, rng), 10**9, rng).samples[-1] < 10**4
