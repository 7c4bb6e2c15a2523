import numpy as np
import pytest

from core import ising
from core.errors import InputError
from tests.reference import check_reference

BETAS = np.array([0, 1e-9, 2e-6, 0.01, 0.3, ising.CRITICAL_BETA, 0.6, 2, 20])


def test_reference_values():
    check_reference("ising-torus-4-log-z", lambda L, beta, h: ising.enumerated(L, beta, h).log_z)
    check_reference("ising-torus-4-magnetisation", lambda L, **at: ising.exact_mean_spin(L, **at))
    check_reference("ising-torus-64-log-z", lambda L, beta, h: ising.log_kaufman_z(L, beta))
    check_reference("onsager-energy", lambda beta, h: -ising.onsager_energy(beta))


@pytest.mark.parametrize("side", [3, 4])
def test_kaufman_agrees_with_enumeration(side):
    exact = ising.enumerated(side, BETAS)
    assert ising.log_kaufman_z(side, BETAS[1:]) == pytest.approx(exact.log_z[1:], rel=1e-12)
    assert ising.kaufman_energy(side, BETAS) == pytest.approx(exact.energy, abs=1e-9)


def test_kaufman_tends_to_onsager():
    away = BETAS[BETAS != ising.CRITICAL_BETA]
    assert ising.kaufman_energy(256, away) == pytest.approx(ising.onsager_energy(away), abs=1e-8)
    assert ising.onsager_energy(ising.CRITICAL_BETA) == pytest.approx(-np.sqrt(2), rel=1e-13)
    gaps = [ising.kaufman_energy(side, ising.CRITICAL_BETA) + np.sqrt(2) for side in (64, 128)]
    assert gaps[0] / gaps[1] == pytest.approx(2, rel=0.01)


def test_the_field_is_not_multiplied_by_beta():
    assert ising.exact_mean_spin(3, 0, 0.7) == pytest.approx(np.tanh(0.7))


def test_only_the_absolute_spin_shows_the_transition():
    cold = ising.enumerated(4, 1.0)
    assert cold.mean_spin == 0
    assert cold.absolute_spin == pytest.approx(ising.yang_magnetisation(1.0), abs=1e-5)
    assert not ising.yang_magnetisation([0, 0.2, ising.CRITICAL_BETA]).any()


def test_large_lattices_are_not_enumerated():
    assert ising.exact_mean_spin(256, 0.5, 0) == 0
    assert ising.exact_mean_spin(5, 0.5, 0.1) is None
    with pytest.raises(InputError, match="not 5"):
        ising.enumerated(5, 0.5)
