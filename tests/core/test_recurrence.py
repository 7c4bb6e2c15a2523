import math

import numpy as np
import pytest

from core import recurrence
from core.errors import InputError
from tests.reference import check_reference


def test_reference_values():
    check_reference("polya-3d", recurrence.polya_constant)
    check_reference("polya-4d", recurrence.polya_constant)
    check_reference("return-by-time-2d", lambda **at: recurrence.exact_returns(**at).returned[-1])
    assert recurrence.polya_constant(5) == pytest.approx(0.1351786098, abs=1e-10)


@pytest.mark.parametrize("d", [1, 2, 3, 4, 5])
def test_exact_curves_against_spreading_the_law_over_a_box(d):
    def spread(law):
        return sum(np.roll(law, way, axis) for way in (1, -1) for axis in range(d)) / (2 * d)

    exact, origin = recurrence.exact_returns(d, 7), (0,) * d
    law = np.zeros((9,) * d)
    law[origin] = 1
    never_back = law
    for t in range(1, 8):
        law, never_back = spread(law), spread(never_back)
        never_back[origin] = 0
        assert exact.at_origin[t] == pytest.approx(law[origin], abs=1e-14)
        assert exact.returned[t] == pytest.approx(1 - never_back.sum(), abs=1e-14)


@pytest.mark.parametrize("d", [1, 2, 3, 4, 5])
def test_stirlings_form_has_relative_error_of_order_one_over_t(d):
    t = np.arange(100, 4001, 2)
    ratio = recurrence.exact_returns(d, 4000).at_origin[t] / recurrence.stirling_at_origin(d, t)
    assert t * (1 - ratio) == pytest.approx(d / 4, rel=0.05)


def test_stirlings_entropy_is_in_bits():
    found = recurrence.log_stirling_binomial(1000, 0.3)
    assert found == pytest.approx(math.log(math.comb(1000, 300)), abs=1e-3)
    assert recurrence.log_central_binomial(100) == pytest.approx(math.log(math.comb(100, 50)))


def test_planar_chances_lie_between_their_bounds():
    t = np.arange(2, 5001, 2)
    low, high = recurrence.planar_floor(t), recurrence.stirling_at_origin(2, t)
    chances = recurrence.exact_returns(2, 5000).at_origin[t]
    assert np.all((low <= chances) & (chances < high))
    assert low * t == pytest.approx(chances[0] * 2)  # 1/(4n) is exact at n = 1.


def test_visits_sum_to_one_over_the_chance_of_escape():
    exact = recurrence.exact_returns(5, 4000)
    assert exact.visits[-1] == pytest.approx(recurrence.total_visits(5), abs=1e-5)
    assert exact.visits[-1] == pytest.approx(1 / (1 - exact.returned[-1]), abs=1e-5)


def test_a_turned_planar_walk_is_two_independent_walks():
    steps = np.diff(recurrence.turned(recurrence.path(2, 8000, np.random.default_rng(1))), axis=0)
    kinds, counts = np.unique(steps, axis=0, return_counts=True)
    assert kinds.tolist() == [[-1, -1], [-1, 1], [1, -1], [1, 1]]
    assert np.abs(counts - 2000).max() < 4 * math.sqrt(8000 * 3 / 16)


@pytest.mark.parametrize("walks", [10, 5000])
@pytest.mark.parametrize("d", [1, 2, 3, 4, 5])
def test_simulation_lies_on_the_exact_curves(d, walks):
    times = [0, 1, 2, 3, 10, 101, 1000]
    found = recurrence.simulate_returns(d, 1000, walks, np.random.default_rng(d))
    for name, exact in vars(recurrence.exact_returns(d, 1000)).items():
        low, high = getattr(found, name)(times).interval(1 - 1e-6)
        assert np.all((low <= exact[times]) & (exact[times] <= high)), name


def test_too_many_dimensions_are_refused():
    with pytest.raises(InputError, match="at most 5"):
        recurrence.simulate_returns(40, 10, 10, np.random.default_rng(1))
