import math
import operator

import pytest

from core.logspace import Exp


@pytest.mark.parametrize("operation", [operator.add, operator.mul, operator.truediv])
def test_arithmetic_agrees_with_plain_numbers_on_either_side(operation):
    three, eight = Exp(math.log(3)), Exp(math.log(8))
    for left, right in [(three, eight), (3, eight), (three, 8)]:
        assert float(operation(left, right)) == pytest.approx(operation(3, 8))
