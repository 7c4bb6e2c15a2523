import numpy as np
import pytest

from core.errors import InputError
from core.point_examples import photo_patches, pick_rows


def test_patches_are_squares_from_different_places():
    photo = np.arange(20.0).reshape(4, 5)
    patches = photo_patches(photo, 100, 2, np.random.default_rng(0))
    assert len(set(patches[:, 0])) == len(patches) == 12
    assert np.all(patches - patches[:, :1] == [0, 1, 5, 6])
    with pytest.raises(InputError, match="from 1 to 4"):
        photo_patches(photo, 3, 5, np.random.default_rng(0))


def test_more_rows_only_add_to_those_picked():
    few, many = (pick_rows(1000, n, np.random.default_rng(0)) for n in (5, 50))
    assert few.tolist() == many[:5].tolist()
