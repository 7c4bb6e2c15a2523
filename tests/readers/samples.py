"""Small data sets, and the ways in which people save them."""

import csv
import gzip
import io
import re

import numpy as np
from openpyxl import Workbook
from PIL import Image


def as_csv(rows, delimiter=",", **options):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, lineterminator="\n", **options).writerows(rows)
    return file.getvalue()


def as_xlsx(**sheets):
    book, file = Workbook(write_only=True), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def as_npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def as_picture(pixels, kind="PNG", mode=None, **options):
    image, file = Image.fromarray(pixels), io.BytesIO()
    (image.convert(mode) if mode else image).save(file, kind, **options)
    return file.getvalue()


def with_decimal_commas(rows, delimiter):
    return re.sub(r"(?<=\d)\.(?=\d)", ",", as_csv(rows, delimiter))


# Each takes rows of cells, and gives a file that must be read as the plain CSV is.
SAVED_AS = {
    "csv": lambda rows: as_csv(rows).encode(),
    "tsv": lambda rows: as_csv(rows, "\t").encode(),
    "semicolons": lambda rows: as_csv(rows, ";").encode(),
    "semicolons, decimal commas": lambda rows: with_decimal_commas(rows, ";").encode(),
    "tabs, decimal commas": lambda rows: with_decimal_commas(rows, "\t").encode(),
    "all quoted": lambda rows: as_csv(rows, quoting=csv.QUOTE_ALL).encode(),
    "text quoted": lambda rows: as_csv(rows, quoting=csv.QUOTE_NONNUMERIC).encode(),
    "padded": lambda rows: as_csv(rows).replace(",", " , ").encode(),
    "trailing commas": lambda rows: as_csv([[*row, ""] for row in rows]).encode(),
    "crlf": lambda rows: as_csv(rows).replace("\n", "\r\n").encode(),
    "cr": lambda rows: as_csv(rows).replace("\n", "\r").encode(),
    "no final newline": lambda rows: as_csv(rows).rstrip().encode(),
    "blank rows": lambda rows: as_csv([[], *rows[:2], ["", "", ""], *rows[2:], []]).encode(),
    "title": lambda rows: as_csv([["Survey of 2024"], [], *rows]).encode(),
    "comment": lambda rows: ("# Collected in May\n" + as_csv(rows)).encode(),
    "excel's sep line": lambda rows: ("sep=;\n" + as_csv(rows, ";")).encode(),
    "code fence": lambda rows: f"```csv\n{as_csv(rows)}```\n".encode(),
    "utf-8 with a mark": lambda rows: as_csv(rows).encode("utf-8-sig"),
    "utf-16": lambda rows: as_csv(rows, "\t").encode("utf-16"),
    "utf-16, big-endian": lambda rows: ("\ufeff" + as_csv(rows)).encode("utf-16-be"),
    "gb18030": lambda rows: as_csv(rows).encode("gb18030"),
    "gzip": lambda rows: gzip.compress(as_csv(rows).encode()),
    "xlsx": lambda rows: as_xlsx(Data=rows),
    "xlsx with a title": lambda rows: as_xlsx(Data=[["Survey of 2024"], [], *rows]),
    "xlsx with margins": lambda rows: as_xlsx(Data=[[], *([None, *row] for row in rows)]),
    "xlsx after notes": lambda rows: as_xlsx(Notes=[["Read me"]], Data=rows),
}


def edges_of(graph):
    """Each edge's weight by its ends' names; undirected ends are in alphabetical order."""
    matrix = graph.adjacency.tocoo()
    named = zip(map(graph.name, matrix.row), map(graph.name, matrix.col), matrix.data, strict=True)
    return {(u, v): float(weight) for u, v, weight in named if graph.directed or u <= v}


def lines(text):
    """A file whose lines are given with " / " between them."""
    return text.replace(" / ", "\n").encode()
