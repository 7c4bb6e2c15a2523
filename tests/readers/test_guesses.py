"""Where a reader guesses, it follows most of the file, and a large minority does not sway it."""

import numpy as np
import pytest

from core.errors import InputError
from core.readers import listing
from core.readers.graph import read_graph
from core.readers.table import read_table
from tests.readers.samples import lines


def test_a_column_of_mostly_words_is_not_a_weight():
    edges = lines("source,target,note / a,b,1 / b,c,2 / c,d,old / d,e,new / e,a,odd")
    assert set(read_graph(edges, purpose="ranking").content.adjacency.data) == {1}


def test_chinese_is_read_though_some_of_its_characters_end_in_a_letters_byte():
    names = ["北京", "萬華", "上海", "廣州"]
    data = "\n".join(f"{names[i - 1]},{names[i]}" for i in range(4))
    assert set(read_graph(data.encode("gb18030")).content.names) == set(names)


def test_a_minority_of_long_rows_is_refused():
    with pytest.raises(InputError, match="3 cells where 2 are expected"):
        read_table(lines("1,2 / 3,4 / 5,6,7 / 8,9 / 1,2,3"))


def test_commas_separate_though_a_minority_of_lines_could_hold_decimal_commas():
    table = read_table(b"at,m2\nHall,1.5\nYard,7\nShed,9\nRoom 5,3\nRoom 6,4\nRoom 7,2\n").content
    assert table.values.tolist() == [[1.5], [7], [9], [3], [4], [2]]


def test_labels_are_not_taken_from_the_column_of_nodes():
    labels = lines("age,size,class,value / 1,4,a,x / 2,5,b,x / 3,6,c,y")
    assert list(read_graph(lines("a b / b c"), labels=labels).content.labels) == ["x", "x", "y"]


def test_a_matrix_may_list_each_edge_twice_and_no_more(monkeypatch):
    monkeypatch.setattr(listing, "MAX_EDGES", 8)
    with pytest.raises(InputError, match="nonzero entries"):
        listing.Listing.of_matrix(1 - np.eye(5), None, np.arange(5))
