"""The bounds' constants, by hand. That the bounds hold is tested with conductance."""

import math

import numpy as np
import pytest

from core.chains import Chain
from core.conductance import Conductance
from core.mixing_bounds import average_lower, average_order, spectral_bounds


def test_spectral_bounds_of_two_states():
    # λ* = 0.6 and π = (¾, ¼).
    bounds, t = spectral_bounds(Chain([[0.9, 0.1], [0.3, 0.7]])), np.arange(5)
    assert bounds.relaxation_time == pytest.approx(2.5)
    assert np.exp(bounds.distance_lower(t).log) == pytest.approx(0.6**t / 2)
    assert np.exp(bounds.distance_upper(t).log) == pytest.approx(0.6**t)
    assert bounds.time_lower(0.05).steps == pytest.approx(1.5 * math.log(10))


def test_what_conductance_says_of_the_running_average():
    assert average_lower(Conductance(0.001, 0.01), 0.25).steps == pytest.approx(76)
    assert average_order(0.1, math.exp(-3), 0.5) == pytest.approx(2400)
