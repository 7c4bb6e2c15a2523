"""The Ising model's exact answers on the side × side torus, for side ≥ 3 and β ≥ 0.

Spins are ±1, and π(x) ∝ exp(β Σ xᵢxⱼ + h Σ xᵢ), with each edge once and h not multiplied by β.
The energy is −Σ xᵢxⱼ per site: 0 when hot, and −2 when all spins agree.
"""

import functools
import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from .arrays import Floats, Ints, Numeric
from .errors import InputError

CRITICAL_BETA = math.log(1 + math.sqrt(2)) / 2
LARGEST_ENUMERATED_SIDE = 4
# The formulas divide by β. Below this, the energy is −2β to within 10⁻¹¹.
_TINY_BETA = 1e-6


def mean_spin(spins: Ints) -> Floats:
    """The mean spin of each lattice held in the last two axes."""
    return np.asarray(spins.mean(axis=(-2, -1)))


def energy(spins: Ints) -> Floats:
    """The energy per site of each lattice held in the last two axes."""
    return -mean_spin(spins * (np.roll(spins, 1, axis=-1) + np.roll(spins, 1, axis=-2)))


@dataclass(frozen=True, eq=False)
class Equilibrium:
    """ln Z, and expectations under π."""

    log_z: Numeric
    energy: Numeric
    mean_spin: Numeric
    absolute_spin: Numeric


def enumerated(side: int, beta: Numeric, h: Numeric = 0.0) -> Equilibrium:
    """Sums over all 2^(side²) states.

    >>> print(f"{enumerated(4, 0.4, h=0.1).mean_spin:.4f}")
    0.7308
    """
    if not 3 <= side <= LARGEST_ENUMERATED_SIDE:
        raise InputError(f"Enumeration needs a side of 3 to {LARGEST_ENUMERATED_SIDE}, not {side}.")
    energies, spins, counts = _census(side)
    exponents = np.expand_dims(h, -1) * spins - np.expand_dims(beta, -1) * energies
    log_weights = np.log(counts) + side**2 * exponents
    law = special.softmax(log_weights, axis=-1)
    return Equilibrium(
        log_z=special.logsumexp(log_weights, axis=-1),
        energy=law @ energies,
        # With no field the sum cancels exactly, but its rounding errors would not.
        mean_spin=np.where(np.equal(h, 0), 0.0, law @ spins)[()],
        absolute_spin=law @ np.abs(spins),
    )


def exact_mean_spin(side: int, beta: float, h: float) -> float | None:
    """E(mean spin): 0 by symmetry with no field, else by enumeration; None if that is too big."""
    if h == 0:
        return 0.0
    return float(enumerated(side, beta, h).mean_spin) if side <= LARGEST_ENUMERATED_SIDE else None


@functools.cache
def _census(side: int) -> tuple[Floats, Floats, Ints]:
    """Each (energy, mean spin) that occurs, and how many states have it."""
    bits = np.arange(2 ** (side * side))[:, None] >> np.arange(side * side) & 1
    states = (2 * bits - 1).astype(np.int8).reshape(-1, side, side)
    pairs, counts = np.unique(energy(states) + 1j * mean_spin(states), return_counts=True)
    return pairs.real, pairs.imag, counts


def log_kaufman_z(side: int, beta: Numeric) -> Numeric:
    """Kaufman's exact ln Z for h = 0 and β > 0.

    Z = ½ (2 sinh 2β)^(L²/2) Σ (Π 2 cosh ½Lγⱼ + Π 2 sinh ½Lγⱼ), summed over the odd and the even
    j < 2L, where cosh γⱼ = cosh 2β coth 2β − cos(πj/L), and γ₀ = 2β + ln tanh β keeps its sign.

    >>> print(f"{log_kaufman_z(4, 0.4):.6f} {enumerated(4, 0.4).log_z:.6f}")
    14.561093 14.561093
    """
    b, j = np.expand_dims(beta, -1), np.arange(1, 2 * side)
    gamma = np.arccosh(np.cosh(2 * b) / np.tanh(2 * b) - np.cos(np.pi * j / side))
    x = side / 2 * np.concatenate([2 * b + np.log(np.tanh(b)), gamma], axis=-1)
    x = x.reshape(*np.shape(beta), side, 2)  # the last axis is j's parity
    size = np.where(x.real < 0, -x, x)
    log_coshes = np.sum(size + np.log(1 + np.exp(-2 * size)), axis=-2)
    largest = log_coshes.real.max(axis=-1, keepdims=True)
    terms = np.exp(log_coshes - largest) * (1 + np.prod(np.tanh(x), axis=-2))
    log_sum = largest[..., 0] + np.log(terms.sum(axis=-1) / 2)
    return side**2 / 2 * np.log(2 * np.sinh(2 * np.asarray(beta))) + log_sum


def kaufman_energy(side: int, beta: Numeric) -> Numeric:
    """The exact mean energy per site for h = 0, which is −(d ln Z/dβ)/side²."""
    # An imaginary step differentiates without subtracting nearly equal numbers.
    step = 1e-20
    slope = log_kaufman_z(side, np.maximum(beta, _TINY_BETA) + 1j * step).imag / step
    return np.where(np.less(beta, _TINY_BETA), np.multiply(-2, beta), -slope / side**2)[()]


def onsager_energy(beta: Numeric) -> Numeric:
    """The infinite lattice's energy per site for h = 0.

    It is −coth 2β (1 + (2/π)(2 tanh² 2β − 1) K(k)), with modulus k = 2 sinh 2β / cosh² 2β.

    >>> print(f"{onsager_energy(CRITICAL_BETA):.6f}")
    -1.414214
    """
    tanh = np.tanh(2 * np.maximum(beta, _TINY_BETA))
    co_modulus = 2 * tanh**2 - 1  # its square is 1 − k²
    # At the critical β, K is infinite but its product with the co-modulus tends to 0.
    elliptic = special.ellipkm1(np.maximum(co_modulus**2, np.finfo(float).tiny))
    formula = -(1 + 2 / np.pi * co_modulus * elliptic) / tanh
    return np.where(np.less(beta, _TINY_BETA), np.multiply(-2, beta), formula)[()]


def yang_magnetisation(beta: Numeric) -> Numeric:
    """The infinite lattice's |mean spin| for h = 0: (1 − sinh⁻⁴ 2β)^⅛ past the critical β, else 0.

    >>> yang_magnetisation([0.4, 0.5]).round(4)
    array([0.    , 0.9113])
    """
    sinh = np.maximum(np.sinh(np.multiply(2, beta)), 1)
    return np.where(np.greater(beta, CRITICAL_BETA), (1 - sinh**-4) ** (1 / 8), 0.0)[()]


def fast_mixing_sweeps(side: int, beta: float, eps: float) -> float | None:
    """Glauber dynamics on n sites mixes within ⌈n ln(n/ε)/(1 − 4 tanh β)⌉ updates, for any h.

    The answer is in sweeps of n updates, and is None unless 4 tanh β < 1.
    """
    n, contraction = side**2, 1 - 4 * math.tanh(beta)
    if beta < 0 or contraction <= 0:
        return None
    return math.ceil(n * math.log(n / eps) / contraction) / n
