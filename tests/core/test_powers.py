import numpy as np
import pytest

from core.chains import Chain
from core.powers import Powers


@pytest.mark.parametrize("t", [1, 2, 3, 8, 13])
def test_squaring_agrees_with_stepping(t):
    P = np.array([[0.9, 0.1, 0], [0, 0.95, 0.05], [0.02, 0, 0.98]])
    laws = [np.linalg.matrix_power(P, steps) for steps in range(t + 1)]
    powers = Powers(Chain(P))
    assert powers.after(np.eye(3), t) == pytest.approx(laws[t])
    assert powers.average(np.eye(3), t) == pytest.approx(np.mean(laws[:t], axis=0))
