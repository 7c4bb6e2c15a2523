"""The stochastic block model, and what theory says about finding its blocks.

There are n vertices in two equal blocks, with signs z = ±1. Each pair is an edge independently,
with chance p inside a block and q across. There are no loops.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import special

from .arrays import Bools, Floats, Ints, Numeric
from .errors import InputError
from .graphs import Graph, mirrored
from .logspace import log
from .random_pairs import pattern, random_cells


@dataclass(frozen=True, eq=False)
class Draw:
    """The luck behind a graph: shuffled signs, and a uniform mark on each pair of vertices.

    A pair is an edge if its mark is below its chance, so moving p or q changes as few edges as
    possible. Only pairs marked below `ceiling` are kept, as the rows of an upper triangle.
    """

    signs: Ints
    ceiling: float
    row_starts: Ints
    columns: Ints
    inside: Bools
    marks: Floats

    def graph(self, p: float, q: float) -> Graph:
        _check_chances(p, q, self.ceiling)
        kept = np.flatnonzero((self.marks < p) & self.inside | (self.marks < q) & ~self.inside)
        upper = pattern(np.searchsorted(kept, self.row_starts), self.columns.take(kept))
        return Graph(mirrored(upper))


def draw(n: int, rng: np.random.Generator, *, ceiling: float = 1.0) -> Draw:
    """One draw for all p, q ≤ `ceiling`, in time proportional to n + ceiling·n².

    >>> draw(6, np.random.default_rng(1)).graph(p=1, q=0).degrees
    array([2., 2., 2., 2., 2., 2.])
    """
    if n < 2 or n % 2:
        raise InputError(f"Two equal blocks need an even number of vertices, not {n}.")
    signs = rng.permutation(np.repeat(np.array([1, -1]), n // 2))
    row_starts, columns = random_cells(np.arange(1, n + 1), n, ceiling, rng)
    positive = signs > 0
    inside = np.repeat(positive, np.diff(row_starts)) == positive.take(columns)
    marks = rng.uniform(0, ceiling, len(columns))
    return Draw(signs, ceiling, row_starts, columns.astype(np.int32), inside, marks)


def sample(sizes: Sequence[int], p: float, q: float, rng: np.random.Generator) -> Graph:
    """One graph with blocks of any sizes, in time proportional to its vertices and edges.

    The blocks come one after another, and the graph carries them as its labels.

    >>> sample([2, 3], 1, 0, np.random.default_rng(1)).degrees
    array([1., 1., 2., 2., 2.])
    """
    _check_chances(p, q, 1)
    if min(sizes, default=0) < 1:
        raise InputError("There must be a block, and each block needs a vertex.")
    n, block_ends = sum(sizes), np.repeat(np.cumsum(sizes), sizes)
    inside = pattern(*random_cells(np.arange(1, n + 1), block_ends, p, rng))
    across = pattern(*random_cells(block_ends, n, q, rng))
    labels = np.repeat([str(block) for block in range(len(sizes))], sizes)
    return Graph(mirrored(inside + across), labels=labels)


def uneven_blocks(activity: Floats, k: int, p: float, q: float, rng: np.random.Generator) -> Graph:
    """The degree-corrected model, in k shuffled blocks, which the graph carries as its labels.

    The chance p or q of a pair is multiplied by the `activity` of each end.
    """
    n = len(activity)
    blocks = rng.permutation(np.arange(n) % k)
    chance = np.where(blocks[:, None] == blocks, p, q) * np.outer(activity, activity)
    graph = Graph.from_edges(n, np.argwhere(np.triu(rng.random((n, n)) < chance, 1)))
    return replace(graph, labels=blocks.astype(str))


def expected_adjacency(signs: Ints, p: float, q: float, *, loops: bool = False) -> Floats:
    """E A = ((p+q)/2)·11ᵀ + ((p−q)/2)·zzᵀ, less pI if there are no loops."""
    with_loops = (p + q) / 2 + (p - q) / 2 * np.outer(signs, signs)
    return np.asarray(with_loops if loops else with_loops - p * np.eye(len(signs)))


def expected_eigenvalues(
    n: int, p: Numeric, q: Numeric, *, loops: bool = False
) -> tuple[Numeric, Numeric, Numeric]:
    """The eigenvalues of E A: on 1 (the mean degree), on z, and on everything else.

    >>> expected_eigenvalues(20, 0.5, 0.1)
    (5.5, 3.5, -0.5)
    """
    drop = 0 if loops else p
    return n * (p + q) / 2 - drop, n * (p - q) / 2 - drop, 0 - drop


def noise_level(n: int, p: Numeric, q: Numeric) -> Numeric:
    """σ, where σ² = n(p(1−p) + q(1−q))/2 is the variance of a row of A, for large n."""
    return np.sqrt(n * (p * (1 - p) + q * (1 - q)) / 2)


def bulk_edge(n: int, p: Numeric, q: Numeric) -> Numeric:
    """2σ: in a large dense graph, the eigenvalues of A − E A fill [−2σ, 2σ]."""
    return 2 * noise_level(n, p, q)


def limit_bulk_share(x: Numeric, n: int, p: float, q: float) -> Numeric:
    """The semicircle law: the share of A's eigenvalues below x. The bulk is centred on −p."""
    t = np.clip((x + p) / max(bulk_edge(n, p, q), 1e-100), -1, 1)
    return 1 / 2 + (t * np.sqrt(1 - t**2) + np.arcsin(t)) / np.pi


