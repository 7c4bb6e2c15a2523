"""The power method: multiply by AᵀA again and again, and the top singular vector takes over.

It finds σ₁², an eigenvalue of AᵀA, and not an eigenvalue of A.
"""

import math

import numpy as np
from scipy import special

from .arrays import Floats, Numeric
from .estimates import Proportion
from .logspace import log
from .svd import SVD

# The c of the random start theorem.
POOR = 1 / 20


def unit(vector: Floats) -> Floats:
    """The vector scaled to length 1. Zero stays zero."""
    return vector / (np.linalg.norm(vector) or 1.0)


def iterates(matrix: Floats, start: Floats, steps: int) -> Floats:
    """(AᵀA)ᵏx scaled to length 1, one row for each k from 0 to `steps`. Zero if Ax = 0.

    >>> iterates(np.diag([2.0, 1.0]), np.array([1.0, 1.0]), 3)[-1].round(3)
    array([1.   , 0.016])
    """
    history = [unit(start)]
    for _ in range(steps):
        history.append(unit(matrix.T @ unit(matrix @ history[-1])))
    return np.array(history)


def matrix_with_gap(d: int, ratio: float) -> Floats:
    """A diagonal matrix with σ₁ = 1, σ₂ = `ratio`, and the rest falling evenly towards 0.

    From a random start, any matrix with these singular values behaves alike. On a diagonal one
    the error keeps its digits down to 10⁻³⁰⁰, where on others rounding stops it near 10⁻¹⁶.
    """
    return np.diag(np.append(1.0, ratio * np.linspace(1, 0, d)[:-1]))


def random_start(d: int, rng: np.random.Generator) -> Floats:
    """A uniformly random unit vector."""
    return unit(rng.standard_normal(d))


def overlap(vectors: Floats, svd: SVD) -> Numeric:
    """|x·v₁|, for a unit vector or for each row."""
    return np.abs(vectors @ svd.right[:, 0])


def outside(vectors: Floats, svd: SVD, top: int = 1) -> Numeric:
    """The length of each row's part outside the span of v₁, …, v_top. For `top` = 1, sin θ."""
    basis = svd.right[:, :top]
    length = np.hypot.reduce(vectors - vectors @ basis @ basis.T, axis=-1, initial=0)
    # Doubles smaller than this have lost their digits.
    return np.where(length < np.finfo(float).tiny, 0.0, length)[()]


def tangent(vectors: Floats, svd: SVD) -> Numeric:
    """tan θ, for the angle θ between each row and v₁."""
    with np.errstate(divide="ignore"):
        return outside(vectors, svd) / overlap(vectors, svd)


def log_outside(start: Floats, svd: SVD, k: Numeric, top: int = 1) -> Numeric:
    """ln of `outside` after k steps, from the formula (AᵀA)ᵏx = Σ σᵢ²ᵏ(x·vᵢ)vᵢ. A is square."""
    parts = _log_squared_parts(start, svd, k)
    return (np.logaddexp.reduce(parts[..., top:], -1) - np.logaddexp.reduce(parts, -1)) / 2


def log_tangent(start: Floats, svd: SVD, k: Numeric) -> Numeric:
    """ln tan θₖ, from the same formula."""
    parts = _log_squared_parts(start, svd, k)
    return (np.logaddexp.reduce(parts[..., 1:], -1) - parts[..., 0]) / 2


def _log_squared_parts(start: Floats, svd: SVD, k: Numeric) -> Numeric:
    return special.xlogy(4 * np.expand_dims(k, -1), svd.values) + log((start @ svd.right) ** 2)


def log_rate_bound(ratio: float, first_tangent: float, k: Numeric) -> Numeric:
    """ln of the bound tan θₖ ≤ (σ₂/σ₁)²ᵏ·tan θ₀, where `ratio` is σ₂/σ₁ and x·v₁ ≠ 0."""
    return special.xlogy(2 * k, ratio) + log(first_tangent)


