"""Mounts the browser component, which owns the current values, and hears back from it."""

import functools
import secrets
from dataclasses import dataclass
from typing import Any

import orjson
import streamlit as st

from lab import uploads
from lab.catalogue import Catalogue, Page

from . import assets
from .outline import outline
from .server import base_path

# Inline code cannot import by a relative address, so this only fetches the real modules: all at
# once, rather than each after the one that imports it.
_LOADER = """
export default async function (component) {
  const data = JSON.parse(component.data);
  const address = (file) => `${location.origin}${data.assets}/${file}`;
  const [{ mount }] = await Promise.all(data.modules.map((file) => import(address(file))));
  return mount(component, data);
}
"""


@dataclass(frozen=True)
class Report:
    """What the component last showed, as of the release of a control."""

    key: str
    # How many steps of the reveal have been taken; None when everything shows.
    reveal: int | None
    presenting: bool


@functools.cache
def _component() -> Any:
    return st.components.v2.component("whp_live", js=_LOADER, isolate_styles=False)


def show(page: Page, catalogue: Catalogue) -> Report:
    data = {
        "base": base_path(),
        "assets": f"{base_path()}/_whp/{assets.VERSION}",
        "modules": sorted(assets.MODULES, key=lambda name: name != "mount.js"),
        "styles": list(assets.STYLES),
        # New after a restart, which tells the component to report again.
        "session": st.session_state.setdefault("session", secrets.token_hex(4)),
        "mostBytes": uploads.MOST_BYTES,
        "outlines": [outline(each.path, each.prose, catalogue) for each in page],
    }
    result = _component()(
        key=f"live-{page.slug}",
        # As one string: Streamlit would import pandas to look through a nested value.
        data=orjson.dumps(data).decode(),
        on_shown_change=lambda: None,
    )
    shown = result.shown or {}
    return Report(
        key=shown.get("key", ""),
        reveal=shown.get("reveal"),
        presenting=shown.get("presenting", False),
    )
