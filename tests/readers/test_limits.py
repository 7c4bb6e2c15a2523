"""A small file that stands for a huge one is refused before anything huge is made."""

import gzip
import io
import struct
import tracemalloc
import zipfile
import zlib

import numpy as np
import pytest

from core.errors import InputError
from core.readers import limits
from core.readers.graph import read_graph
from core.readers.image import read_image
from core.readers.table import read_table
from core.readers.transitions import read_transitions
from tests.readers.samples import as_picture, as_xlsx, lines

READERS = [read_graph, read_table, read_transitions, read_image]
MARKET = "%%MatrixMarket matrix"


def refusal_peak(read, data):
    """The most bytes that Python and NumPy hold on the way to the refusal."""
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="limit"):
            read(data)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def npy_declaring(*shape):
    file = io.BytesIO()
    header = {"descr": "<f8", "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(file, header)
    return file.getvalue()


def png_declaring(side):
    png = as_picture(np.zeros((1, 1), np.uint8))
    chunk = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    return png[:12] + chunk + struct.pack(">I", zlib.crc32(chunk)) + png[33:]


def test_limits_are_above_what_people_bring():
    assert limits.MAX_FILE_BYTES >= 50 * 2**20
    assert limits.MAX_EDGES >= 2 * 10**6
    assert limits.MAX_CELLS >= 10**7
    assert limits.MAX_PIXELS >= 50 * 10**6


DECLARED = {
    "pajek nodes": (read_graph, lines("*Vertices 9000000000 / *Edges / 1 2")),
    "konect nodes": (read_graph, lines("% sym unweighted / % 1 9000000000 9000000000 / 1 2")),
    "market nodes": (read_graph, lines(f"{MARKET} coordinate / 900000000 900000000 1 / 1 2")),
    "market edges": (read_graph, lines(f"{MARKET} coordinate / 5 5 9000000000 / 1 2")),
    "market cells": (read_graph, lines(f"{MARKET} array real general / 90000 90000 / 1")),
    "png": (read_image, png_declaring(9000)),
    "larger png": (read_image, png_declaring(100_000)),
    **{f"npy to {read.__name__}": (read, npy_declaring(10**5, 10**5)) for read in READERS},
}


@pytest.mark.parametrize("case", DECLARED)
def test_declared_sizes(case):
    assert refusal_peak(*DECLARED[case]) < 10**7


@pytest.mark.parametrize("read", READERS)
def test_gzip_is_unpacked_no_further_than_the_limit(read):
    five_gigabytes = gzip.compress(b"1" * 10**6) * 5000
    assert refusal_peak(read, five_gigabytes) < 2.5 * limits.MAX_FILE_BYTES


def test_a_large_file():
    assert refusal_peak(read_table, bytes(limits.MAX_FILE_BYTES + 1)) < 10**6


def test_a_workbook_counts_unpacked():
    file = io.BytesIO(as_xlsx(Data=[[1, 2]]))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("padding", bytes(limits.MAX_FILE_BYTES))
    assert refusal_peak(read_table, file.getvalue()) < 10**7


def test_one_long_row_does_not_make_a_huge_rectangle():
    row = b",".join([b"1"] * 50_000) + b"\n"
    assert refusal_peak(read_table, b"1,2\n" * 50_000 + row) < 2 * 10**7


def test_large_ids_are_only_names():
    assert read_graph(b"1 900000000000000\n1 99999999999999999999999").content.n == 3


def test_too_many_edges_or_states():
    with pytest.raises(InputError, match="edges, and the limit"):
        read_graph(b"1,2\n" * (limits.MAX_EDGES + 1))
    with pytest.raises(InputError, match="limit is 2,000"):
        read_transitions(b"1,0\n" * 3000)
