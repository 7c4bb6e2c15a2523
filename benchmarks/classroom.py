"""A class on one server: `python -m benchmarks.classroom [SECONDS [SCENARIO …]]`.

Each of 100 visitors keeps Streamlit's socket and ours open, and moves a slider every 5 s as the
browser does: it asks for the frames ahead, awaits one frame, and has the lesson drawn again. A few
visitors besides upload files, ask for costly frames, and vanish before they come.
"""

import asyncio
import contextlib
import itertools
import random
import sys
import time
import urllib.request
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from typing import Any
from urllib.parse import urlencode

import numpy as np
import orjson
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosedError

from pages import CATALOGUE
from tests.experiments.cases import presets, random_settings
from tests.samples import SAMPLES
from tests.serving import Server

from .report import print_table

VISITORS = 100
PAUSE_SECONDS = 5
COSTLY = "communities/networks", "mcmc-mixing/ising?side=256"

type Link = tuple[str, dict[str, str]]


class Records:
    def __init__(self) -> None:
        self.waits: defaultdict[str, list[float]] = defaultdict(list)
        self.events: Counter[str] = Counter()

    @contextlib.asynccontextmanager
    async def timing(self, what: str) -> AsyncIterator[None]:
        start = time.perf_counter()
        yield
        self.waits[what].append(1000 * (time.perf_counter() - start))


class Frames:
    """Our socket. Frames that come ahead are dropped, so every move waits for the server."""

    def __init__(self, socket: ClientConnection, records: Records) -> None:
        self.socket, self.records = socket, records
        self.wanted, self.replies = b"", asyncio.Queue[bytes]()
        self.listening = asyncio.create_task(self.listen())

    async def listen(self) -> None:
        # Leaving by an exception, as a cancelled visitor does, closes the socket with an error.
        with contextlib.suppress(ConnectionClosedError):
            async for message in self.socket:
                if isinstance(message, bytes) and message.startswith(self.wanted):
                    self.replies.put_nowait(message)

    async def send(self, **message: object) -> None:
        await self.socket.send(orjson.dumps(message), text=True)

    async def want(self, key: str) -> dict[str, Any]:
        self.wanted, self.replies = b'{"key":' + orjson.dumps(key), asyncio.Queue()
        await self.send(want=key)
        while True:
            reply: dict[str, Any] = orjson.loads(await self.replies.get())
            if reply.get("busy"):
                self.records.events["busy"] += 1
                await asyncio.sleep(1 + random.random())
                await self.send(want=key)
            elif "progress" in reply:
                self.records.events["busy"] += reply["progress"] is None
            else:
                self.records.events["errors"] += "failure" in reply
                return reply


class Lesson:
    """Streamlit's socket."""

    def __init__(self, socket: ClientConnection, slug: str, records: Records) -> None:
        self.socket, self.slug, self.records = socket, slug, records
        self.component = self.fragment = self.page = ""

    async def draw(self, key: str = "") -> None:
        message = BackMsg()
        rerun = message.rerun_script
        rerun.page_name, rerun.page_script_hash, rerun.fragment_id = (
            self.slug,
            self.page,
            self.fragment,
        )
        if key:
            shown = {"shown": {"key": key, "reveal": None, "presenting": False}}
            rerun.widget_states.widgets.add(id=self.component, json_value=orjson.dumps(shown))
        await self.socket.send(message.SerializeToString())
        blocks = 0
        async for data in self.socket:
            assert isinstance(data, bytes)
            reply = ForwardMsg.FromString(data)
            element = reply.delta.new_element
            self.page = reply.navigation.page_script_hash or self.page
            if element.bidi_component.id:
                self.component, self.fragment = element.bidi_component.id, reply.delta.fragment_id
            blocks += bool(element.markdown.body)
            self.records.events["errors"] += element.HasField("exception")
            if reply.WhichOneof("type") == "script_finished":
                break
        assert blocks or not key, "the lesson was not drawn"


def sockets(server: Server, path: str) -> connect:
    return connect(
        f"ws://localhost:{server.port}/{path}",
        proxy=None,
        max_size=None,
        open_timeout=120,
        compression=None,
    )


