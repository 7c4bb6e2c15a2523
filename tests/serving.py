"""A server of the app, and a browser, for tests and benchmarks."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parents[1]
WHP = (sys.executable, str(ROOT / "cli.py"))

_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Server:
    """Runs while it is entered, from a folder of its own."""

    def __init__(self, *options, command=WHP, base="", environment=None):
        self.port = free_port()
        self.address = f"http://localhost:{self.port}{base}"
        self._command = [*command, f"--server.port={self.port}", "--server.headless=true", *options]
        self._command += [f"--server.baseUrlPath={base}"] * bool(base)
        self._environment = os.environ | (environment or {})

    def __enter__(self):
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name) / "log"
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self._folder.cleanup()

    @property
    def log(self):
        return self._log.read_text()

    def start(self):
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                self._command, cwd=self._folder.name, env=self._environment, stdout=log, stderr=log
            )
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(OSError), _direct.open(f"{self.address}/_stcore/health"):
                return
            time.sleep(0.02)
        self.stop()
        raise RuntimeError(f"The server did not start:\n{self.log}")

    def await_warm_up(self):
        """Returns once the server has been idle for longer than it waits before warming up."""
        process = psutil.Process(self.process.pid)
        while process.cpu_percent(4) > 4:
            pass

    def stop(self):
        self.process.kill()
        self.process.wait()


def launch_browser(playwright):
    """A Chromium or Chrome on PATH, else Playwright's own; None if there is neither."""
    names = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
    found = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
    if not Path(found).exists():
        return None
    # Each window would spend a second of processor time on toolbars that nobody sees.
    unseen = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PreloadTopChromeWebUI"
    return playwright.chromium.launch(executable_path=found, args=[f"--disable-features={unseen}"])
