"""What the app adds to Streamlit's server: its routes, their guard, and a warm start."""

import asyncio
import contextlib
import os
import sys
from collections.abc import AsyncIterator
from functools import partial
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, HTMLResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.websockets import WebSocket

from core.errors import InputError
from lab import uploads
from lab.answers import answer
from lab.catalogue import Catalogue, Listing
from lab.exercises import Calculation
from lab.links import open_key

from . import assets
from .downloads import export, form_of
from .entry import entry_page
from .frames import Visit
from .guard import Guard
from .scheduler import Busy, Scheduler

UPLOADS_AT_ONCE = 4
UPLOAD_SECONDS = 300


def base_path() -> str:
    """Streamlit's `server.baseUrlPath`, which it does not apply to our routes."""
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def extensions(catalogue: Catalogue) -> dict[str, Any]:
    """Keyword arguments for `st.App`."""
    service = _Service(catalogue)
    routes = [
        WebSocketRoute("/frames", service.frames),
        Route("/upload", service.upload, methods=["POST"]),
        Route("/export/{file}", service.export, methods=["POST"]),
        Route("/{version}/{file}", _asset),
    ]
    deep_links = [Route(f"{base_path()}/{page.slug}", _entry) for page in catalogue.pages]
    return {
        "routes": [Mount(f"{base_path()}/_whp", routes=routes), *deep_links],
        "middleware": [Middleware(Guard)],
        "exception_handlers": {InputError: _refuse, Busy: _refuse, ClientDisconnect: _refuse},
        "lifespan": service.lifespan,
    }


class _Service:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._scheduler = Scheduler()
        self._receiving = asyncio.Semaphore(UPLOADS_AT_ONCE)

    async def frames(self, socket: WebSocket) -> None:
        await Visit(socket, self._catalogue, self._scheduler).serve()

    async def upload(self, request: Request) -> Response:
        async with self._receiving:
            data = await _body(request)
        return PlainTextResponse(uploads.store(request.query_params.get("name", "file"), data))

    async def export(self, request: Request) -> Response:
        form = form_of(request.path_params["file"])
        async with self._receiving:
            key = (await _body(request)).decode(errors="replace")
        text = await self._scheduler.awaited(lambda: export(form, *open_key(self._catalogue, key)))
        return Response(text, media_type="application/octet-stream")

    @contextlib.asynccontextmanager
    async def lifespan(self, _: object) -> AsyncIterator[None]:
        # A quick frame takes the GIL back after each NumPy call, and by default waits 5 ms for it.
        sys.setswitchinterval(0.001)
        warming = asyncio.create_task(self._warm_up())
        yield
        warming.cancel()

    async def _warm_up(self) -> None:
        """Imports and compiles in quiet moments, so that it never happens under a user's hand."""
        listings = [] if os.environ.get("WHP_WARM_UP") == "0" else list(self._catalogue)
        presets = [(each, preset.settings) for each in listings for preset in each.prose.presets]
        for work in [
            *(partial(_compute, each, {}) for each in listings),
            *(partial(_compute, each, given) for each, given in presets),
            *(partial(_work_exercises, each) for each in listings),
        ]:
            await self._scheduler.lull(2)
            # A fault is met again, and reported, when the frame is wanted.
            with contextlib.suppress(Exception):
                await asyncio.to_thread(work)


def _compute(listing: Listing, given: dict[str, str]) -> None:
    experiment = listing.load()
    answer(experiment, experiment.settle(given))


def _work_exercises(listing: Listing) -> None:
    """The numbers that a lesson opens with."""
    for exercise in listing.load().exercises.values():
        if isinstance(exercise, Calculation):
            _compute(listing, exercise.draw(1))


async def _body(request: Request) -> bytes:
    """The request's body, refused as soon as it is known to be too large."""
    uploads.check_size(int(request.headers.get("content-length", 0)))
    data = bytearray()
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            async for part in request.stream():
                data += part
                uploads.check_size(len(data))
    except TimeoutError:
        raise InputError(f"The file did not arrive within {UPLOAD_SECONDS} s.") from None
    return bytes(data)


async def _entry(_: Request) -> Response:
    return HTMLResponse(entry_page(base_path()), headers={"Cache-Control": "no-cache"})


async def _asset(request: Request) -> Response:
    path = assets.FILES.get(request.path_params["file"])
    if not path:
        return PlainTextResponse("No such file.", 404)
    # On a kept connection, small responses sent back to back stall for some 40 ms each.
    headers = {"Cache-Control": "max-age=31536000, immutable", "Connection": "close"}
    # Stated, since Windows may have .js registered as plain text.
    media_type = "text/css" if path.suffix == ".css" else "text/javascript"
    return FileResponse(path, headers=headers, media_type=media_type)


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, Busy):
        return PlainTextResponse("The server is busy. Try again in a moment.", 503)
    return PlainTextResponse(str(error), 400)
