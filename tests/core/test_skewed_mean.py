import numpy as np
import pytest
from scipy import stats

from core.estimates import Mean
from core.skewed_mean import SkewedMean


@pytest.mark.parametrize("level", [0.95, 1 - 1e-9])
@pytest.mark.parametrize("trials", [16, 200])
def test_covers_a_rare_event_as_often_as_it_says(level, trials):
    hits = np.arange(trials + 1)
    low, high = SkewedMean(Mean.of(np.arange(trials)[:, None] < hits), jump=1).interval(level)
    for p in np.geomspace(1e-5, 0.5, 60):
        assert stats.binom.pmf(hits, trials, p) @ ((p < low) | (p > high)) <= 1 - level


def test_indexing_keeps_each_points_jump():
    curve = SkewedMean(Mean.of(np.zeros((10, 2))), jump=np.array([1, 3]))
    assert curve[1].interval()[1] == curve.interval()[1][1] == pytest.approx(0.3 * np.log(40))
