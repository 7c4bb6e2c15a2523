"""What every reader returns."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Reading[Content]:
    """A file's content, and what was understood of it."""

    content: Content
    # One sentence: "1,490 nodes, 19,025 directed edges; 65 repeats merged."
    summary: str
    # The first few rows as they were understood, headings first.
    preview: tuple[tuple[str, ...], ...] = ()
