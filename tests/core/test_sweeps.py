import numpy as np
import pytest

from core import families, scaling
from core.cuts import cut
from core.errors import InputError
from core.gaps import absolute_gap, slowest_mode, spectral_gap
from core.graph_walks import simple_walk
from core.graphs import Graph
from core.sweeps import sweep, sweep_graph
from tests.chain_examples import completed, one_way_cycle, random_chain
from tests.reference import check_reference


def test_reference_values():
    check_reference(
        "gap-nearly-decomposable", lambda off_diagonal: spectral_gap(completed(off_diagonal))
    )
    check_reference("gap-barbell", lambda k: spectral_gap(simple_walk(families.barbell(k))))
    check_reference("gap-large-cycle", scaling.cycle_gap)
    check_reference(
        "absolute-gap-odd-cycle", lambda n: absolute_gap(simple_walk(families.cycle(n)))
    )


@pytest.mark.parametrize("n", [2, 3, 8, 33, 250])
def test_against_numpy_and_one_cut_at_a_time(n):
    chain = random_chain(n, n, reversible=True)
    values, found = np.sort(np.linalg.eigvals(chain.P.toarray()).real), sweep(chain)
    assert found.gap == pytest.approx(1 - values[-2])
    assert absolute_gap(chain) == pytest.approx(1 - np.abs(values[:-1]).max())
    assert chain.P @ found.vector == pytest.approx(values[-2] * found.vector, abs=1e-7)
    prefixes = [cut(chain, found.order[:k]).conductance for k in range(1, n)]
    assert found.profile == pytest.approx(prefixes)
    assert found.cut.conductance == pytest.approx(min(prefixes))
    assert found.best_size in found.outline(5)


def test_the_smallest_of_several_tiny_gaps():
    links = [0.5, 1e-30, 0.5, 1e-18, 0.5]
    found = sweep(completed(np.diag(links, 1) + np.diag(links, -1)))
    assert found.gap == pytest.approx(0.75e-30, rel=1e-9, abs=0)
    assert found.profile.min() == pytest.approx(0.5e-30, rel=1e-9, abs=0)
    assert np.flatnonzero(found.cut.inside).tolist() == [0, 1]


@pytest.mark.parametrize("n", [300, 20_000])
def test_a_long_path(n):
    found = sweep_graph(families.path(n))
    assert found.sweep.gap == pytest.approx(scaling.cycle_gap(2 * (n - 1)), rel=1e-8, abs=0)
    assert (found.cut_edges, found.volume) == (1, n - 1)


def test_large_graphs_with_known_gaps():
    assert sweep_graph(families.star(3000)).sweep.gap == pytest.approx(1)
    assert sweep_graph(families.hypercube(12)).sweep.gap == pytest.approx(2 / 12)
    assert sweep_graph(families.clique(300)).sweep.gap == pytest.approx(300 / 299)
    assert sweep_graph(families.grid(50, 100)).cut_edges == 50


def test_a_disconnected_graph():
    found = sweep_graph(Graph.from_edges(13, [*families.barbell(5).edges, (10, 11), (12, 12)]))
    assert (found.components, found.left_out, found.graph.n) == (3, 3, 10)
    assert found.sweep.cut.conductance == pytest.approx(1 / 21)


def test_refusals():
    with pytest.raises(InputError, match="no edge"):
        sweep_graph(Graph.from_edges(2, [(0, 0)]))
    with pytest.raises(InputError, match="reversible"):
        slowest_mode(one_way_cycle(3))
