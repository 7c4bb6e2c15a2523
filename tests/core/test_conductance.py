from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

from core import families, scaling
from core import mixing_bounds as bounds
from core.chains import Chain
from core.conductance import (
    Conductance,
    cheeger_conductance_range,
    cheeger_gap_range,
    conditioned_law,
    conductance,
    escape_bound,
    geometric_exit,
    geometric_exit_time,
    leakiest_state,
    mean_exit_time,
    stopped,
)
from core.cuts import all_cuts, cut
from core.errors import InputError
from core.evolution import evolve, worst_distances
from core.gaps import spectral_gap
from core.graph_walks import lazy_walk, simple_walk, uniform_walk
from core.mixing import average_mixing_time, mixing_time
from tests.chain_examples import completed, one_way_cycle, random_chain, two_states
from tests.reference import check_reference


def phi_of(graph):
    return conductance(simple_walk(graph)).upper


@pytest.mark.parametrize(
    ("name", "compute"),
    [
        ("clique-even", lambda n: phi_of(families.clique(n))),
        ("clique-odd", lambda n: phi_of(families.clique(n))),
        ("cycle-odd", lambda n: phi_of(families.cycle(n))),
        ("path", lambda n: phi_of(families.path(n))),
        ("grid", lambda rows, columns: phi_of(families.grid(rows, columns))),
        ("hypercube", lambda d: phi_of(families.hypercube(d))),
        ("star", lambda leaves: phi_of(families.star(leaves + 1))),
        ("barbell", lambda k: phi_of(families.barbell(k))),
        ("petersen-lazy", lambda graph, hold: conductance(lazy_walk(families.petersen())).upper),
        ("nonreversible", lambda P: conductance(Chain(P)).upper),
        ("nearly-decomposable", lambda off_diagonal: conductance(completed(off_diagonal)).upper),
    ],
)
def test_reference_values(name, compute):
    check_reference(f"conductance-{name}", compute)


def test_reference_upper_bound():
    def upper(k, epsilon, Phi, pi_min):
        chain = lazy_walk(families.barbell(k))
        assert chain.stationary.min() == pytest.approx(float(Fraction(pi_min)))
        return bounds.lazy_upper(chain, conductance(chain), epsilon).steps

    check_reference("barbell-lazy-upper-bound", upper)


@pytest.mark.parametrize("n", range(2, 10))
def test_all_cuts_against_one_at_a_time(n):
    chain = random_chain(n, n)
    sets = [S for size in range(1, n) for S in combinations(range(n - 1), size)]
    values, every = sorted(cut(chain, S).conductance for S in sets), all_cuts(chain)
    assert every.values == pytest.approx(values)
    assert [every.narrower_than(value) for value in values] == list(range(len(sets)))
    assert every.histogram()[0].sum() == 2 ** (n - 1) - 1
    best = conductance(chain).cut
    assert best.conductance == pytest.approx(values[0]) and best.mass <= 0.5
    assert cut(chain, ~best.inside).flow == pytest.approx(best.flow)
    leaving = evolve(chain, conditioned_law(chain, best), 1).chance_in(~best.inside)[1]
    assert leaving == pytest.approx(best.conductance)


def test_cuts_by_hand():
    graph = families.clique(5)
    assert cut(simple_walk(graph), {0, 1}).conductance == pytest.approx(6 / 8)
    assert cut(lazy_walk(graph), {0, 1}).conductance == pytest.approx(3 / 8)
    assert cut(lazy_walk(graph), []).conductance is None
    assert cut(lazy_walk(graph), range(5)).conductance is None
    with pytest.raises(InputError):
        cut(lazy_walk(graph), [5])
    assert conductance(simple_walk(families.barbell(4, 0))).upper == 0
    halves = conductance(simple_walk(families.barbell(12)))
    assert halves.exact and np.flatnonzero(halves.cut.inside).tolist() == list(range(12))


@pytest.mark.parametrize("n", range(3, 12))
def test_closed_forms(n):
    for make, formula in [
        (families.cycle, scaling.cycle_conductance),
        (families.path, scaling.path_conductance),
        (families.clique, scaling.clique_conductance),
        (families.barbell, scaling.barbell_conductance),
    ]:
        assert phi_of(make(n)) == pytest.approx(formula(n))
        assert formula(n) >= scaling.conductance_floor(len(make(n).edges))