def signal(n: int, p: Numeric, q: Numeric) -> Numeric:
    """s = n·|p − q|/(2σ). In a large dense graph the blocks show in the spectrum iff s > 1."""
    strength, noise = n * np.abs(p - q) / 2, noise_level(n, p, q)
    noiseless = np.where(p == q, 0, np.inf)
    return np.where(noise > 0, strength / np.maximum(noise, 1e-200), noiseless)[()]


def q_at_signal(n: int, p: float, s: Numeric) -> tuple[Numeric, Numeric]:
    """The q below p and the q above it at which the signal is s > 0, kept within [0, 1].

    Between the two for s = 1, the eigenvector loses the blocks.
    """
    m = n / s**2
    middle = (m * p + 1) / (m + 2)
    reach = np.sqrt(middle**2 - (m * p**2 - 2 * p * (1 - p)) / (m + 2))
    return np.maximum(middle - reach, 0), np.minimum(middle + reach, 1)


def limit_eigenvalue(n: int, p: Numeric, q: Numeric) -> Numeric:
    """Where the blocks' eigenvalue of A tends: σ(s + 1/s) from −p, or the bulk's edge if s ≤ 1."""
    noise = noise_level(n, p, q)
    strength = np.maximum(n * np.abs(p - q) / 2, noise)
    return np.where(p < q, -1, 1) * (strength + noise / np.maximum(signal(n, p, q), 1)) - p


def limit_overlap(n: int, p: Numeric, q: Numeric) -> Numeric:
    """The limit of cos² of the angle between z and its eigenvector: 1 − 1/s², or 0 if s ≤ 1."""
    return 1 - np.maximum(signal(n, p, q), 1) ** -2.0


def limit_accuracy(n: int, p: Numeric, q: Numeric) -> Numeric:
    """The limit of the sign split's accuracy in dense graphs: N(√(s² − 1)), or 1/2 if s ≤ 1.

    >>> print(f"{limit_accuracy(1000, 0.32, 0.28):.3f}")
    0.830
    """
    return special.ndtr(np.sqrt(np.maximum(signal(n, p, q), 1) ** 2 - 1))


