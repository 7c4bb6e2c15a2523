import numpy as np
import pytest

from core.errors import InputError
from core.readers.transitions import parse_transitions, read_transitions
from tests.readers.samples import SAVED_AS, as_npy, lines

MATRIX = [[0.5, 0.25, 0.25], [1, 0, 0], [0.125, 0.375, 0.5]]
NAMES = ("晴", "light rain", "névé")
NAMED = [[name, *row] for name, row in zip(NAMES, MATRIX, strict=True)]
LAYOUTS = {
    "bare": MATRIX,
    "numeric header": [[0, 1, 2], *MATRIX],
    "index": [["", 0, 1, 2], *([state, *row] for state, row in enumerate(MATRIX))],
    "by columns": np.transpose(MATRIX).tolist(),
    "fractions": [["1/2", "1/4", "1/4"], [1, 0, 0], ["1/8", "3/8", "1/2"]],
    "names above": [NAMES, *MATRIX],
    "names beside": NAMED,
    "names on both": [["from", *NAMES], *NAMED],
    "names shuffled": [["", *NAMES[::-1]], *([row[0], *row[:0:-1]] for row in NAMED)],
}


@pytest.mark.parametrize("way", SAVED_AS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_saved_again(layout, way):
    chain = read_transitions(SAVED_AS[way](LAYOUTS[layout])).content
    assert chain.matrix.tolist() == MATRIX
    assert chain.names == (NAMES if layout.startswith("names") else ("0", "1", "2"))


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_sums_that_floating_point_spoils(dtype):
    matrix = np.array([[0.6, 0.3, 0.1], [0.1, 0.6, 0.3], [0.3, 0.1, 0.6]], dtype)
    reading = read_transitions(as_npy(matrix))
    assert reading.summary == "3 states."
    assert abs(reading.content.matrix.sum(axis=1) - 1).max() < 1e-15


@pytest.mark.parametrize(
    ("text", "first_row", "remark"),
    [
        ("0.33 0.66 / 0.5 0.5", [1 / 3, 2 / 3], "1 rounded row rescaled"),
        ("0.8 0.4 / 0.2 0.6", [0.8, 0.2], "transposed"),
        ("80 20 / 40 60", [0.8, 0.2], "percentages"),
        ("0.8,0.2 / 1,", [0.8, 0.2], "1 empty cell read as 0"),
    ],
)
def test_changes_are_said(text, first_row, remark):
    reading = read_transitions(lines(text))
    assert reading.content.matrix[0] == pytest.approx(first_row)
    assert remark in reading.summary


def test_rows_come_first_unless_told():
    data = lines("0 1 0 / 0 0 1 / 1 0 0")
    assert read_transitions(data).content.matrix[0, 1] == 1
    assert read_transitions(data, sums="columns").content.matrix[1, 0] == 1
    counts = read_transitions(lines("3 1 / 2 2"), sums="counts").content
    assert counts.matrix.tolist() == [[0.75, 0.25], [0.5, 0.5]]


def test_tiny_entries_survive():
    matrix = read_transitions(lines("1 2e-18 / 5e-18 1")).content.matrix
    assert matrix.tolist() == [[1, 2e-18], [5e-18, 1]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0.5 0.5 / 0.3 0.3", "Line 2: the entries sum to 0.6, .* set sums to counts"),
        ("0.5 0.5 / 1.5 -0.5", "Line 2: -0.5 is not a probability"),
        ("0.5 0.5 / 0.5 half", "Line 2: “half” is not a number"),
        ("0.5 0.5 / 1/0 1", "Line 2: “1/0” is not a number"),
        ("0.5 0.5 0 / 0.5 0.5 / 0 0 1", "Line 2: 2 numbers"),
        ("0.5 0.5 0 / 0.5 0.5 0", "square"),
        (",a,b / a,0.5,0.5 / c,0.5,0.5", "Line 1: the columns' names"),
        ("a,a / 0.5,0.5 / 0.5,0.5", "both named “a”"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        read_transitions(lines(text))


@pytest.mark.parametrize(
    "text",
    [
        "0.75 0.25; 1 0",
        "3 / 4  *\n* 0",
        "[[0.75, 0.25], [1, 0]]",
        "[0.75,0.25;1,0]",
        "0,75 0,25; 1 0",
        "75% 25%; 100% 0%",
        "０.７５，０.２５；１，０",
        "dry wet; 0.75 0.25; 1 0",
    ],
)
def test_typed(text):
    assert parse_transitions(text).matrix.tolist() == [[0.75, 0.25], [1, 0]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ; ", "Type a matrix"),
        ("0 1; 1 0; 1 0", "square"),
        ("* *; 1 0", "Row 1: only one"),
        ("1 0; 1.5 *", "Row 2: the entries beside"),
        ("1 0; 0.2 0.2", r"Row 2: the entries sum to 0.4, not 1\."),
    ],
)
def test_typed_refusals(text, message):
    with pytest.raises(InputError, match=message):
        parse_transitions(text)


def test_rounding_beside_a_star_opens_no_way_out():
    found = read_transitions(
        lines("0.7 0.2 0.1 * / 0.7 0.2 0.1 0 / 0.7 0.2 0.1 0 / 1 0 0 0")
    ).content
    assert found.matrix[0, 3] == 0