@pytest.mark.parametrize(("side", "d"), [(2, 1), (7, 1), (2, 2), (3, 2), (4, 2), (2, 3), (2, 4)])
def test_lattices(side, d):
    graph, known = families.lattice(side, d), scaling.lattice_conductance(side, d)
    assert known.lower - 1e-12 <= conductance(uniform_walk(graph, 2 * d)).upper
    assert conductance(uniform_walk(graph, 2 * d)).upper <= known.upper + 1e-12
    assert known.exact == (side % 2 == 0)
    if side == 2:
        assert phi_of(graph) == pytest.approx(scaling.hypercube_conductance(d))
    if d == 2:
        known = scaling.grid_conductance(side)
        assert known.lower - 1e-12 <= phi_of(graph) <= known.upper + 1e-12
        assert known.exact == (side % 2 == 0)


@pytest.mark.parametrize("family", families.FAMILIES)
def test_known_conductances_belong_to_the_named_graphs(family):
    for n in 4, 9, 16:
        graph = families.named(family, n)
        known = scaling.known_conductance(family, graph.n)
        assert (
            known is None if family in ("grid", "star") else known == pytest.approx(phi_of(graph))
        )


@pytest.mark.parametrize(
    ("family", "least", "most", "power"),
    [("cycle", 4, 200, 2), ("grid", 2, 14, 2), ("lattice", 2, 6, 2), ("barbell", 4, 100, 1)],
)
def test_scaling(family, least, most, power):
    members = [scaling.member(family, side) for side in scaling.even_sides(least, most)]
    assert all(member.conductance.exact for member in members)
    assert members[0].conductance.upper == pytest.approx(conductance(members[0].chain).upper)
    phis = np.array([member.conductance.upper for member in members])
    times = np.array([mixing_time(member.chain).steps for member in members])
    assert scaling.fitted_power(phis, times) == pytest.approx(power, abs=0.15)
    assert scaling.fitted_power(phis, scaling.slope(phis, power, start=7)) == pytest.approx(power)
    averages = np.array([average_mixing_time(member.chain).steps for member in members])
    smallest = np.array([member.chain.stationary.min() for member in members])
    against_order = averages / bounds.average_order(phis, smallest, 0.25)
    assert against_order[-1] < against_order[0]


@pytest.mark.parametrize(
    "chain",
    [
        *(random_chain(seed, 8, 0.6, reversible=seed % 2 == 0).lazy() for seed in range(10)),
        *(lazy_walk(families.named(family, n)) for family in families.FAMILIES for n in (9, 40)),
        simple_walk(families.cycle(11)),
        simple_walk(families.clique(3)),
        one_way_cycle(30).lazy(),
        two_states(0.01),
        two_states(0.5),
    ],
)
def test_every_bound_is_on_its_side(chain):
    phi, spectral = conductance(chain), bounds.spectral_bounds(chain)
    assert phi.exact == (chain.n <= 24) or phi.lower == pytest.approx(phi.upper)
    for eps in 0.01, 0.25, 0.45:
        steps = mixing_time(chain, eps).steps
        assert bounds.bottleneck_lower(phi, eps).steps <= steps
        assert bounds.average_lower(phi, eps).steps <= average_mixing_time(chain, eps).steps
        upper = bounds.lazy_upper(chain, phi, eps)
        assert steps <= upper.steps if chain.is_lazy else upper.reason == "needs a lazy chain"
        if chain.reversible:
            assert spectral.time_lower(eps).steps <= steps <= spectral.time_upper(eps).steps
    t = np.arange(60)
    outside = evolve(chain, conditioned_law(chain, phi.cut), 59).chance_in(~phi.cut.inside)
    assert np.all(outside <= escape_bound(phi.cut, t) + 1e-12)
    assert spectral.distance_upper(t).applies == chain.reversible
    if chain.reversible:
        d, gap = worst_distances(chain, t).law, spectral_gap(chain)
        assert np.all(spectral.distance_lower(t).value <= d + 1e-12)
        assert np.all(spectral.distance_upper(t).value.value + 1e-12 >= d)
        low, high = cheeger_gap_range(phi.lower, phi.upper)
        assert low <= gap <= high + 1e-12
        low, high = cheeger_conductance_range(gap)
        assert low - 1e-12 <= phi.upper <= high


