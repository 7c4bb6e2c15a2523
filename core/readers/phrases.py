"""The pieces of summaries and refusals."""

from collections.abc import Iterable, Sequence

from ..errors import InputError

PREVIEW_ROWS = 5
PREVIEW_COLUMNS = 8


def counted(count: int, thing: str) -> str:
    """The count with its noun.

    >>> counted(1, "node"), counted(1490, "node")
    ('1 node', '1,490 nodes')
    """
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def quoted(text: str) -> str:
    """A user's text in quotation marks, on one line and cut short."""
    short = " ".join(text[:40].split())
    return f"“{short}{'…' if len(text) > 40 else ''}”"


def listed(names: Sequence[str], most: int = 6) -> str:
    """The first few names, quoted."""
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(quoted, names[:most])) + rest


def sentence(clauses: Iterable[str]) -> str:
    return "; ".join(clauses) + "."


def refusal(line: int, cause: str) -> InputError:
    return InputError(f"Line {line}: {cause}.")


def find_name(name: str, names: Sequence[str], thing: str) -> int:
    """Where the name that a user typed is, ignoring case unless case decides."""
    if name in names:
        return names.index(name)
    folded = [other.casefold() for other in names]
    if name.strip().casefold() not in folded:
        raise InputError(f"There is no {thing} {quoted(name)}; found: {listed(names) or 'none'}.")
    return folded.index(name.strip().casefold())