def davis_kahan(n: int, p: float, q: float, noise_norm: float) -> float | None:
    """sin θ ≤ 2‖A − E A‖₂/(n·min(q, (p−q)/2)), for θ between z and the second eigenvector.

    The misplaced share is at most sin²θ. None unless p > q > 0.
    """
    return 2 * noise_norm / (n * min(q, (p - q) / 2)) if p > q > 0 else None


def kesten_stigum_signal(a: Numeric, b: Numeric) -> Numeric:
    """(a−b)²/(2(a+b)). For p = a/n, q = b/n and n → ∞, chance can be beaten iff it exceeds 1."""
    return (a - b) ** 2 / (2 * (a + b))


def exact_recovery_signal(a: Numeric, b: Numeric) -> Numeric:
    """(√a − √b)²/2, for p = a·ln n/n, q = b·ln n/n and n → ∞.

    Above 1 every label can be recovered, and the sign split does it. Below 1 no method does.
    """
    return (np.sqrt(a) - np.sqrt(b)) ** 2 / 2


def rates(mean: float, strength: Numeric, *, logarithmic: bool) -> tuple[Numeric, Numeric]:
    """The a ≥ b with this mean whose signal is `strength`, which lies between 0 and the mean.

    The signal is the exact-recovery one if `logarithmic`, and Kesten–Stigum's otherwise.

    >>> [float(rate) for rate in rates(4, 1, logarithmic=False)]
    [6.0, 2.0]
    """
    if np.min(strength) < 0 or np.max(strength) > mean:
        raise InputError(f"When a and b average {mean:g}, the signal lies between 0 and {mean:g}.")
    spread = np.sqrt(strength * (2 * mean - strength if logarithmic else mean))
    return mean + spread, np.maximum(mean - spread, 0)


def chances(
    n: int, mean: float, strength: Numeric, *, logarithmic: bool
) -> tuple[Numeric, Numeric]:
    """The p and q of these `rates`: a and b times ln n/n if `logarithmic`, and over n otherwise."""
    a, b = rates(mean, strength, logarithmic=logarithmic)
    unit = (np.log(n) if logarithmic else 1) / n
    return a * unit, b * unit


def expected_isolated(n: int, p: Numeric, q: Numeric) -> Numeric:
    """The mean number of vertices with no edge, about which any method can only guess."""
    return n * (1 - p) ** (n // 2 - 1) * (1 - q) ** (n // 2)


def majority_accuracy(n: int, p: float, q: float) -> float:
    """The chance that a vote among a vertex's neighbours, with fair ties, names its block."""
    return float(-np.expm1(log_majority_error(n, p, q)))


def log_majority_error(n: int, p: float, q: float) -> float:
    """ln of the chance that a vertex's neighbours outvote its own block, with fair ties.

    That is P(X < Y) + P(X = Y)/2, for X ~ Bin(n/2 − 1, p) and Y ~ Bin(n/2, q). For p > q it is the
    error of a vote by someone who is told every other label.
    """
    own, other = np.append(_log_binomial(n // 2 - 1, p), -np.inf), _log_binomial(n // 2, q)
    fewer = np.append(-np.inf, np.logaddexp.accumulate(own)[:-1])
    return float(np.logaddexp.reduce(other + np.logaddexp(fewer, own + log(1 / 2))))


def all_votes_right(n: int, p: float, q: float) -> float:
    """Roughly the chance that no vertex is outvoted, taking the n votes to be independent."""
    return majority_accuracy(n, p, q) ** n


def _log_binomial(n: int, p: float) -> Floats:
    k = np.arange(n + 1)
    ways = special.gammaln(n + 1) - special.gammaln(k + 1) - special.gammaln(n - k + 1)
    return np.asarray(ways + special.xlogy(k, p) + special.xlog1py(n - k, -p))


def _check_chances(p: float, q: float, ceiling: float) -> None:
    if not (0 <= p <= ceiling and 0 <= q <= ceiling):
        raise InputError(f"p = {p:g} and q = {q:g} must lie between 0 and {ceiling:g}.")
