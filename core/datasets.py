"""Built-in data: two photos, handwritten digits and wines, which come with scikit-learn.

The photos are by danielbuechele (temple) and vultilion (flower) on Flickr, under CC BY 2.0. The
digits (E. Alpaydin and C. Kaynak) and the wines (M. Forina and others) are from the UCI Machine
Learning Repository.
"""

from importlib.util import find_spec
from pathlib import Path

import numpy as np
lazy from PIL import Image

from .arrays import Floats, Ints
from .errors import InputError
from .stages import shared

WINE_COLUMNS = (
    "alcohol", "malic acid", "ash", "alkalinity", "magnesium", "phenols", "flavanoids",
    "nonflavanoids", "proanthocyanins", "colour", "hue", "OD280/OD315", "proline",
)  # fmt: skip
_PHOTO_FILES = {"temple": "china.jpg", "flower": "flower.jpg"}


@shared
def photo(name: str) -> Floats:
    """The photo "temple" or "flower" in grey, from 0 (black) to 1 (white). Read-only.

    >>> photo("temple").shape
    (427, 640)
    """
    if name not in _PHOTO_FILES:
        raise InputError(f"There is no photo “{name}”, only {' and '.join(_PHOTO_FILES)}.")
    with Image.open(_sklearn_data() / "images" / _PHOTO_FILES[name]) as image:
        grey: Floats = np.asarray(image.convert("L")) / 255
    grey.setflags(write=False)
    return grey


@shared
def digits() -> tuple[Floats, Ints]:
    """Images of 8 × 8 pixels from 0 to 16, one a row, and the digit each shows. Read-only.

    >>> pixels, labels = digits()
    >>> pixels.shape, labels[:3].tolist()
    ((1797, 64), [0, 1, 2])
    """
    table = np.loadtxt(_sklearn_data() / "data" / "digits.csv.gz", delimiter=",")
    pixels, labels = table[:, :-1].copy(), table[:, -1].astype(int)
    pixels.setflags(write=False)
    labels.setflags(write=False)
    return pixels, labels


@shared
def wines() -> tuple[Floats, Ints]:
    """The `WINE_COLUMNS` of Italian wines, one a row, and each one's cultivar, from 1 to 3.

    >>> wines()[0].shape
    (178, 13)
    """
    table = np.loadtxt(_sklearn_data() / "data" / "wine_data.csv", delimiter=",", skiprows=1)
    return table[:, :-1], 1 + table[:, -1].astype(int)


def _sklearn_data() -> Path:
    """Found without importing scikit-learn, which takes a second."""
    package = find_spec("sklearn")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("The built-in data comes from scikit-learn.", name="sklearn")
    return Path(package.origin).parent / "datasets"
