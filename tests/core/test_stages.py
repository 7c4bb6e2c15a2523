import numpy as np
import pytest

from core import stages


def test_the_size_of_a_result_is_near_that_of_the_arrays_that_it_keeps():
    array = np.zeros(10_000)
    assert stages.size_of(array[:1]) == pytest.approx(array.nbytes, rel=0.01)
    nested = {"curves": [np.zeros(1000) for _ in range(500)], "pair": (array, array.copy())}
    assert stages.size_of(nested) == pytest.approx(8 * 520_000, rel=0.03)
    late = [*[0] * 100, *(np.zeros(1000) for _ in range(100))]
    assert stages.size_of(late) == pytest.approx(8 * 100_000, rel=0.1)
    assert stages.size_of([array, 0]) == pytest.approx(array.nbytes, rel=0.01)
