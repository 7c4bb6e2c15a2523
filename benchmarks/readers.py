"""How fast the file readers are, as a Markdown table. On Linux: `python -m benchmarks.readers`."""

import io
import multiprocessing
import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import networkx as nx
import numpy as np
from PIL import Image

from core.readers.graph import read_graph
from core.readers.image import read_image
from core.readers.table import read_table

type Reader = Callable[[bytes], object]
REPEATS = 3


def edge_list(edges: int, prefix: str) -> bytes:
    """Random edges, ten to a node."""
    pairs = np.random.default_rng(0).integers(edges // 10, size=(edges, 2)).tolist()
    return "".join(f"{prefix}{u}\t{prefix}{v}\n" for u, v in pairs).encode()


def table(cells: int) -> bytes:
    file = io.BytesIO()
    values = np.random.default_rng(0).normal(size=(cells // 100, 100))
    header = ",".join(f"x{column}" for column in range(100))
    np.savetxt(file, values, fmt="%.4f", delimiter=",", header=header, comments="")
    return file.getvalue()


def photo() -> bytes:
    file = io.BytesIO()
    patches = np.random.default_rng(0).integers(256, size=(300, 400, 3), dtype=np.uint8)
    Image.fromarray(patches).resize((4000, 3000)).save(file, "JPEG", quality=90)
    return file.getvalue()


def read_with_networkx(data: bytes) -> object:
    return nx.read_edgelist(io.BytesIO(data))


def cases() -> Iterator[tuple[str, bytes, Reader]]:
    for nodes, prefix in (("numbered", ""), ("named", "user_")):
        for edges in (10**5, 10**6):
            yield f"{edges:,} edges, {nodes} nodes", edge_list(edges, prefix), read_graph
    for cells in (10**6, 10**7):
        yield f"CSV of {cells:,} cells", table(cells), read_table
    yield "12-megapixel JPEG", photo(), read_image


def memory(field: str) -> float:
    """Megabytes, as Linux counts them: unlike tracemalloc, it sees Arrow's and Pillow's too."""
    status = Path("/proc/self/status").read_text()
    return int(re.findall(rf"{field}:\s*(\d+) kB", status)[0]) * 1024 / 1e6


def measure(read: Reader, data: bytes) -> tuple[float, float]:
    """The best time in seconds, and the peak memory that the first reading adds."""
    read_table(b"1,2")  # Arrow imports more on first use, which is no cost of the file's.
    before, seconds, peaks = memory("VmRSS"), [], []
    for _ in range(REPEATS):
        start = time.perf_counter()
        read(data)
        seconds.append(time.perf_counter() - start)
        peaks.append(memory("VmHWM") - before)
    return min(seconds), peaks[0]


def measure_alone(read: Reader, data: bytes) -> tuple[float, float]:
    """In a new process, since a peak never goes down."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measure, read, data).result()


def main() -> None:
    print("| Input | File | Time | Peak memory | networkx | Its peak memory | Speed-up |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, data, read in cases():
        seconds, peak = measure_alone(read, data)
        theirs = ["", "", ""]
        if read is read_graph:
            their_seconds, their_peak = measure_alone(read_with_networkx, data)
            speed_up = their_seconds / seconds
            theirs = [f"{their_seconds:.3f} s", f"{their_peak:.0f} MB", f"{speed_up:.1f}×"]
        ours = [f"{len(data) / 1e6:.1f} MB", f"{seconds:.3f} s", f"{peak:.0f} MB"]
        print(f"| {' | '.join([name, *ours, *theirs])} |", flush=True)


if __name__ == "__main__":
    main()
