"""The visits N = (I − Q)⁻¹ that a chain pays to a set of states before it leaves the set.

Q is given by its `moves` between different states, and each state's chance of an `exit`. Its
diagonal is never read, because 1 − Q(x, x) can lose every digit of a rare move.
"""

from collections.abc import Callable, Iterator

import numpy as np
from scipy import sparse
from scipy.sparse import linalg

from .arrays import Floats, Sparse
from .errors import InputError
from .progress import checkpoint

_ALWAYS_DENSE = 64
_QUICKLY_DENSE = 1024
_MOST_DENSE = 4096

type Solver = Callable[[Floats, bool], Floats]


def visit_matrix(moves: Floats, exits: Floats) -> Floats:
    """N, by eliminating half the states at a time (Grassmann–Taksar–Heyman, in blocks).

    Nothing is subtracted, so even the smallest entries keep their digits.
    """
    if len(exits) == 1:
        return 1 / exits[:, None]
    checkpoint(0)
    A, B = slice(len(exits) // 2), slice(len(exits) // 2, None)
    within_A = visit_matrix(moves[A, A], exits[A] + moves[A, B].sum(axis=1))
    into_A = moves[B, A] @ within_A
    within_B = visit_matrix(moves[B, B] + into_A @ moves[A, B], exits[B] + into_A @ exits[A])
    N = np.empty(moves.shape)
    N[B, B] = within_B
    N[B, A] = within_B @ into_A
    N[A, B] = within_A @ moves[A, B] @ within_B
    N[A, A] = within_A + N[A, B] @ into_A
    return N


def solve_visits(moves: Sparse, exits: Floats, b: Floats, *, from_left: bool = False) -> Floats:
    """N b, or b N if `from_left`, for b ≥ 0. A fast answer is kept only if provably accurate."""
    n = len(exits)
    with np.errstate(all="ignore"):
        if n > _ALWAYS_DENSE:
            system = sparse.diags_array(exits + moves.sum(axis=1)) - moves
            # Fewer digits are better than a long wait for the dense method, or than a refusal.
            tolerance = 1e-10 if n <= _QUICKLY_DENSE else 1e-8 if n <= _MOST_DENSE else 1e-6
            for solve in _sparse_solvers(system, iterate=b.ndim == 1):
                x = solve(b, from_left)
                if _is_accurate(system, solve, x, b, from_left, tolerance):
                    return np.maximum(x, 0)
        if n <= _MOST_DENSE:
            N = visit_matrix(moves.toarray(), exits)
            x = b @ N if from_left else N @ b
            if np.isfinite(x).all():
                return x
    raise InputError("Some states of this chain are reached too rarely to solve it accurately.")


def _sparse_solvers(system: Sparse, *, iterate: bool) -> Iterator[Solver]:
    """Iteration suits chains that mix fast, and factorisation suits those that do not."""
    if iterate:
        yield lambda b, left: linalg.bicgstab(
            system.T if left else system, b, x0=np.ones(len(b)), rtol=1e-14, maxiter=60
        )[0]
    try:
        factors = linalg.splu(system.tocsc(), "MMD_AT_PLUS_A", diag_pivot_thresh=0)
    except RuntimeError:  # Singular once rounded.
        return
    yield lambda b, left: factors.solve(b, "T" if left else "N")


def _is_accurate(
    system: Sparse, solve: Solver, x: Floats, b: Floats, left: bool, tolerance: float
) -> bool:
    """The relative error is at most the residual times the longest mean stay, the norm of N."""
    product, order = (x @ system, 1.0) if left else (system @ x, np.inf)
    residual = np.linalg.vector_norm(product - b, ord=order) / np.linalg.vector_norm(x, ord=order)
    if not residual <= tolerance:  # No stay is shorter than one step.
        return False
    stays = solve(np.ones(system.shape[0]), False)
    if not (np.abs(system @ stays - 1).max() < 0.5 and stays.min() > 0):
        return False
    return bool(2 * stays.max() * (residual + np.finfo(float).eps) <= tolerance)
