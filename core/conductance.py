"""The conductance Φ of a chain, the least Φ(S) over all cuts, and how it limits escape from S."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse, special

from . import cuts
from .arrays import Floats, Numeric
from .chains import Chain
from .cuts import Cut
from .errors import InputError
from .evolution import starting_law
from .sweeps import Sweep, sweep


@dataclass(frozen=True, eq=False)
class Conductance:
    """`lower` ≤ Φ ≤ `upper`, with a `cut` that attains `upper` where one was searched for."""

    lower: float
    upper: float
    cut: Cut | None = None

    @property
    def exact(self) -> bool:
        return self.lower == self.upper

    def is_attained_by(self, S: Cut) -> bool:
        """Whether S is known to be a narrowest cut, up to rounding."""
        return _value(S) <= self.lower * (1 + 1e-9)


def conductance(chain: Chain, found: Sweep | None = None) -> Conductance:
    """Φ, exactly up to 24 states; beyond that, γ/2 ≤ Φ ≤ Φ(S) for the sweep cut S.

    Pass the chain's sweep if it is already `found`. Several closed classes make Φ zero.

    >>> phi = conductance(Chain([[0.9, 0.1], [0.3, 0.7]]))
    >>> phi.exact, round(phi.upper, 9)
    (True, 0.3)
    """
    if len(chain.closed_classes) > 1:
        return Conductance(0.0, 0.0)
    if not chain.irreducible:
        raise InputError("Conductance needs an irreducible chain; this one has transient states.")
    if chain.n <= cuts.MOST_STATES:
        narrowest = cuts.narrowest_cut(chain)
        return Conductance(_value(narrowest), _value(narrowest), narrowest)
    found = found or sweep(chain if chain.reversible else _mixed_with_reversal(chain))
    return Conductance(min(found.gap / 2, _value(found.cut)), _value(found.cut), found.cut)


def cheeger_gap_range(lower: Numeric, upper: Numeric) -> tuple[Numeric, Numeric]:
    """Cheeger's inequality, Φ²/2 ≤ γ ≤ 2Φ, for a reversible chain with `lower` ≤ Φ ≤ `upper`."""
    return np.square(lower) / 2, 2 * upper


def cheeger_conductance_range(gap: Numeric) -> tuple[Numeric, Numeric]:
    """The same, turned round: γ/2 ≤ Φ ≤ √(2γ). The sweep cut's Φ(S) lies in this range too.

    >>> [float(end) for end in cheeger_conductance_range(0.02)]
    [0.01, 0.2]
    """
    return gap / 2, np.sqrt(2 * gap)


def conditioned_law(chain: Chain, S: Cut) -> Floats:
    """π conditioned on S: the start from which the bounds below hold."""
    if S.mass == 0:
        raise InputError("The set has no stationary mass, so no walker can start from π inside it.")
    return np.where(S.inside, chain.stationary / S.mass, 0.0)


def escape_bound(S: Cut, t: Numeric) -> Numeric:
    """P(Xₜ ∉ S) ≤ t·Φ(S), from π conditioned on S. From a fixed state it can fail."""
    return np.multiply(t, _value(S))


def stopped(chain: Chain, S: Cut) -> Chain:
    """The chain that halts on leaving S: it is in S at time t only if it has never left."""
    moving = S.inside * 1.0
    return Chain(sparse.diags_array(moving) @ chain.P + sparse.diags_array(1 - moving))


def leakiest_state(chain: Chain, S: Cut) -> int:
    """The state of S from which one step is likeliest to leave it; the last, if several tie."""
    leaving = np.where(S.inside, chain.P @ ~S.inside, -1)
    return int(np.flatnonzero(np.isclose(leaving, leaving.max(), atol=0))[-1])


def geometric_exit(S: Cut, t: Numeric) -> Numeric:
    """1 − (1 − Φ(S))ᵗ: the chance of having left by time t, if each step were like the first."""
    return -special.expm1(special.xlog1py(t, -min(_value(S), 1)))


def geometric_exit_time(S: Cut) -> float:
    """1/Φ(S): the mean time to leave a set with π(S) ≤ ½, if each step were like the first.

    A reversible chain, started from π conditioned on S, takes at least this long on average.
    """
    return 1 / _value(S)


def mean_exit_time(chain: Chain, S: Cut, start: int | Floats | None = None) -> float:
    """The true mean number of steps to leave S, from a state, a law, or π conditioned on S."""
    law = conditioned_law(chain, S) if start is None else starting_law(chain, start)
    return float(law @ chain.exit_times(S.inside))


def _value(S: Cut) -> float:
    if S.conductance is None:
        raise InputError("Φ(S) needs stationary mass on both sides of the cut.")
    return S.conductance


def _mixed_with_reversal(chain: Chain) -> Chain:
    """A reversible chain with the same π and the same flow across every cut."""
    if chain.stationary.min() < 1e-290:
        raise InputError("Some states of this chain are reached too rarely to compare its cuts.")
    flows = chain.flows()
    both_ways = flows + flows.T
    return Chain(both_ways.multiply(1 / both_ways.sum(axis=1)[:, None]))
