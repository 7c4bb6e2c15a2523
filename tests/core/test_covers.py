import numpy as np
import pytest

from core.covers import Covers, complete_bipartite
from core.errors import InputError
from core.families import petersen, star
from core.graphs import Graph
from core.mixing import mixing_time
from tests.reference import check_reference


def test_reference_value():
    check_reference(
        "vertex-cover-minimum-mass",
        lambda edges, beta: Covers(Graph.from_edges(10, edges)).minimum_mass(beta),
    )


def test_the_law_tends_to_the_uniform_one_on_minimum_covers():
    covers = Covers(petersen())
    assert np.all(np.diff(covers.minimum_mass(np.linspace(0, 10, 21))) > 0)
    assert covers.exact(30, "glauber").target == pytest.approx((covers.sizes == 6) / 5, abs=1e-11)


def test_a_trap_slows_the_chain_and_a_graph_without_edges_has_none():
    def times(covers):
        return [mixing_time(covers.exact(beta, "glauber").chain).steps for beta in (6, 7)]

    trapped = Covers(complete_bipartite(3, 4))
    assert trapped.trap.tolist() == [0, 0, 0, 1, 1, 1, 1]
    early, late = times(trapped)
    assert late / early == pytest.approx(np.exp(3), rel=0.02)  # three vertices must be added
    assert max(times(Covers(Graph.from_edges(7, [])))) <= np.ceil(7 * np.log(4 * 7))


@pytest.mark.parametrize("dynamics", ["metropolis", "glauber"])
@pytest.mark.parametrize("beta", [0, 2, 12])
def test_walkers_find_a_minimum_as_often_as_the_exact_chain(beta, dynamics):
    covers, rng = Covers(petersen()), np.random.default_rng(1)
    for steps in 0, 3, 30, 300:
        held = covers.simulate(beta, dynamics, steps, 3000, rng)
        low, high = covers.share_of_minimum(held).interval(1 - 1e-7)
        assert low <= covers.chance_of_minimum(beta, dynamics, steps) <= high


def test_the_chance_of_a_minimum_settles_on_its_weight():
    covers, w = Covers(star(7)), np.exp(-1)
    weight = w / (w * (1 + w) ** 6 + w**6)
    assert covers.minimum_mass(1) == pytest.approx(weight)
    assert covers.chance_of_minimum(1, "metropolis", 3000) == pytest.approx(weight)


def test_too_many_covers_are_refused():
    with pytest.raises(InputError, match="2,048"):
        Covers(Graph.from_edges(40, []))


def test_the_shortest_way_out_of_the_trap():
    # Add the hub, then drop either leaf and then the other; each vertex is picked with chance ⅓.
    chances = [Covers(star(3)).chance_of_minimum(0, "glauber", steps) for steps in (2, 3)]
    assert chances == pytest.approx([0, 2 / 6**3])
