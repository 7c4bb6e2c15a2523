import numpy as np
import pytest
from scipy.special import gammaln

from core.continuous_laws import Gamma, Gaussian, Laplace, Uniform
from core.discrete_laws import Poisson
from core.mgf import optimised_chernoff
from core.moments import absolute_moments
from tests.core.test_laws import EXTREMES, FAMILIES

K = np.array([0.5, 1, 2, 3, 10, 57, 200])


@pytest.mark.parametrize(
    ("family", "central", "expected"),
    [
        (Gaussian(5, 1), True, K / 2 * np.log(2) + gammaln((K + 1) / 2) - gammaln(0.5)),
        (Laplace(1, 3), True, K * np.log(3) + gammaln(K + 1)),
        (Uniform(1, 5), True, K * np.log(2) - np.log(K + 1)),
        (Gamma(0.1, 2), False, gammaln(0.1 + K) - gammaln(0.1) - K * np.log(2)),
        (Gamma(900, 1), False, gammaln(900 + K) - gammaln(900)),
    ],
)
def test_closed_forms(family, central, expected):
    np.testing.assert_allclose(
        absolute_moments(family, K, central=central).logs, expected, atol=1e-9
    )


def test_poisson_moments_are_bell_numbers():
    found = np.exp(absolute_moments(Poisson(1), [0, 1, 5, 20], central=False).logs)
    assert found == pytest.approx([1, 1, 52, 51_724_158_235_372], rel=1e-12)


@pytest.mark.parametrize("family", FAMILIES + EXTREMES)
def test_every_order_bounds_the_tail_and_the_second_is_chebyshev(family):
    found, a = absolute_moments(family, np.arange(1, 21)), family.threshold(np.linspace(-8, 8, 17))
    envelope = found.envelope(a)
    assert envelope.applies.sum() == 16
    assert np.all(envelope.log >= family.log_tail(a, "both") - 1e-9)
    assert float(found.bound(family.threshold(4), 2).value) == pytest.approx(1 / 16, rel=1e-7)
    assert found.bound(a[0], found.best_order(a[0])).log == envelope[0].log


@pytest.mark.parametrize("family", FAMILIES)
def test_the_best_raw_moment_beats_chernoff(family):
    a = family.threshold(np.array([0.3, 1, 1.5]))
    best = absolute_moments(family, np.arange(100), central=False).envelope(a)
    assert np.all(best.applies == (family.support[0] >= 0))
    between = (family.log_tail(a) <= best.log) & (best.log <= optimised_chernoff(family, a).log)
    assert between[best.applies].all()


@pytest.mark.parametrize("central", [True, False])
def test_a_bound_is_its_moment_over_a_power_of_the_distance(central):
    found = absolute_moments(Poisson(4), [2], central=central)
    moment, distance = (4, 6) if central else (20, 10)
    assert found.distance(10) == distance
    assert float(found.bound(10, 2).value) == pytest.approx(moment / distance**2)
    assert found.bound(10, 2).log > Poisson(4).log_tail(10, found.tail)
