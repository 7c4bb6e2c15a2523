"""NumPy's own file format."""

import io
import math
import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from .limits import check_limit


def is_npy(data: bytes) -> bool:
    return data.startswith(np.lib.format.MAGIC_PREFIX)


def read_npy(data: bytes, max_cells: int) -> NDArray[Any]:
    """An array of real numbers. Unlike `np.load`, it checks the declared size first."""
    file = io.BytesIO(data)
    try:
        is_short = np.lib.format.read_magic(file) == (1, 0)
        with warnings.catch_warnings(action="ignore"):
            shape, by_columns, dtype = (
                np.lib.format.read_array_header_1_0(file)
                if is_short
                else np.lib.format.read_array_header_2_0(file)
            )
    except Exception:  # A damaged header fails in many ways.
        raise InputError("The npy file's header is damaged.") from None
    if dtype.kind not in "biuf":
        raise InputError("The npy file must hold a plain array of real numbers.")
    if not shape or min(shape) < 1:
        raise InputError("The npy file holds no rows.")
    cells = math.prod(shape)
    check_limit(cells, max_cells, "cells")
    if len(data) - file.tell() < cells * dtype.itemsize:
        raise InputError("The npy file is cut short.")
    flat = np.frombuffer(data, dtype, cells, file.tell())
    return flat.reshape(shape, order="F" if by_columns else "C")
