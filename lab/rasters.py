"""Pictures as the browser receives them, and big clouds of points as pictures."""

import base64
import io

import numpy as np
lazy from PIL import Image

from core.arrays import Floats, Ints

from .charts import Axis
from .marks import GROUP_COLOURS, Picture

# Midway between the light and the dark theme's colours, since a raster serves both.
_RGB = {
    "ink": "5b6675", "blue": "1f7fc2", "red": "dd6218", "green": "12a07a", "purple": "c06ba3",
    "orange": "e69f00", "sky": "56b4e9", "brown": "96704a", "grey": "8b939e", "faint": "c3c9d1",
    "white": "ffffff", "black": "14181f",
}  # fmt: skip
_LEAST_SIDE = 256


def data_uri(picture: Picture) -> str:
    pixels = np.asarray(picture.pixels)
    if picture.palette is None:
        image = Image.fromarray((np.clip(pixels, 0, 1) * 255 + 0.5).astype(np.uint8))
    else:
        image = Image.fromarray(pixels.astype(np.uint8))
        colours = [_RGB[name] + "ff" if name else "00000000" for name in picture.palette]
        image.putpalette(bytes.fromhex("".join(colours)), "RGBA")
    # Small rasters are enlarged here, or a viewer would blur their cells together.
    if (zoom := _LEAST_SIDE // max(image.size)) > 1:
        image = image.resize((image.width * zoom, image.height * zoom), Image.Resampling.NEAREST)
    file, form = io.BytesIO(), "jpeg" if picture.photo else "png"
    image.save(file, form, quality=90, compress_level=1)
    return f"data:image/{form};base64,{base64.b64encode(file.getvalue()).decode()}"


def cloud(
    x: Axis, y: Axis, points: Floats, *, groups: Ints | None = None, layer: str | None = None
) -> Picture:
    """Rows (x, y) as one picture, for more points than `Points` can redraw quickly (some 400)."""
    side = 400
    cells = []
    for axis, values in zip((x, y), points.T, strict=True):
        low, high = axis.ends
        cells.append(np.floor((axis.place(values) - low) / (high - low) * side))
    inside = np.all([(cell >= 0) & (cell < side) for cell in cells], axis=0)
    columns, rows = (cell[inside].astype(int) for cell in cells)
    colours = 1 if groups is None else 1 + groups[inside] % len(GROUP_COLOURS)
    padded = np.zeros((side + 2, side + 2), np.uint8)
    for down, right in np.ndindex(3, 3):
        padded[rows + down, columns + right] = colours
    return Picture(padded[-2:0:-1, 1:-1], palette=(None, *GROUP_COLOURS), layer=layer)
