"""Pictures, as matrices of grey levels."""

import io
import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from ..arrays import Floats
from ..errors import InputError
from .limits import MAX_IMAGE_SIDE, MAX_PIXELS, check_limit
from .npy import is_npy, read_npy
from .phrases import PREVIEW_COLUMNS, PREVIEW_ROWS, sentence
from .reading import Reading
from .text import unpack

_FORMATS = ["PNG", "JPEG", "WEBP", "TIFF", "GIF", "BMP"]
_LUMA = np.array([0.299, 0.587, 0.114], np.float32)


def read_image(data: bytes) -> Reading[Floats]:
    """Grey levels from 0 (black) to 1 (white), upright, and scaled down if the image is large."""
    data = unpack(data)
    remarks: list[str] = []
    pixels = _array_pixels(data) if is_npy(data) else _picture_pixels(data, remarks)
    grey = _grey(pixels, remarks)
    height, width = grey.shape
    if (shrink := MAX_IMAGE_SIDE / max(height, width)) < 1:
        remarks.append(f"scaled down from {width:,} × {height:,}")
        width, height = max(1, round(width * shrink)), max(1, round(height * shrink))
        small = Image.fromarray(grey.astype(np.float32, copy=False))
        grey = np.asarray(small.resize((width, height), Image.Resampling.LANCZOS))
    grey = np.clip(grey, 0, 1, dtype=float)
    corner = grey[:PREVIEW_ROWS, :PREVIEW_COLUMNS]
    headings = tuple(str(column + 1) for column in range(corner.shape[1]))
    preview = (headings, *(tuple(f"{level:.3f}" for level in row) for row in corner))
    return Reading(grey, sentence([f"{width:,} × {height:,} pixels", *remarks]), preview)


def _array_pixels(data: bytes) -> NDArray[Any]:
    pixels = read_npy(data, 4 * MAX_PIXELS)
    if pixels.ndim == 3 and pixels.shape[2] > 4 and pixels.shape[0] in (1, 3, 4):
        pixels = np.moveaxis(pixels, 0, 2)
    if pixels.ndim != 2 and not (pixels.ndim == 3 and pixels.shape[2] <= 4):
        raise InputError(f"An array of shape {pixels.shape} is not a grey or colour image.")
    check_limit(pixels.shape[0] * pixels.shape[1], MAX_PIXELS, "pixels")
    return pixels


def _picture_pixels(data: bytes, remarks: list[str]) -> NDArray[Any]:
    try:
        # Pillow warns of sizes that are refused here anyway, and of harmless damage to metadata.
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            check_limit(image.width * image.height, MAX_PIXELS, "pixels")
            if getattr(image, "is_animated", False):
                remarks.append("the first frame of several")
            if image.getexif().get(ExifTags.Base.Orientation, 1) in range(2, 9):
                remarks.append("turned upright")
            ImageOps.exif_transpose(image, in_place=True)
            # Pillow's conversion to 8 bits would clip these to white.
            if image.mode.startswith(("I", "F")):
                return np.asarray(image)
            if Image.getmodebase(image.mode) != "L":
                remarks.append("colour turned to grey")
            if image.has_transparency_data:
                return np.asarray(image.convert("RGBA").convert("LA"))
            return np.asarray(image.convert("L"))
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(f"The image is over the limit of {MAX_PIXELS:,} pixels.") from None
    except UnidentifiedImageError:
        raise InputError("The file is not a PNG, JPEG, WebP, TIFF, GIF, BMP or npy.") from None
    except Exception:  # Each decoder has errors of its own.
        raise InputError("The image is damaged or cut short.") from None


def _grey(pixels: NDArray[Any], remarks: list[str]) -> Floats:
    """Grey or colour channels, perhaps followed by opacity, as one level on a white ground."""
    levels = _levels(np.atleast_3d(pixels), remarks)
    channels = levels.shape[2]
    grey: Floats = levels[..., 0]
    if channels >= 3:
        remarks.append("colour turned to grey")
        grey = levels[..., :3] @ _LUMA
    if channels in (2, 4) and levels[..., -1].min() < 1:
        remarks.append("transparency shown as white")
        grey = 1 - levels[..., -1] * (1 - grey)
    return grey


def _levels(pixels: NDArray[Any], remarks: list[str]) -> Floats:
    """The pixels on a scale from 0 to 1."""
    black, white = float(pixels.min()), float(pixels.max())
    if not np.isfinite(white - black):
        raise InputError("The image has missing or infinite values.")
    if pixels.dtype.kind == "u" and pixels.itemsize <= 2:
        black, white = 0, np.iinfo(pixels.dtype).max
    elif black >= 0 and white <= 255:
        black, white = 0, (1 if white <= 1 else 255)
    else:
        remarks.append(f"values from {black:g} to {white:g} spread from black to white")
    # Single precision is ample for a picture that will be scaled down, and takes half the memory.
    is_photo = pixels.itemsize <= 2 and max(pixels.shape) > MAX_IMAGE_SIDE
    levels = pixels.astype(np.float32 if is_photo and pixels.dtype.kind != "f" else float)
    levels -= black
    levels /= (white - black) or 1
    return levels
