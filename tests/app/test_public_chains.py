"""`whp run mcmc-mixing/…` says why a mixing time or a distance is not given."""

import json

import pytest

import cli


@pytest.fixture
def run(tmp_path, capsys):
    def record(name, text, *settings):
        path = tmp_path / "data.csv"
        path.write_text(text)
        cli.run([f"mcmc-mixing/{name}", *settings, "--data", str(path)])
        return json.loads(capsys.readouterr().out)

    return record


def test_too_many_starts_for_the_running_average(run):
    star = "source,target\n" + "".join(f"0,{leaf}\n" for leaf in range(1, 1001))
    found = run("convergence", star)
    assert found["readouts"]["mixing_time"] == 2
    assert found["readouts"]["average_mixing_time"] is None
    assert "too many starts to time its running average" in found["verdict"]


def test_a_bridge_too_weak_to_wait_for(run):
    found = run("convergence", "source,target,weight\na,b,1\nb,c,1e-80\nc,d,1\n", "weights=use")
    assert found["readouts"]["mixing_time"] is None
    assert "over 10⁶⁰ steps" in found["verdict"]


def test_a_chain_with_two_traps(run):
    found = run("chain", "1,0,0\n0.2,0.5,0.3\n0,0,1\n", "start=1")
    assert found["readouts"]["first_share"] == pytest.approx(0.4)
    assert "never forgets its start" in found["verdict"]


@pytest.mark.parametrize("name", ["convergence", "colouring"])
def test_rounding_is_not_reported_as_a_distance(name, capsys):
    cli.run([f"mcmc-mixing/{name}", "t=1000", "graph=clique", "n=4"])
    found = json.loads(capsys.readouterr().out)
    assert found["readouts"]["distance"] == 0
    assert "within 10⁻¹⁰" in found["verdict"]
