"""One HTML file in which an experiment's main slider works with no server and no network."""

import base64
import html
from typing import Any

import orjson

from lab.declaration import Experiment
from lab.exports.record import command
from lab.exports.reel import record_reel
from lab.settings import Settings

from . import assets
from .outline import outline

MOST_BYTES = 14_500_000

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{title} · With High Probability</title>
<style>{styles}</style>
<script>{plotly}</script>
<script type="importmap">{modules}</script>
<script type="application/json" id="reel">{reel}</script>
<body class="whp-standalone whp-present"><main></main>
<script type="module">import {{ start }} from "whp/standalone.js"; start();</script>
"""


def as_html(experiment: Experiment, settings: Settings) -> str:
    parts = {
        "title": html.escape(experiment.prose.title),
        "styles": "".join(path.read_text("utf-8") for path in assets.STYLES.values()),
        "plotly": assets.PLOTLY.read_text("utf-8"),
        "modules": _script_data({"imports": _module_addresses()}),
    }
    room = MOST_BYTES - sum(len(part.encode()) for part in parts.values())
    reel = record_reel(experiment, settings, room) | {
        "outline": outline(experiment.path, experiment.prose),
        "command": command(experiment, settings),
    }
    return _PAGE.format(**parts, reel=_script_data(reel))


def _module_addresses() -> dict[str, str]:
    """Each module as a data URL. Those have no folder, so they import one another by name."""
    addresses = {}
    for name, path in assets.MODULES.items():
        source = path.read_bytes().replace(b'from "./', b'from "whp/')
        addresses[f"whp/{name}"] = (
            f"data:text/javascript;base64,{base64.b64encode(source).decode()}"
        )
    return addresses


def _script_data(value: Any) -> str:
    """JSON in which no user's text can close the element that holds it."""
    return orjson.dumps(value).decode().replace("<", "\\u003c")
