"""One visitor's WebSocket, over which the component asks for frames.

It sends `{"want": KEY}` for the frame that it needs now, `{"ahead": [KEY, …]}` for those that it
may need next, and `{"guess": TEXT}` to have a number read. A key is `PAGE/NAME?name=value&…`.
Each message replaces the last of its kind, whose work is dropped.
"""

import asyncio
import contextlib
import logging
import math
from collections.abc import Coroutine
from functools import partial
from typing import Any

import orjson
from starlette.websockets import WebSocket, WebSocketDisconnect

from core.errors import InputError
from lab.answers import answer, read_guess
from lab.catalogue import Catalogue
from lab.links import open_key

from .scheduler import Busy, Scheduler

MOST_MESSAGE_BYTES = 1_000_000
MOST_AHEAD = 128
COSTLY_SECONDS = 0.5

log = logging.getLogger(__name__)


class Visit:
    def __init__(self, socket: WebSocket, catalogue: Catalogue, scheduler: Scheduler) -> None:
        self._socket, self._catalogue, self._scheduler = socket, catalogue, scheduler
        self._tasks: dict[str, asyncio.Task[None]] = {}

    async def serve(self) -> None:
        await self._socket.accept()
        try:
            async for text in self._socket.iter_text():
                match orjson.loads(text) if len(text) <= MOST_MESSAGE_BYTES else None:
                    case {"want": str(key)}:
                        self._start("want", self._want(key))
                    case {"ahead": list(keys)}:
                        self._start("ahead", self._ahead([str(key) for key in keys[:MOST_AHEAD]]))
                    case {"guess": str(guess)}:
                        await self._send(read_guess(guess))
        except orjson.JSONDecodeError:
            await self._socket.close(1003, "Messages are JSON.")
        finally:
            for task in self._tasks.values():
                task.cancel()

    def _start(self, kind: str, work: Coroutine[Any, Any, None]) -> None:
        if kind in self._tasks:
            self._tasks[kind].cancel()
        self._tasks[kind] = asyncio.create_task(work)

    async def _want(self, key: str) -> None:
        async def report(share_done: float | None) -> None:
            await self._send({"key": key, "progress": share_done})

        try:
            reply = await self._scheduler.awaited(lambda: self._reply(key), report)
        except Busy:
            reply = {"key": key, "busy": True}
        except InputError as error:
            reply = {"key": key, "failure": str(error)}
        except Exception:
            log.exception("The frame for %s failed", key.partition("?")[0])
            reply = {
                "key": key,
                "failure": "This frame failed, through a fault of ours. Try other settings.",
            }
        await self._send(reply)

    async def _ahead(self, keys: list[str]) -> None:
        # Whatever goes wrong here is met again, and reported, if the frame is ever wanted.
        with contextlib.suppress(Exception):
            for key in keys:
                with contextlib.suppress(_Costly):
                    await self._send(
                        await self._scheduler.ahead(
                            partial(self._reply, key, COSTLY_SECONDS), seconds=2
                        )
                    )

    def _reply(self, key: str, most_seconds: float = math.inf) -> dict[str, Any]:
        experiment, settings = open_key(self._catalogue, key)
        if experiment.seconds(settings) > most_seconds:
            raise _Costly
        return {"key": key, **answer(experiment, settings)}

    async def _send(self, message: dict[str, Any]) -> None:
        # The visitor may have left since asking.
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            await self._socket.send_bytes(orjson.dumps(message))


class _Costly(Exception):
    """Not worth computing on the chance that it is wanted."""
