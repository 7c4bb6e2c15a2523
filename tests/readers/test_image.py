import gzip

import numpy as np
import pytest
from PIL import ExifTags, Image

from core.errors import InputError
from core.readers.image import read_image
from tests.readers.samples import as_npy, as_picture

GREY = np.add.outer(9 * np.arange(16), 5 * np.arange(24)).astype(np.uint8)
DEEP = GREY.astype(np.uint16) * 257
COLOUR = np.dstack([GREY] * 3)
FILES = {
    **{f"png {mode}": as_picture(GREY, mode=mode) for mode in ("L", "LA", "P", "RGB", "RGBA")},
    **{f"tiff {mode}": as_picture(GREY, "TIFF", mode) for mode in ("L", "RGB", "CMYK", "F")},
    "png, 16 bits": as_picture(DEEP),
    "tiff, 16 bits": as_picture(DEEP, "TIFF"),
    "tiff, 16 bits, big-endian": as_picture(DEEP.astype(">u2"), "TIFF"),
    "webp": as_picture(GREY, "WEBP", lossless=True),
    "gif": as_picture(GREY, "GIF"),
    "bmp": as_picture(GREY, "BMP"),
    "gzip": gzip.compress(as_picture(GREY)),
    "npy": as_npy(GREY),
    "npy, 16 bits": as_npy(DEEP),
    "npy, 64 bits": as_npy(GREY.astype(int)),
    "npy, up to 1": as_npy(GREY / 255),
    "npy, colour": as_npy(COLOUR),
    "npy, channels first": as_npy(np.moveaxis(COLOUR, 2, 0)),
}


@pytest.mark.parametrize("way", FILES)
def test_saved_again(way):
    np.testing.assert_allclose(read_image(FILES[way]).content, GREY / 255, atol=1e-6)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP"])
@pytest.mark.parametrize(("orientation", "turns"), [(1, 0), (3, 2), (6, 1), (8, 3)])
def test_turned_upright(kind, orientation, turns):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    options = {"JPEG": {"quality": 100}, "WEBP": {"lossless": True}}.get(kind, {})
    reading = read_image(as_picture(np.rot90(GREY, turns), kind, exif=exif, **options))
    np.testing.assert_allclose(255 * reading.content, GREY, atol=2)
    assert ("turned upright" in reading.summary) == bool(turns)


def test_sixteen_bits_keep_their_depth():
    pixels = np.array([[0, 256], [30001, 65535]], np.uint16)
    np.testing.assert_allclose(65535 * read_image(as_picture(pixels)).content, pixels)


@pytest.mark.parametrize("save", [as_picture, as_npy])
def test_colour_and_transparency(save):
    red_clear_and_faint = np.array([[[255, 0, 0, 255], [0, 0, 0, 0], [0, 0, 0, 51]]], np.uint8)
    reading = read_image(save(red_clear_and_faint))
    np.testing.assert_allclose(reading.content, [[0.299, 1, 0.8]], atol=1 / 255)
    assert reading.summary == "3 × 1 pixels; colour turned to grey; transparency shown as white."


def test_a_photo_is_scaled_down():
    large = np.kron(np.array([[0, 255]], np.uint8), np.ones((1500, 1000), np.uint8))
    reading = read_image(as_picture(large, "JPEG"))
    assert reading.summary == "1,024 × 768 pixels; scaled down from 2,000 × 1,500."
    assert reading.content[400, [100, 900]] == pytest.approx([0, 1], abs=0.01)


def test_other_ranges_are_spread():
    reading = read_image(as_npy(np.array([[-2.0, 0, 6]])))
    assert reading.content.tolist() == [[0, 0.25, 1]]
    assert "values from -2 to 6" in reading.summary


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not a PNG"),
        (as_picture(GREY)[:50], "cut short"),
        (as_npy(GREY)[:-1], "cut short"),
        (as_npy(np.ones(5)), "shape"),
        (as_npy(np.array([[np.nan, 1]])), "missing"),
    ],
    ids=["empty", "short png", "short npy", "vector", "nan"],
)
def test_refusals(data, message):
    with pytest.raises(InputError, match=message):
        read_image(data)


def test_the_preview_numbers_its_columns_from_one():
    headings, first, *_ = read_image(as_picture(GREY)).preview
    assert (headings[:2], first[:2]) == (("1", "2"), ("0.000", "0.020"))
