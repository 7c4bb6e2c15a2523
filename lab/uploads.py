"""Visitors' files: in memory only, under random tokens, for a limited time."""

import secrets
import threading
from dataclasses import dataclass

from cachetools import TTLCache

from core.errors import InputError
from core.readers.limits import MAX_FILE_BYTES

MOST_BYTES = MAX_FILE_BYTES
BUDGET_BYTES = 400 * 2**20
KEEP_SECONDS = 2 * 3600


@dataclass(frozen=True, eq=False)
class Upload:
    name: str
    data: bytes


_files: TTLCache[str, Upload] = TTLCache(
    BUDGET_BYTES, KEEP_SECONDS, getsizeof=lambda upload: len(upload.data) + 4096
)
_lock = threading.Lock()


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"The file is larger than the limit of {MAX_FILE_BYTES // 10**6} MB.")


def store(name: str, data: bytes) -> str:
    """Keeps the file, and returns the value that selects it: `upload:TOKEN`."""
    check_size(len(data))
    token = f"upload:{secrets.token_urlsafe(18)}"
    with _lock:
        _files[token] = Upload(name[:200], data)
    return token


def fetch(token: str) -> Upload:
    with _lock:
        if token not in _files:
            raise InputError(
                "These settings use an uploaded file that is not here: upload it again."
            )
        # Storing it again restarts its clock.
        _files[token] = upload = _files[token]
    return upload


def is_upload(text: str) -> bool:
    return text.partition(":")[0] == "upload"


def without_token(text: str) -> str:
    return "upload" if is_upload(text) else text
