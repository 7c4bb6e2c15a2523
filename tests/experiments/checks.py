"""What must be true of every frame."""

import re

import numpy as np
import orjson

from core.estimates import Estimate
from core.logspace import Exp, log
from core.report import as_json
from lab import marks, templates
from lab.drawing import draw
from lab.outcome import describe

# So high that an honest interval fails less than once in all the sweep's points together.
LEVEL = 1 - 1e-9


def check_frame(experiment, settings, frame):
    prose = experiment.prose
    assert set(frame.readouts) == set(prose.readouts), "the readouts differ from those in the .md"
    as_json(frame.readouts)  # It refuses NaN.
    assert frame.charts
    for chart in frame.charts:
        check_drawing(chart)
        for mark in chart.drawn:
            assert {mark.layer, mark.until} <= {None, *prose.layers}, "a layer is not in the .md"
            check_truth(mark)

    outcome = describe(experiment, settings, frame)
    assert outcome.verdict, "there is no verdict"
    instances = [each for theorem in prose.theorems for each in theorem.instances]
    said = [
        *map(str, outcome.verdict + outcome.notes),
        *(f"{each.label} {each.text} {each.interval}" for each in outcome.readouts),
        *(templates.fill(each, outcome.values, markdown=True) for each in instances),
        *(getattr(mark, "label", "") for chart in frame.charts for mark in chart.drawn),
    ]
    for text in said:
        assert not re.search(r"\b(nan|inf|None)\b|np\.|object at", text), text


def check_drawing(chart):
    for axis in (chart.x, chart.y):
        assert np.isfinite(axis.ends).all(), f"the axis “{axis.title}” has no finite range"
        assert axis.ends[0] != axis.ends[1], f"the axis “{axis.title}” has no length"
    drawn = draw(chart)
    orjson.dumps(drawn, option=orjson.OPT_SERIALIZE_NUMPY)
    assert any(_in_view(shape, drawn) for shape in drawn["shapes"]), "a chart is empty"
    for shape in drawn["shapes"]:
        assert len(shape["x"]) == len(shape["y"])
    dots = sum(len(shape["x"]) for shape in drawn["shapes"] if shape["type"] == "dots")
    assert dots <= 700, f"{dots} dots are too many to redraw during a drag: use `cloud`"


def _in_view(shape, drawn):
    def overlaps(name):
        places, (low, high) = shape[name][np.isfinite(shape[name])], sorted(drawn[name]["range"])
        slack = 1e-4 * (high - low)
        return len(places) and places.min() <= high + slack and places.max() >= low - slack

    return overlaps("x") and overlaps("y")


def check_truth(mark):
    if getattr(mark, "truth", None) is None:
        return
    if isinstance(mark, marks.Bound):
        low, high = (mark.truth, mark.y) if mark.side == "upper" else (mark.y, mark.truth)
        _assert_ordered(low, high, mark.holds, f"the bound “{mark.label}” is on the wrong side")
    elif isinstance(mark, marks.Simulated):
        assert isinstance(mark.estimate, Estimate)
        low, high = mark.estimate.interval(LEVEL)
        _assert_ordered(low, mark.truth, mark.holds, f"“{mark.label}” is above the truth")
        _assert_ordered(mark.truth, high, mark.holds, f"“{mark.label}” is below the truth")
    else:
        measured, truth = (_plain(each) for each in (mark.y, mark.truth))
        np.testing.assert_allclose(measured, truth, rtol=1e-6, atol=1e-9 * max(1, np.max(truth)))


def _assert_ordered(low, high, where, message):
    """low ≤ high up to rounding; in logarithms where either may be beyond a double."""
    if isinstance(low, Exp) or isinstance(high, Exp):
        low, high = (
            log(each if isinstance(each, Exp) else np.maximum(each, 0)) for each in (low, high)
        )
        slack = 1e-9 * np.maximum(1, np.abs(np.nan_to_num(high, neginf=0, posinf=0)))
    else:
        low, high = _plain(low), _plain(high)
        slack = 1e-12 + 1e-9 * np.abs(np.nan_to_num(high, neginf=0, posinf=0))
    low, high, slack, where = np.broadcast_arrays(low, high, slack, np.asarray(where, bool))
    wrong = where & ~(low <= high + slack)
    assert not wrong.any(), f"{message}: {low[wrong][:3]} > {high[wrong][:3]}"


def _plain(values):
    return np.asarray(values.value if isinstance(values, Exp) else values, float)
