"""Spectral gaps of an irreducible, reversible chain, whose eigenvalues are 1 > λ₂ ≥ … ≥ λₙ ≥ −1.

They are those of the symmetric matrix √(P(x, y)P(y, x)), whose top eigenvector is √π. A gap is
computed as a sum of squares, never as 1 − λ, so that a tiny one keeps its digits.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph, linalg

from . import eigen
from .arrays import Floats, Sparse
from .chains import Chain
from .errors import InputError
from .powers import MOST_STATES
from .progress import checkpoint
from .visits import visit_matrix

_TINY_GAP = 1e-9


@dataclass(frozen=True, eq=False)
class SlowestMode:
    """The `gap` γ = 1 − λ₂, and a right eigenvector of P for λ₂, with variance 1 under π."""

    gap: float
    vector: Floats


def why_no_spectrum(chain: Chain) -> str:
    """The condition of this module that the chain fails, or the empty string."""
    if chain.n < 2:
        return "needs at least two states"
    if not chain.irreducible:
        return "needs an irreducible chain"
    return "" if chain.reversible else "needs a reversible chain"


def slowest_mode(chain: Chain) -> SlowestMode:
    """The pattern that the chain takes longest to smooth out.

    >>> print(f"{slowest_mode(Chain([[0.9, 0.1], [0.3, 0.7]])).gap:.3g}")
    0.4
    """
    if reason := why_no_spectrum(chain):
        raise InputError(f"The spectral gap {reason}.")
    root = np.sqrt(chain.stationary)
    v = _by_factoring(chain) if _is_large_mesh(chain) else _by_top_pair(chain)
    gap = _energy(chain, v, -1)
    if gap < _TINY_GAP and chain.n <= MOST_STATES:
        gap, v = _by_inverse(chain)
    vector = np.divide(v, root, out=np.zeros(chain.n), where=root > 0)
    return SlowestMode(gap, vector * eigen.fixed_signs(vector[:, None]))


def spectral_gap(chain: Chain) -> float:
    """γ = 1 − λ₂."""
    return slowest_mode(chain).gap


def absolute_gap(chain: Chain) -> float:
    """1 − λ*, where λ* = max(|λ₂|, |λₙ|); it is 0 exactly when the chain has a period."""
    gap = spectral_gap(chain)
    if chain.period > 1:
        return 0.0
    if not chain.is_lazy:  # A lazy chain has no negative eigenvalue.
        lowest = eigen.smallest(_symmetric(chain), 1, bound=-1).vectors[:, 0]
        gap = min(gap, _energy(chain, lowest, +1))
    return min(gap, 1.0)


def _symmetric(chain: Chain) -> Sparse:
    roots = chain.P.sqrt()
    return roots.multiply(roots.T).tocsr()


def _energy(chain: Chain, v: Floats, sign: int) -> float:
    """1 + sign·λ for a unit eigenvector v: half of Σ (v(x)√P(x, y) + sign·v(y)√P(y, x))²."""
    terms = sparse.diags_array(v) @ chain.P.sqrt()
    return float(np.square((terms + sign * terms.T).data).sum() / 2)


def _by_top_pair(chain: Chain) -> Floats:
    # Adding I keeps λ₂ away from 0, where a relative tolerance cannot be met.
    pair = eigen.largest(_symmetric(chain) + sparse.eye_array(chain.n), 2, bound=2).vectors
    # Rounding mixes the top two vectors when the gap is small; take the mix orthogonal to √π.
    first, second = np.sqrt(chain.stationary) @ pair
    return np.asarray(pair @ np.array([-second, first]) / np.hypot(first, second))


def _is_large_mesh(chain: Chain) -> bool:
    """Whether only about √n states lie at each distance from the first, as in a road map."""
    if chain.n <= MOST_STATES:
        return False
    depths = csgraph.dijkstra(chain.P, indices=0, unweighted=True).astype(int)
    return bool(np.bincount(depths).max() <= 4 * np.sqrt(chain.n))


def _by_factoring(chain: Chain) -> Floats:
    """A mesh has a small gap but sparse factors, so iterate with the inverse, away from √π."""
    n, root = chain.n, np.sqrt(chain.stationary)
    system = ((1 + 1e-13) * sparse.eye_array(n) - _symmetric(chain)).tocsc()
    factors = linalg.splu(system, "MMD_AT_PLUS_A", 0, options={"SymmetricMode": True})

    def inverse(v: Floats) -> Floats:
        checkpoint(0.5)
        solved = factors.solve(v - root * (root @ v))
        return np.asarray(solved - root * (root @ solved))

    operator = linalg.LinearOperator((n, n), inverse, dtype=float)
    return np.asarray(linalg.eigsh(operator, 1, ncv=12, tol=1e-8, rng=0)[1][:, 0])


def _by_inverse(chain: Chain) -> tuple[float, Floats]:
    """Tells several tiny gaps apart: 1/γ is the largest eigenvalue of the inverse of I − P."""
    root, moves = np.sqrt(chain.stationary), chain.moves.toarray()
    home = root.argmax()
    away = np.arange(chain.n) != home
    block, visits = np.ix_(away, away), np.zeros((chain.n, chain.n))
    with np.errstate(all="ignore"):
        visits[block] = np.sqrt(visit_matrix(moves[block], moves[away, home]))
        off_root = np.eye(chain.n) - np.outer(root, root)
        inverse = off_root @ (visits * visits.T) @ off_root
    if not np.isfinite(inverse).all():
        raise InputError("This chain's spectral gap is too small for double precision.")
    scale = inverse.max()
    top = eigen.largest(inverse / scale, 1)
    return float(1 / (scale * top.values[0])), top.vectors[:, 0]
