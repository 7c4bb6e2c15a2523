"""Files of each kind, as users might bring: an ordinary one first, then awkward ones."""

import io

import numpy as np
from PIL import Image

# A name that is markup in Markdown, HTML and a spreadsheet.
AWKWARD_NAME = "=<b>$x$</b>"


def _png(pixels):
    file = io.BytesIO()
    Image.fromarray(pixels.astype(np.uint8)).save(file, "png")
    return file.getvalue()


def _lines(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows).encode()


_rng = np.random.default_rng(0)
_names = [AWKWARD_NAME, "张三", *(f"person {number}" for number in range(2, 30))]
_friends = [
    (_names[u], _names[v])
    for u in range(30)
    for v in range(u)
    if _rng.random() < (0.5 if u // 15 == v // 15 else 0.04)
]
_points = [
    (*(_rng.normal(size=6) + 3 * (row % 3)).round(2), ["oak", "ash", AWKWARD_NAME][row % 3])
    for row in range(60)
]

SAMPLES = {
    "graph": {
        "friends.csv": _lines([("source", "target"), *_friends]),
        "one edge.txt": b"a b\n",
        "pieces.txt": b"1 2\n2 3\n3 1\n4 5\n6 6\n",
        "large.txt": _lines(_rng.integers(3000, size=(12_000, 2))),
    },
    "table": {
        "trees.csv": _lines([(AWKWARD_NAME, *"bcdef", "species"), *_points]),
        "two rows.csv": b"x,y\n1,2\n3,5\n",
        "one column.csv": b"x\n1.5\n2.5\n4\n",
        "repeats.csv": b"x,y,z\n1,2,7\n1,2,7\n3,5,7\n1,2,7\n",
        "constant.csv": b"x,y\n1,2\n1,2\n1,2\n",
    },
    "transitions": {
        "weather.csv": b",sun,rain\nsun,0.9,0.1\nrain,1/3,2/3\n",
        "one state.csv": b"1\n",
        "large.csv": _lines(np.roll(np.eye(60), 1, axis=1) / 2 + np.eye(60) / 2),
    },
    "formula": {
        "small.dnf": b"p dnf 6 3\n1 -2 0\n2 3 4 0\n-5 6 0\n",
        "never.dnf": b"p dnf 2 1\n1 -1 0\n",
        "always.txt": b"x1 | !x1",
        "wide.dnf": b"p dnf 2000 2\n1 0\n2 0\n",
    },
    "image": {
        "ripples.png": _png(127 + 127 * np.sin(np.hypot(*np.ogrid[:60, :80]) / 3)),
        "black.png": _png(np.zeros((5, 7))),
        "pixel.png": _png(np.full((1, 1), 200)),
    },
}
