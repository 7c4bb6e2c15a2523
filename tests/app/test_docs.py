"""The manual's examples work, and its generated page is current."""

import importlib
import re
import shlex

import pytest

from lab.invocation import settle_strictly
from pages import CATALOGUE
from tests.experiments import test_exports, test_lessons, test_sweep
from tests.serving import ROOT
from tools.experiment_pages import manual_page

MANUAL = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}


def test_the_list_of_experiments_is_current():
    assert MANUAL[ROOT / "docs" / "experiments.md"] == manual_page(), "run `make pictures`"


def test_links_between_pages_lead_somewhere():
    for path, text in MANUAL.items():
        for target in re.findall(r"\]\((?!http)([^)#]+)", text):
            assert (path.parent / target).exists(), f"{path.name} links to {target}"


@pytest.mark.parametrize(
    "command", sorted({*re.findall(r"^whp run ([a-z].*)", "\n".join(MANUAL.values()), re.M)})
)
def test_commands_name_real_experiments_and_settings(command):
    path, *words = shlex.split(command, comments=True)
    experiment = CATALOGUE[path].load()
    settings = settle_strictly(experiment, [word for word in words if "=" in word], None, None)
    assert experiment.compute(settings).readouts


def test_the_guide_to_adding_an_experiment(tmp_path, monkeypatch, capsys):
    guide = MANUAL[ROOT / "docs" / "architecture.md"]
    folder = tmp_path / "tail_bounds"
    folder.mkdir()
    for language, ending in (("python", "py"), ("markdown", "md")):
        block = re.search(f"```{language}\n(.*?)```", guide, re.DOTALL)[1]
        (folder / f"fair_coins.{ending}").write_text(block, "utf-8")
    package = importlib.import_module("pages.tail_bounds")
    monkeypatch.setattr(package, "__path__", [*package.__path__, str(folder)])
    monkeypatch.setitem(vars(package.PAGE), "experiments", ["fair-coins", "tails"])

    experiment = CATALOGUE["tail-bounds/fair-coins"].load()
    for module in (test_sweep, test_lessons):
        for name, test in vars(module).items():
            if name.startswith("test_") and test.__code__.co_varnames[0] == "experiment":
                test(experiment)
    test_exports.test_the_script_reproduces_the_readouts(experiment, capsys, tmp_path, monkeypatch)
