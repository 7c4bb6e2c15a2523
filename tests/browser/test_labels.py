"""Where the labels of curves and dots end up on the screen."""

import pytest

# The cursor moves with the slider and the labels stay put, so it may pass behind them.
_CROSSED = """() => [...document.querySelectorAll(".js-plotly-plot")].flatMap((plot) => {
  const strokes = [...plot.querySelectorAll(".js-line, .yerror, .shapelayer path")]
    .filter(({ style }) => parseFloat(style.strokeWidth) > 1 && style.opacity !== "0.55");
  const dots = [...plot.querySelectorAll(".scatterlayer .trace")]
    .filter((trace) => !trace.__data__[0].trace.marker?.color?.map)
    .flatMap((trace) => [...trace.querySelectorAll(".point")]);
  const ink = [...strokes, ...dots].flatMap((path) =>
    Array.from({ length: Math.min(path.getTotalLength() / 3, 600) }, (_, step) =>
      DOMPoint.fromPoint(path.getPointAtLength(3 * step)).matrixTransform(path.getScreenCTM())));
  const names = plot.data.map(({ name }) => name).filter(Boolean);
  return [...plot.querySelectorAll(".textpoint")]
    .filter((label) => names.some((name) => label.textContent.startsWith(name)))
    .map((label) => {
      const { left, right, top, bottom, height } = label.getBoundingClientRect();
      const under = ({ x, y }) =>
        left < x && x < right && top + height / 5 < y && y < bottom - height / 5;
      return [label.textContent, ink.some(under)];
    });
})"""


@pytest.mark.parametrize(
    "link",
    [
        "tail-bounds?exp=tails",
        "dnf-counting?exp=cost",
        "jl?exp=one-vector",
        "communities?exp=spectrum",
    ],
)
def test_labels_on_a_crowded_chart_cover_no_curve_or_dot(visit, link):
    labels = visit(link).page.evaluate(_CROSSED)
    assert len(labels) >= 4
    assert [text for text, is_crossed in labels if is_crossed] == []
