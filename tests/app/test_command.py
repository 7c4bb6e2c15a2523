"""The `whp` command."""

import json
import re
import subprocess
import sys

import pytest

import cli
from lab.exports import reel
from pages import CATALOGUE
from tests.samples import SAMPLES
from tests.serving import ROOT
from ui import standalone


@pytest.fixture
def whp(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["whp", *words])
        cli.main()
        return capsys.readouterr().out

    return run


def test_list_names_every_experiment(whp):
    assert [line.split()[0] for line in whp("list").splitlines()] == [e.path for e in CATALOGUE]


def test_run_prints_values_beyond_a_double_as_decimal_strings(whp):
    record = json.loads(whp("run", "tail-bounds/tails", "n=3000", "a=2900"))
    assert record["parameters"].items() >= {"n": 3000, "p": 0.5, "seed": 1}.items()
    assert re.fullmatch(r"8\.76\d+e-715", record["readouts"]["exact"])
    assert record["notes"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("fly", "not a command"),
        ("run", "required"),
        ("run no/such", "no experiment"),
        ("run tail-bounds/tails n", "name=value"),
        ("run tail-bounds/tails m=3", "no such setting"),
        ("run tail-bounds/tails p=2", "not between"),
        ("run tail-bounds/tails n=10 a=11", "out of range"),
        ("run tail-bounds/tails --data x", "takes no --data"),
        ("run tail-bounds/tails --out x.pdf", "should end in"),
        ("run tail-bounds/tails --out no/x.csv", "No such file"),
        ("run svd-pagerank/low-rank --data missing.png", "No such file"),
        ("run svd-pagerank/low-rank --data .", "directory"),
    ],
)
def test_bad_input_is_one_line_and_status_2(whp, capsys, words, cause):
    with pytest.raises(SystemExit, match="2"):
        whp(*words.split())
    output, error = capsys.readouterr()
    assert (output, error.count("\n")) == ("", 1)
    assert cause in error


def test_data_is_read_with_its_options_and_never_overwritten(whp, tmp_path):
    file = tmp_path / "counts.csv"
    file.write_text("9,1\n3,7\n")
    record = json.loads(whp("run", "mcmc-mixing/chain", "sums=counts", "--data", "counts.csv"))
    assert record["readouts"]["stationary"] == pytest.approx([0.75, 0.25])
    assert "counts.csv" in record["notes"][0]
    with pytest.raises(SystemExit):
        whp(
            "run", "mcmc-mixing/chain", "sums=counts", "--data", "counts.csv", "--out", "counts.csv"
        )
    assert file.read_text() == "9,1\n3,7\n"


def test_an_exported_script_runs_by_itself(whp, tmp_path):
    (tmp_path / "it's.csv").write_bytes(SAMPLES["transitions"]["weather.csv"])
    printed = whp("run", "mcmc-mixing/chain", "--data", "it's.csv", "--out", "again.py")
    again = subprocess.check_output([sys.executable, "again.py"], env={"PYTHONPATH": str(ROOT)})
    assert json.loads(again) == json.loads(printed)["readouts"]


def test_an_exported_page_is_thinned_to_fit_and_says_so(whp, tmp_path, monkeypatch):
    monkeypatch.setattr(standalone, "MOST_BYTES", 7_000_000)
    whp("run", "svd-pagerank/low-rank", "--out", "page.html")
    page = (tmp_path / "page.html").read_text("utf-8")
    assert 6e6 < len(page.encode()) < 7e6
    assert re.search(r"Thinned to \d+ of \d+ stops: to stay under", page)


def test_users_text_cannot_close_an_element_of_the_exported_page(whp, tmp_path, monkeypatch):
    monkeypatch.setattr(reel, "MOST_SECONDS", 0)
    (tmp_path / "P.csv").write_text(",</script>,b\n</script>,0.5,0.5\nb,1,0\n")
    whp("run", "mcmc-mixing/chain", "--data", "P.csv", "--out", "page.html")
    data = re.search('id="reel">(.*?)</script>', (tmp_path / "page.html").read_text("utf-8"))[1]
    assert "</script>" in json.dumps(json.loads(data))
