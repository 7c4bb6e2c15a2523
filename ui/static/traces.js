/** Each kind of shape as Plotly takes it. */

import { blend } from "./look.js";
import { asText } from "./plane.js";

const DASHES = { solid: [], dashed: [3.4, 2.2], dotted: [1, 1.7] };
const SCATTER = { type: "scatter", hoverinfo: "skip" };

/** @param {Shape} shape @param {Look} look */
export function lineTrace(shape, look, opacity = 1) {
  const width = Math.max((shape.width ?? 2) * look.scale, look.leastWidth);
  const dash = DASHES[shape.style ?? "solid"]
    .map((part) => `${(part * width).toFixed(1)}px`)
    .join();
  const line = { color: look.colours[shape.colour], width, dash: dash || "solid" };
  const course = { shape: shape.steps ? "hv" : "linear" };
  const name = asText(shape.label ?? "");
  return {
    ...SCATTER,
    mode: "lines",
    name,
    x: shape.x,
    y: shape.y,
    opacity,
    line: { ...line, ...course },
  };
}

/** @param {Shape} shape @param {Look} look @param {number} scale */
export function dotsTrace(shape, look, scale, opacity = 1) {
  const { colours } = look;
  const colour = colours[shape.colour];
  const { size = 8, shades, names, low, high, y } = shape;
  const diameter = (/** @type {number} */ i) => scale * (Array.isArray(size) ? size[i] : size);
  const marker = {
    size: Array.isArray(size) ? size.map((_, i) => diameter(i)) : diameter(0),
    symbol: shape.shape,
    opacity: 1,
    color:
      shades?.map((shade) => blend(colours.paper, colour, shade)) ??
      shape.colours?.map((name) => colours[name]) ??
      colour,
    line: { color: shades ? colour : colours.paper, width: lineAround(shape, scale) },
  };
  const name = asText(shape.label ?? "");
  const dots = {
    ...SCATTER,
    mode: "markers",
    name,
    x: shape.x,
    y,
    opacity,
    marker,
    cliponaxis: false,
  };
  if (low && high) {
    const reach = (/** @type {Places} */ ends) =>
      ends.map((end, i) => Math.abs((end ?? 0) - (y[i] ?? 0)));
    const bars = { color: colour, width: 0, thickness: Math.max(1.5, look.leastWidth) };
    return {
      ...dots,
      error_y: { type: "data", array: reach(high), arrayminus: reach(low), ...bars },
    };
  }
  if (!names) return dots;
  const font = Math.max(look.font - 2, look.leastFont);
  const within = names.map(
    (text, i) => diameter(i) >= font * Math.max(1.1, 0.2 + 0.55 * text.length),
  );
  const pale = (/** @type {number} */ i) => (shades ? shades[i] < 0.55 : shape.colour === "faint");
  return {
    ...dots,
    mode: "markers+text",
    // A quick redraw cannot bring back text that was once empty.
    text: names.map((text) => asText(text) || " "),
    textposition: within.map((fits) => (fits ? "middle center" : "top center")),
    textfont: {
      size: font,
      color: within.map((fits, i) => colours[fits && !pale(i) ? "paper" : "ink"]),
    },
  };
}

/** @param {Shape} shape @param {number} scale */
function lineAround(shape, scale) {
  return shape.shades || String(shape.shape).endsWith("open") ? 1.5 * scale : 0;
}

/** One element however many pieces it has, where a trace would make one for each.
 * @param {Shape} shape @param {Look} look */
export function pathShape(shape, look, opacity = 1) {
  const steps = shape.x.map((x, i) => {
    if (x === null || shape.y[i] === null) return "";
    return `${shape.x[i - 1] == null || shape.y[i - 1] == null ? "M" : "L"}${x},${shape.y[i]}`;
  });
  const colour = look.colours[shape.colour];
  return {
    type: "path",
    path: steps.join("") || "M0,0",
    layer: "between",
    fillrule: "nonzero",
    fillcolor: shape.opacity ? colour : "rgba(0,0,0,0)",
    opacity: opacity * (shape.opacity ?? 1),
    line: { color: colour, width: (shape.width ?? 0) * look.scale },
  };
}

/** @param {Shape} shape */
export function image(shape) {
  const [[left, right], [bottom, top]] = /** @type {Span[]} */ ([shape.x, shape.y]);
  const box = { x: left, y: top, sizex: Math.abs(right - left), sizey: Math.abs(top - bottom) };
  return { source: shape.source, xref: "x", yref: "y", sizing: "stretch", layer: "below", ...box };
}

/** @typedef {{place: [number, number], text: string, colour: string, raised?: boolean}} Word */

/** @param {Word[]} words @param {Look} look */
export function wordsTrace(words, look) {
  const halo = ["1px 1px", "-1px 1px", "1px -1px", "-1px -1px"].map(
    (at) => `${at} 2px ${look.colours.paper}`,
  );
  return {
    ...SCATTER,
    mode: "text",
    x: words.map(({ place }) => place[0]),
    y: words.map(({ place }) => place[1]),
    text: words.map(({ text }) => asText(text)),
    textposition: words.map(({ raised }) => (raised ? "top center" : "middle center")),
    textfont: {
      size: look.font,
      weight: 600,
      color: words.map(({ colour }) => look.colours[colour]),
      shadow: halo.join(),
    },
    cliponaxis: false,
  };
}
