"""From a file's bytes to its text."""

import gzip
import io
import re
import unicodedata
import zlib
from itertools import islice

from charset_normalizer import CharsetMatch, from_bytes

from ..errors import InputError
from .limits import MAX_FILE_BYTES


def unpack(data: bytes) -> bytes:
    """The file's bytes, gunzipped if need be, and within the size limit."""
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_FILE_BYTES + 1)
        except OSError, EOFError, zlib.error:
            raise InputError("The gzip file is damaged or cut short.") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"The file is over the limit of {MAX_FILE_BYTES // 10**6} MB, unpacked.")
    return data


def decode(data: bytes) -> str:
    r"""The text of a file, perhaps gzipped, with "\n" for every line end.

    >>> decode("北京,上海\r\n".encode("gb18030"))
    '北京,上海\n'
    """
    # Data is not prose, so no amount of punctuation may count against an encoding.
    matches = from_bytes(
        unpack(data),
        cp_isolation=["utf_8", "utf_16", "gb18030"],
        threshold=float("inf"),
        preemptive_behaviour=False,
    )
    # The library's own ranking takes short accented or Cyrillic UTF-8 for Chinese.
    match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if match is None or "\0" in (text := str(match)) or _swallowed_letters(match):
        raise InputError("The file is not text in UTF-8, UTF-16 or GB18030; save it as UTF-8.")
    text = tidy(text.replace("\r\n", "\n").replace("\r", "\n"))
    # Text copied from a chat or a README keeps its code fence.
    return re.sub(r"(?m)^```\w* *$", "", text) if "```" in text else text


def _swallowed_letters(match: CharsetMatch) -> bool:
    """Windows-1252 can pass for GB18030, which reads the “ül” of “Müller” as one rare character."""
    if match.encoding != "gb18030":
        return False
    pairs = [pair[0] for pair in islice(re.finditer(rb"[\x81-\xfe].", match.raw), 1000)]
    return 2 * sum(pair[1:].isalpha() for pair in pairs) > len(pairs)


def tidy(text: str) -> str:
    """Accents and spaces in one spelling, so that names that look the same are the same."""
    return unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ")
