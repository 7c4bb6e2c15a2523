"""The files that the browser loads: the component's modules, its styles and Plotly."""

import importlib.util
import zlib
from pathlib import Path

_plotly = importlib.util.find_spec("plotly")
assert _plotly and _plotly.origin
PLOTLY = Path(_plotly.origin).with_name("package_data") / "plotly.min.js"

_STATIC = Path(__file__).with_name("static")
MODULES = {path.name: path for path in sorted(_STATIC.glob("*.js"))}
STYLES = {path.name: path for path in sorted(_STATIC.glob("*.css"))}
FILES = {**MODULES, **STYLES, PLOTLY.name: PLOTLY}

# Part of each file's address, so that browsers may keep it until it changes.
VERSION = f"{zlib.crc32(repr([path.stat().st_mtime for path in FILES.values()]).encode()):08x}"

SHELL_STYLE = Path(__file__).with_name("shell.css")
ICON = Path(__file__).with_name("icon.svg").read_text("utf-8")