def test_a_clique_has_no_power_to_fit():
    phis = scaling.clique_conductance(np.array([32, 64]))
    assert scaling.fitted_power(phis, np.array([2, 2])) is None


def test_a_cut_is_called_narrowest_only_when_that_is_known():
    small, large = simple_walk(families.cycle(12)), simple_walk(families.cycle(40))
    assert conductance(small).is_attained_by(cut(small, range(3, 9)))
    assert not conductance(small).is_attained_by(cut(small, range(5)))
    assert not conductance(large).is_attained_by(cut(large, range(20)))


def test_a_found_cut_never_enters_the_upper_bound():
    chain = lazy_walk(families.cycle(100))
    phi = conductance(chain)
    assert phi.lower < 0.01 == pytest.approx(phi.upper)
    exactly = bounds.lazy_upper(chain, Conductance(0.01, 0.01))
    assert bounds.lazy_upper(chain, phi).steps > 100 * exactly.steps


def test_bounds_say_when_they_do_not_apply():
    chain, split = two_states(0.1), Chain(np.eye(2))
    assert "aperiodic" in bounds.spectral_bounds(one_way_cycle(2)).time_upper(0.25).reason
    assert "irreducible" in bounds.spectral_bounds(split).time_lower(0.25).reason
    for found in [
        bounds.bottleneck_lower(conductance(chain), 0.5),
        bounds.average_lower(conductance(chain), 1),
        bounds.lazy_upper(chain, conductance(chain), 0.5),
        bounds.bottleneck_lower(conductance(split)),
        bounds.lazy_upper(split, conductance(split)),
    ]:
        assert found.steps is None and found.reason


def test_leaving_takes_longer_than_one_over_phi():
    for graph, expected in (families.barbell(10), (99, 91)), (families.cycle(100), (442, 50)):
        chain = simple_walk(graph)
        S = cut(chain, range(graph.n // 2))
        assert (round(mean_exit_time(chain, S)), round(geometric_exit_time(S))) == expected
        assert leakiest_state(chain, S) == graph.n // 2 - 1
        from_the_border = evolve(chain, graph.n // 2 - 1, 1).chance_in(~S.inside)[1]
        assert from_the_border > escape_bound(S, 1)


@pytest.mark.parametrize("seed", range(10))
def test_a_reversible_chain_stays_at_least_one_over_phi(seed):
    chain = random_chain(seed, 8, 0.6, reversible=True)
    S = cut(chain, range(1 + seed % 4)).lighter_side()
    staying = evolve(stopped(chain, S), conditioned_law(chain, S), 2000).chance_in(S.inside)
    assert staying.sum() == pytest.approx(mean_exit_time(chain, S))
    assert staying.sum() >= geometric_exit_time(S) - 1e-9


def test_a_one_way_cycle_leaves_sooner_than_one_over_phi():
    chain = one_way_cycle(20)
    S = cut(chain, range(10))
    assert (mean_exit_time(chain, S), geometric_exit_time(S)) == pytest.approx((5.5, 10))


def test_leaving_half_a_hypercube_is_geometric():
    chain = simple_walk(families.hypercube(5))
    S = cut(chain, range(16))
    staying = evolve(stopped(chain, S), conditioned_law(chain, S), 30).chance_in(S.inside)
    assert staying == pytest.approx(1 - geometric_exit(S, np.arange(31)))


def test_the_lazy_upper_bound_needs_laziness():
    chain = simple_walk(families.cycle(8))
    assert conductance(chain).upper == pytest.approx(1 / 4)
    assert average_mixing_time(chain, 0.5).steps == 9
    assert mixing_time(chain).never


def test_the_barbells_single_bridge_attains_the_floor():
    barbell = scaling.member("barbell", 8)
    assert barbell.floor == pytest.approx(barbell.conductance.upper)
