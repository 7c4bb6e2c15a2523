"""Long jumps of a chain, from the squares P, P², P⁴, …"""

import numpy as np

from .arrays import Floats
from .chains import Chain
from .progress import checkpoint

# The squares are dense, and a slow chain needs a few dozen of them.
MOST_STATES = 2048


class Powers:
    """Takes laws (a row, or a matrix of rows) t steps ahead in about log₂ t products."""

    def __init__(self, chain: Chain) -> None:
        self._squares: list[Floats] = [chain.P.toarray()]

    def square(self, k: int) -> Floats:
        """P to the power 2ᵏ."""
        while len(self._squares) <= k:
            checkpoint(len(self._squares) / (len(self._squares) + 8))
            square = self._squares[-1] @ self._squares[-1]
            # Products that underflow are very slow, and rounding in a row's sum would compound.
            square[square < 1e-150] = 0
            square /= square.sum(axis=1, keepdims=True)
            self._squares.append(square)
        return self._squares[k]

    def after(self, laws: Floats, t: int) -> Floats:
        """p(t) = p(0)Pᵗ."""
        for k in range(t.bit_length()):
            if t >> k & 1:
                laws = laws @ self.square(k)
        return laws

    def average(self, laws: Floats, t: int) -> Floats:
        """a(t) = (p(0) + … + p(t−1))/t, for t ≥ 1."""
        total, block = np.zeros(laws.shape), laws  # `block` sums the first 2ᵏ laws.
        for k in range(t.bit_length() - 1):
            checkpoint(k / t.bit_length())
            if t >> k & 1:
                total = block + total @ self.square(k)
            block = block + block @ self.square(k)
        return (block + total @ self.square(t.bit_length() - 1)) / float(t)
