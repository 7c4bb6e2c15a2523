import numpy as np
import pytest

from core.median import Median


@pytest.mark.parametrize("trials", [6, 15, 200])
def test_the_interval_covers_a_skewed_median(trials):
    runs = 4000
    low, high = Median(np.random.default_rng(0).exponential(size=(trials, runs))).interval()
    covered = np.mean((low <= np.log(2)) & (np.log(2) <= high))
    assert 0.95 - 4 * np.sqrt(0.05 * 0.95 / runs) < covered < 0.99


def test_too_few_trials_give_the_limits():
    assert Median(np.full(5, 0.5), (0, 1)).interval() == (0, 1)
    assert Median(np.full(6, 0.5), (0, 1)).interval() == (0.5, 0.5)


def test_indexing_picks_from_every_trial():
    curve = Median(np.array([[1.0, 10], [2, 30], [3, 20]]))
    assert curve[1].value == 20
    assert curve[[1, 0]].value.tolist() == [20, 2]
