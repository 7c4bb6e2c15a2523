"""How much the readers take. Sizes count after decompression, and as a header declares them."""

from ..errors import InputError

MAX_FILE_BYTES = 100_000_000
MAX_EDGES = 5_000_000
MAX_NODES = 5_000_000
MAX_CELLS = 10_000_000
# Lines, or fields of any kind, in one text file: a graph's edge takes several.
MAX_FIELDS = 30_000_000
MAX_COLUMNS = 100_000
MAX_STATES = 2_000
MAX_PIXELS = 64_000_000
# A larger image is scaled down to this many pixels on its longer side.
MAX_IMAGE_SIDE = 1024


def check_limit(count: int, limit: int, things: str) -> None:
    """Refuses a file that has more than `limit` things."""
    if count > limit:
        raise InputError(f"The file has {count:,} {things}, and the limit is {limit:,}.")
