"""Every experiment can be taken away."""

import csv
import io
import json
import shlex

import pytest

from lab import uploads
from lab.exports.record import as_record, command
from lab.exports.script import as_script
from lab.exports.table import as_csv
from lab.invocation import settle_strictly
from tests.experiments.cases import presets, uploaded


def test_the_script_reproduces_the_readouts(experiment, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = list(uploaded(experiment))[:1]
    for upload in (uploads.fetch(token) for given in files for token in given.values()):
        (tmp_path / upload.name).write_bytes(upload.data)
    for given in [presets(experiment)[-1] | {"seed": "7"}, *files]:
        settings = experiment.settle(given)
        script = as_script(experiment, settings)
        assert " lab " not in script
        assert "from ." not in script
        exec(compile(script, "script.py", "exec"), {"__name__": "__main__"})
        printed = json.loads(capsys.readouterr().out)
        assert printed == json.loads(as_record(experiment, settings))["readouts"]


def test_the_table_records_a_command_that_gives_the_same_settings(experiment):
    settings = experiment.settle(presets(experiment)[-1])
    rows = list(csv.DictReader(io.StringIO(as_csv(experiment, settings).lstrip("\ufeff"))))
    assert any(row["x"] and row["y"] for row in rows)
    assert {row["settings"] for row in rows} == {command(experiment, settings)}
    words = shlex.split(rows[0]["settings"])[3:]
    assert settle_strictly(experiment, words, None, None).text == settings.text


def test_no_cell_of_the_table_is_a_formula(experiment):
    for given in list(uploaded(experiment))[:1] or [{}]:
        for row in csv.reader(io.StringIO(as_csv(experiment, experiment.settle(given)))):
            if any(cell.startswith(("=", "@")) for cell in row):
                pytest.fail(f"A spreadsheet would run {row}")
