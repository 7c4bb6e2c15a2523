"""Refuses requests that another site makes through a visitor's browser."""

from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed


class Guard:
    """Checks Host and Origin on every route: Streamlit checks only its own socket."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] != "lifespan" and (reason := _objection(Headers(scope=scope))):
            app = (
                PlainTextResponse(reason, 403) if scope["type"] == "http" else WebSocketClose(1008)
            )
        await app(scope, receive, send)


def _objection(headers: Headers) -> str:
    host, origin = headers.get("host"), headers.get("origin")
    if not is_host_allowed(host):
        return "This server does not answer to that name. Add it to server.allowedHosts."
    trusted = st.get_option("server.corsAllowedOrigins")
    if origin and urlsplit(origin).netloc != host and origin not in trusted:
        return "Requests from other sites are refused."
    return ""
