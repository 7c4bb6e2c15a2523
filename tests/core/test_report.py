from fractions import Fraction

import pytest

from core.report import plain


def test_fractions_keep_their_value_at_any_size():
    assert plain([Fraction(92, 125), Fraction(-1, 4)]) == pytest.approx([0.736, -0.25])
    assert plain(Fraction(7, 2 * 10**400)) == "3.50000000000e-400"