def near_top(svd: SVD, epsilon: float) -> int:
    """How many singular values exceed (1 − ε)σ₁."""
    return int(np.sum(svd.values > (1 - epsilon) * svd.values[0]))


def log_gap_free_bound(epsilon: float, delta: float, k: Numeric) -> Numeric:
    """ln of e^(−2εk)/δ, which bounds the part outside the near-top span if |x·v₁| ≥ δ."""
    return -2 * epsilon * k - log(delta)


def gap_free_steps(epsilon: float, delta: float) -> int:
    """⌈ln(1/(εδ))/(2ε)⌉ steps leave at most ε outside the near-top span, whatever the gap.

    >>> gap_free_steps(0.01, 0.005)
    496
    """
    return math.ceil(-math.log(epsilon * delta) / (2 * epsilon))


def deflation(matrix: Floats, rounds: int, steps: int, rng: np.random.Generator) -> Floats:
    """Finds σ₁, σ₂, … in turn: A − σ₁u₁v₁ᵀ has the singular values σ₂, σ₃, …, and 0.

    Entry [i, k] is ‖Bx‖ after k steps of round i, where B is A less the earlier layers. An
    unfinished round spoils the later ones.

    >>> deflation(np.diag([3.0, 2.0, 1.0]), 3, 50, np.random.default_rng(1))[:, -1]
    array([3., 2., 1.])
    """
    estimates = []
    for _ in range(rounds):
        history = iterates(matrix, random_start(matrix.shape[1], rng), steps)
        v = history[-1]
        estimates.append(np.linalg.norm(history @ matrix.T, axis=1))
        matrix = matrix - np.outer(matrix @ v, v)
    return np.array(estimates)


def poor_start_threshold(d: Numeric, c: float = POOR) -> Numeric:
    """c/√d. At c = 1/20, a random start rarely holds less of v₁ than this."""
    return c / np.sqrt(d)


def poor_start_bound(d: Numeric) -> Numeric:
    """P(|x·v| < 1/(20√d)) ≤ 1/10 + 3e^(−d/96), for x uniform on the sphere. Over 1 if d ≤ 115."""
    return 1 / 10 + 3 * np.exp(-d / 96)


def small_overlap_chance(t: Numeric, d: Numeric) -> Numeric:
    """P(|x·v| < t) = I(t²; 1/2, (d−1)/2), for x uniform on the sphere in d ≥ 2 dimensions.

    >>> print(f"{small_overlap_chance(poor_start_threshold(50), 50):.4f}")
    0.0393
    """
    return special.betainc(1 / 2, (d - 1) / 2, np.minimum(t, 1) ** 2)


def median_overlap(d: Numeric) -> Numeric:
    """The median of |x·v|, which is about 0.674/√d for large d."""
    return np.sqrt(special.betaincinv(1 / 2, (d - 1) / 2, 1 / 2))


def small_overlap_bound(t: Numeric, d: Numeric) -> Numeric:
    """P(|x·v| < t) ≤ t·√(2d/π), for d ≥ 3."""
    return t * np.sqrt(2 * d / np.pi)


def random_overlaps(d: int, trials: int, rng: np.random.Generator) -> Floats:
    """|x·v| for independent random starts in d ≥ 2 dimensions, sorted.

    A start is a normalised Gaussian. Its other d − 1 coordinates matter only through their
    squared length, which is drawn as one chi-square.
    """
    along, rest = rng.standard_normal(trials), rng.chisquare(d - 1, trials)
    return np.sort(np.abs(along) / np.sqrt(along**2 + rest))


def share_below(sorted_overlaps: Floats, t: Numeric) -> Proportion:
    """The simulated P(|x·v| < t)."""
    return Proportion(np.searchsorted(sorted_overlaps, t), len(sorted_overlaps))


def shares_between(sorted_overlaps: Floats, ends: Floats) -> Proportion:
    """The simulated chance that |x·v| falls between each of `ends` and the next."""
    return Proportion(np.diff(np.searchsorted(sorted_overlaps, ends)), len(sorted_overlaps))
