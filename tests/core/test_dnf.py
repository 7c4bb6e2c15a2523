"""The formula type and exact counting, against brute force."""

import itertools
import math
from fractions import Fraction

import numpy as np
import pytest

from core.dnf import Formula, OutOfReach, overlapping_formula, random_formula
from core.dnf_exact import chance_by_sweep, chance_by_truth_table, exact_count
from core.errors import InputError
from core.monte_carlo import log_relative_variance
from tests.reference import check_reference


def counted(n, clauses, **options):
    return exact_count(Formula.from_clauses(n, clauses, **options))


def brute_force_chance(n, clauses, weights):
    total = Fraction(0)
    for signs in itertools.product([-1, 1], repeat=n):
        true = {sign * variable for variable, sign in enumerate(signs, 1)}
        if any(true.issuperset(clause) for clause in clauses):
            chances = {v: weights.get(v, Fraction(1, 2)) for v in range(1, n + 1)}
            total += math.prod(p if v in true else 1 - p for v, p in chances.items())
    return total


@pytest.mark.parametrize(
    "name", ["small", "degenerate-clauses", "empty-clause", "unsatisfiable", "2000-variables"]
)
def test_reference_counts(name):
    check_reference(f"dnf-{name}", lambda n, clauses: counted(n, clauses).count)


def test_references_beyond_a_truth_table():
    def windows(n, width):
        clauses = [range(start, start + width) for start in range(1, n - width + 2)]
        return counted(n, clauses).value.log / math.log(2)

    def blocks(n, m, width):
        return counted(n, [range(1 + i * width, 1 + (i + 1) * width) for i in range(m)]).density

    def ranges(n, clause_ranges):
        return counted(n, [range(first, last + 1) for first, last in clause_ranges]).density.log

    check_reference("dnf-windows-log2", windows)
    check_reference("dnf-disjoint-density", blocks)
    check_reference("dnf-density-log-underflow", ranges)


def test_karp_luby_references():
    check_reference("karp-luby-rho", lambda n, clauses: counted(n, clauses).hit_rate)
    check_reference(
        "karp-luby-relative-variance",
        lambda n, clauses: math.exp(log_relative_variance(counted(n, clauses).hit_rate)),
    )


@pytest.mark.parametrize("seed", range(60))
def test_exact_count_is_brute_force_on_untidy_formulas(seed):
    rng = np.random.default_rng(seed)
    n, m = int(rng.integers(1, 8)), rng.integers(7)
    widths = rng.integers(seed % 5 > 0, 5, m)
    clauses = [(rng.integers(1, n + 1, k) * rng.choice([-1, 1], k)).tolist() for k in widths]
    weights = {v: Fraction(int(rng.integers(6)), 5) for v in range(1, n + 1, 2) if seed % 2}
    exact = counted(n, clauses, weights=weights)
    assert exact.chance == brute_force_chance(n, clauses, weights)
    assert exact.formula.satisfiable == (exact.chance > 0)
    if exact.chance:
        assert exact.hit_rate >= 1 / exact.formula.m - 1e-12


def test_table_and_sweep_agree_across_rows():
    formula = random_formula(22, 14, 5, np.random.default_rng(1))
    assert chance_by_truth_table(formula) == chance_by_sweep(formula)


def test_a_clause_of_k_literals_has_two_to_the_n_minus_k_models():
    assert counted(50, [[1, -2, 3, 3]]).count == 2**47
    assert float(counted(50, [range(1, 51)]).density) == pytest.approx(2.0**-50, rel=1e-12, abs=0)


def test_inclusion_exclusion_gives_the_count():
    formula, total = random_formula(12, 8, 3, np.random.default_rng(1)), 0
    for size in range(1, 9):
        for clauses in itertools.combinations(formula.clauses, size):
            literals = set().union(*clauses)
            if not any(-literal in literals for literal in literals):
                total += (-1) ** (size + 1) * 2 ** (12 - len(literals))
    assert total == exact_count(formula).count


def test_a_tangled_formula_is_out_of_reach():
    result = exact_count(random_formula(100, 100, 5, np.random.default_rng(1)), effort=10**4)
    assert isinstance(result, OutOfReach)
    assert "100 clauses" in result.reason


def test_counts_print():
    assert str(counted(12, [[1]])) == "2,048"
    assert str(counted(10**6, [[1]])) == "2⁹⁹⁹⁹⁹⁹"
    assert str(counted(2, [[1]], weights={1: Fraction(1, 3)})) == "1/3"
    assert str(counted(2000, [[v] for v in range(1, 100)])) == "≈ 1.14813e+602"


def test_random_clauses_are_uniform_and_extend():
    formula = random_formula(4, 12_000, 2, np.random.default_rng(1))
    kinds, seen = np.unique(formula.clauses, axis=0, return_counts=True)
    assert len(kinds) == 24
    assert np.abs(seen - 500).max() < 5 * math.sqrt(500)
    wider = random_formula(4, 12_000, 3, np.random.default_rng(1))
    assert all(set(a) < set(b) for a, b in zip(formula.clauses, wider.clauses, strict=True))


def test_a_shared_literal_halves_the_density():
    a, b = (exact_count(overlapping_formula(20, w, np.random.default_rng(1))) for w in (30, 31))
    assert a.chance == 2 * b.chance
    assert a.hit_rate == pytest.approx(b.hit_rate)


@pytest.mark.parametrize(
    ("n", "clauses", "weights"),
    [(2, [[3]], {}), (2, [[0]], {}), (10**7, [], {}), (2, [], {1: 2}), (2, [], {3: 0.5})],
)
def test_invalid_formulas_are_refused(n, clauses, weights):
    with pytest.raises(InputError):
        Formula.from_clauses(n, clauses, weights=weights)
