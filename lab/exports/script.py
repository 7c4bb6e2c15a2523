"""A short Python script that computes a frame's numbers again.

An experiment's function computes first, down to `readouts = …`, and only then draws. That first
part calls nothing but `core`, so with its values set above it, it is the script.
"""

import ast
import re
import textwrap

from .. import uploads
from ..data import Data
from ..declaration import Experiment
from ..rules import needs
from ..settings import Settings
from .record import command

_ALWAYS_IMPORTED = "from whp.core.report import as_json"


def as_script(experiment: Experiment, settings: Settings) -> str:
    source = experiment.source.read_text("utf-8")
    lines, module = source.splitlines(), ast.parse(source)
    function = next(node for node in module.body if experiment.function.__name__ in _defined(node))
    assert isinstance(function, ast.FunctionDef)
    end = next(index for index, node in enumerate(function.body) if "readouts" in _defined(node))
    body = function.body[bool(ast.get_docstring(function)) : end + 1]
    computation = textwrap.dedent(_text(lines, body[0], body[-1]))

    used = _names(*body)
    helpers: list[ast.stmt] = []
    candidates = [node for node in module.body if node is not function]
    while found := [node for node in candidates if _defined(node) & used and node not in helpers]:
        helpers += found
        used |= _names(*found)

    imports = [line for node in module.body if (line := _import(node, used))]
    assignments, more_imports = _assignments(experiment, settings, _names(*body))
    # A file's name may hold a line break, which would end a comment.
    recorded = re.sub(r"\s", " ", command(experiment, settings))
    parts = [
        f"# {experiment.prose.question}\n# The same as: {recorded}",
        "\n".join([*more_imports, *imports, _ALWAYS_IMPORTED]),
        *(_text(lines, node, node) for node in module.body if node in helpers),
        "\n".join(assignments),
        computation,
        "print(as_json(readouts))",
    ]
    return "\n\n".join(parts) + "\n"


def _assignments(
    experiment: Experiment, settings: Settings, used: set[str]
) -> tuple[list[str], list[str]]:
    assignments, imports = [], []
    for parameter in experiment.parameters:
        name = parameter.name
        if name not in used & needs(experiment.function):
            continue
        value = settings.values[name]
        if isinstance(parameter, Data) and not isinstance(value, str):
            kind = parameter.reader.kind
            imports += [
                "from pathlib import Path",
                f"from whp.core.readers.{kind} import read_{kind}",
            ]
            options = parameter.reader.arguments(settings.values).items()
            arguments = [_literal(uploads.fetch(settings.text[name]))]
            arguments += [f"{option}={_literal(each)}" for option, each in options]
            assignments.append("# This needs your file, in the folder from which you run it.")
            assignments.append(f"{name} = read_{kind}({', '.join(arguments)}).content")
        else:
            assignments.append(f"{name} = {value!r}")
    return assignments, imports


def _literal(value: object) -> str:
    return (
        f"Path({value.name!r}).read_bytes()" if isinstance(value, uploads.Upload) else repr(value)
    )


def _import(node: ast.stmt, used: set[str]) -> str:
    """The part of an import that the script uses, under the library's public name."""
    if not isinstance(node, ast.Import | ast.ImportFrom):
        return ""
    node.names = [alias for alias in node.names if (alias.asname or alias.name) in used]
    return re.sub(r"^from core\b", "from whp.core", ast.unparse(node)) if node.names else ""


def _defined(node: ast.stmt) -> set[str]:
    match node:
        case ast.FunctionDef() | ast.ClassDef():
            return {node.name}
        case ast.TypeAlias():
            return _names(node.name)
        case ast.Assign():
            return _names(*node.targets)
        case ast.AnnAssign():
            return _names(node.target)
    return set()


def _names(*nodes: ast.AST) -> set[str]:
    return {each.id for node in nodes for each in ast.walk(node) if isinstance(each, ast.Name)}


def _text(lines: list[str], first: ast.stmt, last: ast.stmt) -> str:
    """The source from `first` to `last`, with the decorators and comments that lead into it."""
    start = min(node.lineno for node in (first, *getattr(first, "decorator_list", ()))) - 1
    while lines[start - 1].lstrip().startswith("#"):
        start -= 1
    return "\n".join(lines[start : last.end_lineno])
