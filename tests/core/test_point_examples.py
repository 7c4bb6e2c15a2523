import numpy as np
import pytest

from core.errors import InputError
from core.point_examples import photo_patches, pick_rows, some_rows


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


def test_some_rows_name_their_pairs_by_the_whole_table():
    table = np.repeat(np.arange(20.0) ** 2, 2)[:, None]
    points = some_rows(table, 30, np.random.default_rng(0))
    assert points.n + points.duplicates == 30
    assert points.duplicates >= 10
    pairs = np.array([points.pair(index) for index in range(len(points.squares))])
    np.testing.assert_allclose(points.distances(), np.diff(table[pairs, 0]).ravel())