async def visit(server: Server, links: list[Link], records: Records, rng: random.Random) -> None:
    """Stays a minute with each of its links in turn."""
    await asyncio.sleep(rng.uniform(0, 2 * PAUSE_SECONDS))
    async with sockets(server, "_whp/frames") as ours:
        frames = Frames(ours, records)
        for path, given in itertools.cycle(links):
            async with sockets(server, "_stcore/stream") as theirs:
                lesson = Lesson(theirs, path.partition("/")[0], records)
                await lesson.draw()
                async with records.timing("opening"):
                    reply = await frames.want(f"{path}?{urlencode(given)}")
                for _ in range(12):
                    due = asyncio.create_task(asyncio.sleep(PAUSE_SECONDS * rng.uniform(0.8, 1.2)))
                    reply = await move_a_slider(path, reply, frames, lesson, rng)
                    await due


async def move_a_slider(
    path: str, reply: dict[str, Any], frames: Frames, lesson: Lesson, rng: random.Random
) -> dict[str, Any]:
    slider = rng.choice([each for each in reply["controls"][:4] if each["kind"] == "slider"])
    order = sorted(range(len(slider["stops"])), key=lambda index: abs(index - slider["at"]))
    keys = [
        f"{path}?{urlencode(reply['values'] | {slider['name']: slider['stops'][i]})}" for i in order
    ]
    await frames.send(ahead=keys[1:])
    key = rng.choice(keys[1:21] or keys)
    async with frames.records.timing("frame"):
        reply = await frames.want(key)
    async with frames.records.timing("lesson"):
        await lesson.draw(key)
    return reply


async def make_trouble(server: Server, records: Records, rng: random.Random) -> None:
    """Uploads a graph of 10⁵ edges or asks for a costly frame, and often leaves too soon."""
    edges = "".join(
        f"{rng.randrange(20_000)} {rng.randrange(20_000)}\n" for _ in range(10**5)
    ).encode()
    while True:
        await asyncio.sleep(rng.uniform(5, 15))
        key = f"{COSTLY[1]}&seed={rng.randrange(10**6)}"
        if rng.random() < 0.5:
            data = rng.choice([edges, SAMPLES["graph"]["large.txt"]])
            with await asyncio.to_thread(
                urllib.request.urlopen, f"{server.address}/_whp/upload", data
            ) as sent:
                key = f"{COSTLY[0]}?graph={sent.read().decode()}"
            records.events["uploads"] += 1
        async with sockets(server, "_whp/frames") as socket:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(Frames(socket, records).want(key), rng.choice([0.3, 30]))


def links_for(scenario: str, rng: random.Random) -> list[list[Link]]:
    if scenario == "together":
        return [[("tail-bounds/tails", {})]] * VISITORS
    choose = presets if scenario == "presets" else lambda each: random_settings(each, 10)
    links = [(each.path, given) for each in CATALOGUE for given in choose(each.load())]
    return [rng.sample(links, 20) for _ in range(VISITORS)]


async def teach(server: Server, scenario: str, seconds: float) -> tuple[object, ...]:
    records, rng, memory = Records(), random.Random(1), []
    process = psutil.Process(server.process.pid)
    async with asyncio.TaskGroup() as group:
        tasks = [
            group.create_task(visit(server, links, records, rng))
            for links in links_for(scenario, rng)
        ]
        tasks.append(group.create_task(make_trouble(server, records, rng)))
        for _ in range(60):
            await asyncio.sleep(seconds / 60)
            memory.append(
                sum(each.memory_full_info().pss for each in [process, *process.children(True)])
                / 1e6
            )
        for task in tasks:
            task.cancel()
    frames, lessons = records.waits["frame"], records.waits["lesson"]
    thirds = " / ".join(f"{max(third):,.0f}" for third in np.split(np.array(memory), 3))
    counts = records.events["busy"], records.events["errors"]
    return (
        scenario,
        len(frames),
        *np.percentile(frames, [50, 95]),
        f"{np.mean(np.array(frames) <= 500):.0%}",
        np.percentile(lessons, 95),
        *counts,
        thirds,
    )


def measure(scenario: str, seconds: float) -> tuple[object, ...]:
    with Server() as server:
        server.await_warm_up()
        return asyncio.run(teach(server, scenario, seconds))


def main() -> None:
    seconds = float(sys.argv[1]) if sys.argv[1:] else 90
    scenarios = sys.argv[2:] or ["together", "presets", "random"]
    headings = (
        "Class",
        "Frames",
        "Median, ms",
        "95%, ms",
        "Within 500 ms",
        "Lesson 95%, ms",
        "Told busy",
        "Errors",
        "Peak MB by thirds",
    )
    print_table(headings, (measure(scenario, seconds) for scenario in scenarios))


if __name__ == "__main__":
    main()
