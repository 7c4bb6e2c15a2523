"""Puts the current numbers into prose.

`@name` stands for a parameter or a readout. `@name%`, `@name:2` and `@name:bound` choose its
style (see `formatting.show`). In `@t step(s)`, the "s" follows the number before it.
"""

import re
from collections.abc import Collection, Mapping
from typing import Any

from .formatting import as_tex, show

_PLACEHOLDER = re.compile(r"@([A-Za-z]\w*)(?::(\d|bound)|(%))?", re.ASCII)
_TOKEN = re.compile(rf"{_PLACEHOLDER.pattern}|\$\$?|(?<=[a-z]{{2}})\(s\)", re.ASCII)


def mentioned(template: str) -> list[str]:
    return [match[1] for match in _PLACEHOLDER.finditer(template)]


def is_complete(template: str, values: Mapping[str, Any]) -> bool:
    """Whether each value that it mentions exists here. If not, it is left unsaid."""
    return all(values[name] is not None for name in mentioned(template))


def escape_markdown(text: str) -> str:
    """Keeps a user's text from becoming a link, an image, an emoji or a formula."""
    # The word joiner is invisible, and breaks the patterns that are matched after unescaping.
    unlinked = re.sub(r"(?<=[:@])|(?<=www)(?=\.)", "\u2060", " ".join(text.split()))
    return re.sub(r"[\\`*_\[\]<>$#|~&!]", r"\\\g<0>", unlinked)


def fill(
    template: str,
    values: Mapping[str, Any],
    *,
    markdown: bool = False,
    hidden: Collection[str] = (),
) -> str:
    r"""The template with its numbers, and "?" for those that are `hidden`.

    >>> print(fill("@t step(s), so $p = @p$", {"t": 1, "p": 2e-9}, markdown=True))
    1 step, so $p = {2 \times 10^{-9}}$
    """
    in_formula, last = False, ""

    def replace(token: re.Match[str]) -> str:
        nonlocal in_formula, last
        if token[0].startswith("$"):
            in_formula = markdown and not in_formula
            return token[0]
        if token[0] == "(s)":
            return token[0] if in_formula else "" if last == "1" else "s"
        last = "?" if token[1] in hidden else show(values[token[1]], token[2] or token[3] or "")
        if in_formula:
            return f"{{{as_tex(last)}}}"
        return escape_markdown(last) if markdown else last

    return _TOKEN.sub(replace, template)
