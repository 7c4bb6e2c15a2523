"""How conductance and mixing time grow within a family of graphs.

The closed forms are for walks that are not lazy; making a walk lazy halves Φ and γ.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from . import families
from .arrays import Floats, Numeric
from .chains import Chain
from .conductance import Conductance
from .errors import InputError
from .graph_walks import simple_walk, uniform_walk
from .graphs import Graph

FAMILIES = ("cycle", "grid", "lattice", "clique", "barbell")


def cycle_conductance(n: Numeric) -> Numeric:
    """Φ = 1/⌊n/2⌋."""
    return 1 / (n // 2)


def cycle_gap(n: Numeric) -> Numeric:
    """γ = 1 − cos(2π/n), written so that it survives a large n. It is of order Φ²."""
    return 2 * np.sin(np.pi / n) ** 2


def path_conductance(n: Numeric) -> Numeric:
    """Φ = 1/(2⌊n/2⌋ − 1)."""
    return 1 / (2 * (n // 2) - 1)


def clique_conductance(n: Numeric) -> Numeric:
    """Φ = ⌈n/2⌉/(n − 1), which only tends to ½."""
    return (n - n // 2) / (n - 1)


def barbell_conductance(k: Numeric) -> Numeric:
    """Φ = 1/(k(k − 1) + 1), for two k-cliques and one bridge."""
    return 1 / (k * (k - 1) + 1)


def hypercube_conductance(d: Numeric) -> Numeric:
    """Φ = 1/d, and γ = 2Φ."""
    return 1 / d


def grid_conductance(n: int) -> Conductance:
    """1/(2(n − 1)) ≤ Φ ≤ the straight cut's Φ(S), on the n × n grid; they agree for even n."""
    # A cut of c ≥ n edges has Φ(S) ≥ n/m. One of c < n misses some row and column; then its side
    # away from them has at most c²/4 vertices, so Φ(S) ≥ 1/c, which is larger still.
    return Conductance(1 / (2 * (n - 1)), n / (n // 2 * (4 * n - 2) - n))


def lattice_conductance(n: int, d: int) -> Conductance:
    """1/(dn) ≤ Φ ≤ the straight cut's Φ(S), on nᵈ points; they agree for even n.

    The walk takes each edge with chance 1/(2d), and holds at the border.
    """
    return Conductance(1 / (d * n), 1 / (2 * d * (n // 2)))


def conductance_floor(edges: Numeric) -> Numeric:
    """Φ ≥ 1/m, for the simple walk on any connected graph with m edges."""
    return 1 / edges


def known_conductance(family: str, n: int) -> float | None:
    """Φ for the simple walk on a graph of `families` with n vertices, where there is a formula."""
    formulas = {
        "cycle": cycle_conductance(n),
        "path": path_conductance(n),
        "clique": clique_conductance(n),
        "barbell": barbell_conductance(n // 2),
        "hypercube": hypercube_conductance(n.bit_length() - 1),
    }
    return formulas.get(family)


@dataclass(frozen=True, eq=False)
class Member:
    """One graph of a family, with its lazy walk and that walk's conductance.

    `floor` is 1/(2m); it is None for the lattice, whose walk is not the lazy simple one.
    """

    graph: Graph
    chain: Chain
    conductance: Conductance
    floor: float | None


def member(family: str, side: int, d: int = 3) -> Member:
    """`side` is the cycle's length, the size of a clique, or the side of a grid or lattice.

    >>> member("cycle", 20).conductance.upper
    0.05
    """
    if side < 2:
        raise InputError(f"The side must be at least 2, not {side}.")
    graph, phi = _graph_and_conductance(family, side, d)
    lazy_phi = Conductance(phi.lower / 2, phi.upper / 2)
    if family == "lattice":
        return Member(graph, uniform_walk(graph, 2 * d).lazy(), lazy_phi, None)
    floor = conductance_floor(len(graph.edges)) / 2
    return Member(graph, simple_walk(graph).lazy(), lazy_phi, floor)


def even_sides(least: int, most: int, count: int = 12) -> list[int]:
    """Up to `count` even sides, for which Φ is exact, evenly spread along a logarithmic axis.

    >>> even_sides(4, 32, 4)
    [4, 8, 16, 32]
    """
    return sorted({2 * round(side / 2) for side in np.geomspace(least, most, count).tolist()})


def slope(phis: Floats, power: int, *, start: float) -> Floats:
    """The multiple of 1/Φ^power that begins at the value `start`: a guide, not a bound."""
    return np.asarray(start * (phis[0] / np.asarray(phis)) ** power)


def fitted_power(phis: Sequence[float], times: Sequence[float]) -> float | None:
    """The p for which the last two times are in proportion to 1/Φᵖ; None if Φ barely moves."""
    narrowing = phis[-2] / phis[-1]
    return float(np.log(times[-1] / times[-2]) / np.log(narrowing)) if narrowing > 1.1 else None


def _graph_and_conductance(family: str, side: int, d: int) -> tuple[Graph, Conductance]:
    match family:
        case "grid":
            return families.grid(side, side), grid_conductance(side)
        case "lattice":
            return families.lattice(side, d), lattice_conductance(side, d)
        case "cycle":
            graph, phi = families.cycle(side), cycle_conductance(side)
        case "clique":
            graph, phi = families.clique(side), clique_conductance(side)
        case "barbell":
            graph, phi = families.barbell(side), barbell_conductance(side)
        case _:
            raise InputError(f"“{family}” is not one of {', '.join(FAMILIES)}.")
    return graph, Conductance(phi, phi)
