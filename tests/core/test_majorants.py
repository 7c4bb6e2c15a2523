import numpy as np
import pytest

from core import majorants
from core.continuous_laws import Gaussian
from core.discrete_laws import Poisson
from tests.core.test_laws import FAMILIES


def all_three(family, a, t, x):
    line, parabola = majorants.line(family, a, x), majorants.parabola(family, a, x)
    return line, parabola, majorants.exponential(family, a, t, x)


def test_each_bound_is_the_mean_of_its_curve():
    x = np.arange(60)
    for curve in all_three(Poisson(4), 9, 0.3, x):
        expected = curve.heights @ np.exp(Poisson(4).log_density(x))
        assert float(curve.bound.value) == pytest.approx(expected)


@pytest.mark.parametrize("family", FAMILIES)
def test_a_curve_that_applies_lies_above_the_step(family):
    x = family.grid(*family.span())
    for a in [*family.threshold([-2, 0, 0.5, 3]), 0]:
        for t in -1, 0, 0.1, 1000:
            for curve in all_three(family, a, t, x):
                assert np.isfinite(curve.heights).all()
                assert not np.isnan(curve.bound.log)
                if curve.bound.applies:
                    assert np.all(curve.heights >= majorants.step(a, x))
                    assert curve.bound.log >= family.log_tail(a)


def test_the_line_fails_for_a_variable_that_can_be_negative():
    bound = majorants.line(Gaussian(0.01, 1), 1, 0).bound
    assert not bound.applies
    assert bound.log < Gaussian(0.01, 1).log_tail(1)
