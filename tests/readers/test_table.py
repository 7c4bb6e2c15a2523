import numpy as np
import pytest

from core.errors import InputError
from core.readers.table import read_table
from tests.readers.samples import SAVED_AS, as_npy, as_xlsx, lines

VALUES = [[1.5, 60, -0.25], [1.625, 72, 3], [1.75, 55, 1250.5], [1.5, 81, 1e-07]]
COLUMNS, LABELS = ("身高", "mass é", "score"), ["甲", "b c", "甲", "b c"]
LABELLED = [[*row, label] for row, label in zip(VALUES, LABELS, strict=True)]
LAYOUTS = {
    "no header": LABELLED,
    "header": [[*COLUMNS, "kind"], *LABELLED],
    "ids": [["ID", *COLUMNS, "kind"], *([i + 7, *row] for i, row in enumerate(LABELLED))],
    "row labels": [["", *COLUMNS, "kind"], *([i, *row] for i, row in enumerate(LABELLED))],
    "gaps": [[*COLUMNS, "kind"], ["NA", 1, 2, "甲"], *LABELLED, [3, "", 4, "甲"]],
}


def values(text, **options):
    return read_table(lines(text), **options).content.values.tolist()


@pytest.mark.parametrize("way", SAVED_AS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_saved_again(layout, way):
    table = read_table(SAVED_AS[way](LAYOUTS[layout])).content
    assert (table.values.tolist(), list(table.labels)) == (VALUES, LABELS)
    assert layout == "no header" or table.columns == COLUMNS


@pytest.mark.parametrize("dtype", ["f8", ">f4", "f2", "u1", "i8", "?"])
@pytest.mark.parametrize("order", "CF")
def test_arrays_keep_every_digit(dtype, order):
    array = np.random.default_rng(0).uniform(0, 255, (12, 3)).astype(dtype, order=order)
    found = read_table(as_npy(array)).content.values
    np.testing.assert_array_equal(found, array.astype(float), strict=True)


def test_stored_numbers_ignore_the_decimal_setting():
    rows = [[1.234, 5.5], [2.0, 3.125]]
    for data in (as_npy(np.array(rows)), as_xlsx(Data=rows)):
        assert read_table(data, decimal="comma").content.values.tolist() == rows


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 2 /   3   4", [[1, 2], [3, 4]]),
        ("x y / 1,5 2 / 3 4,25", [[1.5, 2], [3, 4.25]]),
        ("x;y / 1.234,5;2 / 1.200;4", [[1234.5, 2], [1200, 4]]),
        ('x,y / "1,234.5",2 / "1,200",4', [[1234.5, 2], [1200, 4]]),
        ("x\ty / 1\u00a0234\t2 / 3\t4", [[1234, 2], [3, 4]]),
        ("x,y / −1,５ / 25%,$3", [[-1, 5], [0.25, 3]]),
        ("x y / r1 1 2 / r2 3 4", [[1, 2], [3, 4]]),
        ("place,2020,2021 / a,1,2 / b,3,4", [[1, 2], [3, 4]]),
        ("name,x,y / ,cm,kg / a,1,2 / b,3,4 / Total,4,6", [[1, 2], [3, 4]]),
        ("name,id,x,y / a,NA,NA,NA / b,1,1,2 / c,2,3,4", [[1, 2], [3, 4]]),
        ("#N/A,9 / 1,2 / 3,4", [[1, 2], [3, 4]]),
        ("x / 1 / 2", [[1], [2]]),
        ("3000000000,0 / 3000000003,4", [[3000000000, 0], [3000000003, 4]]),
    ],
)
def test_ordinary_files(text, expected):
    assert values(text) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y", "no rows"),
        ("a,b / c,d", "no column of numbers"),
        ("x,y / 1,2 / 3,4o / 5,6", "Line 3: “4o” in “y” is not a number"),
        ("x,y / 1,2 / 3,inf / 5,6", "Line 3: “inf”"),
        ("x,y / 1,2 / 3,4,5 / 6,7", "Line 3: 3 cells where 2"),
        ("1 2 3 / 4 5 / 6 7 8", "Line 2: 2 cells where 3"),
        ("x;y / 1;2 / 1,200;4", "Line 3: .* set decimal"),
        ("x;y / 1;2 / 1.200;4", "Line 3: .* set decimal"),
        ("#DIV/0!,2.5 / 1,2 / 3,4", "Line 1: “#DIV/0!”"),
        ("x\0y", "not text"),
    ],
)
def test_refusals_name_the_line_and_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        values(text)


def test_what_is_dropped_is_said():
    reading = read_table(lines("Birds /  / id,x,y,note,kind / 1,1,2,,a / 2,NA,3,,b / 3,4,5,7,a"))
    assert reading.summary == (
        "2 rows, 2 numeric columns; 1 title line skipped; header on line 3; mostly empty: “note”; "
        "1 row with missing values dropped, first on line 5; labels from “kind”; "
        "left out: “id”, “note”."
    )
    assert reading.preview == (("x", "y", "label"), ("1", "2", "a"), ("4", "5", "a"))


def test_settings_correct_a_reading():
    text = "id,x,y,z / 1,2,3,4 / 2,5,6,7"
    assert values(text, leave_out="Y, 4") == [[2], [5]]
    assert values(text, leave_out="none")[0] == [1, 2, 3, 4]
    assert list(read_table(lines(text), label="z").content.labels) == ["4", "7"]
    assert values("x,class / 1,0 / 2,1", label="none") == [[1, 0], [2, 1]]
    assert values("5,3 / 1,2", header="yes") == [[1, 2]]
    assert values("1,5 / 2,5", separator="semicolon") == [[1.5], [2.5]]
    assert values("x;y / 1.200;4", decimal="comma") == [[1200, 4]]
    assert values("x;y / 1.200;4", decimal="point") == [[1.2, 4]]
    with pytest.raises(InputError, match="no column “w”; found: “id”"):
        values(text, leave_out="w")


def test_sheets():
    data = as_xlsx(May=[[1, 2], [3, 4]], June=[[5, 6], [7, 8]])
    assert "sheet “May”, not “June”" in read_table(data).summary
    assert read_table(data, sheet="june").content.values.tolist() == [[5, 6], [7, 8]]


def test_pickles_are_refused():
    with pytest.raises(InputError, match="plain array"):
        read_table(as_npy(np.array([{}], object)))


def test_nameless_columns_are_numbered_from_one():
    data = lines("1.5,2,7,1,2,3,4,5 / 2.5,9,4,3,1,8,2,2")
    assert read_table(data).content.columns[:2] == ("column 1", "column 2")
    with pytest.raises(InputError, match=r": “column 1”, .* and 2 more"):
        read_table(data, leave_out="mass")
