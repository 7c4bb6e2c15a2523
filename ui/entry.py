"""The HTML with which every page starts: Streamlit's own, told where its server is."""

from pathlib import Path

import orjson
from streamlit.file_util import get_static_dir

from . import assets


def entry_page(base: str) -> str:
    """Left to itself, Streamlit probes for its server under a deep link, and logs the misses."""
    address = f"location.origin + {orjson.dumps(base or '/').decode()}"
    additions = (
        f"<script>window.__streamlit = {{ BACKEND_BASE_URL: {address} }};</script>"
        f'<link rel="preload" as="script" href="{base}/_whp/{assets.VERSION}/{assets.PLOTLY.name}">'
    )
    html = (Path(get_static_dir()) / "index.html").read_text("utf-8")
    return html.replace("<head>", f"<head>{additions}", 1)
