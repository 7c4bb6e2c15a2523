import json
import math

import numpy as np
import pytest

from core.errors import InputError
from core.point_sets import MOST_POINTS, PointSet, each_pair
from core.readers.table import read_table
from tests.reference import public_file

CLOUD = np.random.default_rng(0).standard_normal((12, 60))
TABLES = {
    "wide": CLOUD,
    "tall": CLOUD.T,
    "far from the origin": CLOUD + 3e9,
    "far clusters": CLOUD + 1e11 * (np.arange(12) % 3)[:, None],
    "an outlier first": np.vstack([np.full(60, 1e30), CLOUD]),
    "twins a rounding apart": np.vstack([CLOUD, np.nextafter(CLOUD[:4], 9)]),
    "clusters within clusters": CLOUD * 1e-7 ** np.arange(12)[:, None],
    "wide of rank one": np.outer(np.arange(9), CLOUD[0]),
    "huge": CLOUD * 1e200,
    "tiny": CLOUD * 1e-200,
    "tiny beside a huge constant": np.column_stack([CLOUD * 1e-200, np.full(12, 1e200)]),
}


def differences(table):
    return [table[i] - table[j] for i in range(len(table)) for j in range(i)]


@pytest.mark.parametrize("keep_axes", [False, True])
@pytest.mark.parametrize("name", TABLES)
def test_distances_against_differences(name, keep_axes):
    points = PointSet.of(TABLES[name], keep_axes=keep_axes)
    expected = [math.hypot(*v) for v in differences(TABLES[name])]
    np.testing.assert_allclose(points.distances(), expected, rtol=1e-7)


@pytest.mark.parametrize("name", TABLES)
def test_ratios_against_mapped_differences(name):
    points = PointSet.of(TABLES[name], keep_axes=True)
    matrix = np.random.default_rng(1).standard_normal((points.d, 5))
    expected = [math.hypot(*(v @ matrix)) / math.hypot(*v) for v in differences(TABLES[name])]
    np.testing.assert_allclose(points.ratios(points.offsets @ matrix), expected, rtol=1e-6)


def test_wide_data_is_rotated_into_few_coordinates():
    points = PointSet.of(CLOUD)
    assert (points.d, points.offsets.shape) == (60, (12, 11))


def test_duplicates_are_dropped_and_pairs_name_the_tables_rows():
    points = PointSet.of([[0, 1], [-0.0, 1], [1, 0], [0, 1], [5, 5]])
    assert (points.n, points.duplicates) == (3, 2)
    assert [points.pair(index) for index in range(3)] == [(0, 2), (0, 4), (2, 4)]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ([[1, 2], [1, 2]], "two different"),
        ([[1, 2]], "two different"),
        ([1, 2, 3], "rows of a table"),
        (np.empty((3, 0)), "rows of a table"),
        ([[1.0], [np.nan]], "must be a number"),
        ([[1e308], [-1e308]], "must be a number"),
        (np.zeros((MOST_POINTS + 1, 1)), "too many pairs"),
    ],
)
def test_unusable_tables_are_refused_with_the_cause(table, cause):
    with pytest.raises(InputError, match=cause):
        PointSet.of(table)


@pytest.mark.parametrize("name", ["iris.csv", "winequality-red.csv", "penguins.csv"])
def test_distances_in_public_tables(name):
    files = json.loads(public_file("MANIFEST.json").read_text("utf-8"))["files"]
    expected = next(file for file in files if file["name"] == name)["expected"]["computed"]
    table = read_table(public_file(f"files/{name}").read_bytes()).content.values
    points = PointSet.of(table)
    # The published figures count every row, so each distinct point stands for all its copies.
    copies = np.array([np.all(table == table[row], axis=1).sum() for row in points.kept])
    weights, distances = each_pair(np.outer(copies, copies)), points.distances()
    assert weights.sum() == expected["pairs"] - expected["zero_distance_pairs"]
    assert distances.max() == pytest.approx(expected["max_distance"], rel=1e-6)
    assert weights @ distances / expected["pairs"] == pytest.approx(expected["mean_distance"], 1e-6)
