import mpmath as mp
import numpy as np
import pytest

from core.special import log_beta_cdf, log_beta_sf, log_gamma_lower, log_gamma_upper

DEVIATIONS = np.array([-3000, -40, -6, -3.8, -1, 0.5, 3.8, 6, 40, 3000])


def log_integral(log_density, start, step):
    """ln ∫ e^log_density, from `start` outwards in the direction and on the scale of `step`."""
    top = log_density(start)
    area = mp.quad(
        lambda s: mp.exp(log_density(start + s * step) - top),
        [0, 1, 4, 16, 64, 256],
        method="gauss-legendre",
        maxdegree=4,
    )
    return top + mp.log(area * abs(step))


def both_tails(log_density, at, slope, curvature):
    """The smaller tail by quadrature, and the other as its complement."""
    step = 1 / (abs(slope) + mp.sqrt(curvature))
    small = log_integral(log_density, at, -step if slope > 0 else step)
    tails = float(small), float(mp.log1p(-mp.exp(small)))
    return tails if slope > 0 else tails[::-1]


@mp.workdps(30)
def gamma_tails(a, x):
    a, x = mp.mpf(a), mp.mpf(x)
    constant = mp.loggamma(a)
    return both_tails(lambda u: a * u - mp.exp(u) - constant, mp.log(x), a - x, x)


@mp.workdps(30)
def beta_tails(x, a, b):
    x, a, b = mp.mpf(x), mp.mpf(a), mp.mpf(b)
    constant = mp.loggamma(a) + mp.loggamma(b) - mp.loggamma(a + b)
    return both_tails(
        lambda u: a * u - (a + b) * mp.log(1 + mp.exp(u)) - constant,
        mp.log(x / (1 - x)),
        a - (a + b) * x,
        (a + b) * x * (1 - x),
    )


def assert_tails(found, expected):
    found, expected = np.transpose(found), np.array(expected)
    np.testing.assert_allclose(found.min(axis=1), expected.min(axis=1), rtol=1e-10)
    # The larger tail's logarithm is about minus the smaller tail itself.
    np.testing.assert_allclose(found, expected, rtol=1e-8, atol=1e-300)


@pytest.mark.parametrize("a", [0.5, 1, 7.5, 31, 1000, 1e6, 1e9])
def test_gamma_against_quadrature(a):
    x = a + DEVIATIONS * np.sqrt(a)
    x = np.array([1e-300, a / 100, *x[x > 0], 100 * a])
    assert_tails([log_gamma_lower(a, x), log_gamma_upper(a, x)], [gamma_tails(a, v) for v in x])


@pytest.mark.parametrize(
    ("a", "b"),
    [(0.5, 0.5), (3, 40), (2900, 101), (0.5, 5e5), (1e9, 0.5), (12, 1e9), (1e9, 1e9), (1e6, 1e9)],
)
def test_beta_against_quadrature(a, b):
    x = (a + DEVIATIONS * np.sqrt(a * b / (a + b + 1))) / (a + b)
    x = np.array([1e-300, 1e-20, *x[(x > 0) & (x < 1)], 0.3, 1 - 1e-15])
    assert_tails([log_beta_cdf(x, a, b), log_beta_sf(x, a, b)], [beta_tails(v, a, b) for v in x])


def test_tiny_parameters():
    upper = mp.gammainc(1e-6, 0.01, mp.inf, regularized=True)
    assert log_gamma_upper(1e-6, 0.01) == pytest.approx(float(mp.log(upper)), rel=1e-12)
    upper = mp.betainc(1e-9, 2, 0.01, 1, regularized=True)
    assert log_beta_sf(0.01, 1e-9, 2) == pytest.approx(float(mp.log(upper)), rel=1e-7)


@pytest.mark.parametrize("a", [0.5, 1, 1e9])
def test_ends_of_the_support(a):
    assert log_gamma_lower(a, [-1, 0, np.inf]).tolist() == [-np.inf, -np.inf, 0]
    assert log_gamma_upper(a, [-1, 0, np.inf]).tolist() == [0, 0, -np.inf]
    assert log_beta_cdf([-1, 0, 1, 2], a, 3).tolist() == [-np.inf, -np.inf, 0, 0]
    assert log_beta_sf([-1, 0, 1, 2], 3, a).tolist() == [0, 0, -np.inf, -np.inf]


def test_shapes_broadcast_and_numbers_stay_numbers():
    assert log_gamma_upper([[1], [2]], [1, 10, 1e4]).shape == (2, 3)
    assert log_beta_cdf([[1e-9], [0.5]], [1, 50, 900], 2).shape == (2, 3)
    assert log_beta_cdf([], 1, 2).shape == (0,)
    assert isinstance(log_gamma_lower(300, 2), float)
    assert isinstance(log_beta_cdf(0.5, 2900, 101), float)
