"""The installed product, away from the checkout."""

import json
import os
import subprocess
import sys
import urllib.request
import zipfile

from pages import CATALOGUE
from tests.app.test_routes import frame
from tests.serving import ROOT, Server


def test_the_wheel_serves_every_page_and_runs_from_elsewhere(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name.split("/")[0] for name in archive.namelist() if ".dist-info" not in name} == {
            "whp"
        }
        assert "whp/.streamlit/config.toml" in archive.namelist()
    site = tmp_path / "site"
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "-t", site, wheel]
    subprocess.run(install, check=True, capture_output=True)

    whp, environment = [sys.executable, str(site / "bin" / "whp")], {"PYTHONPATH": str(site)}
    elsewhere = {"cwd": tmp_path, "env": os.environ | environment}
    record = subprocess.check_output(
        [*whp, "run", "tail-bounds/tails", "--out", "t.py"], **elsewhere
    )
    again = subprocess.check_output([sys.executable, "t.py"], **elsewhere)
    assert json.loads(again) == json.loads(record)["readouts"]

    with Server(command=whp, environment=environment) as server:
        for page in CATALOGUE.pages:
            with urllib.request.urlopen(f"{server.address}/{page.slug}") as response:
                assert b"plotly.min.js" in response.read()
            assert frame(server, next(iter(page)).path)["frame"]["charts"]
