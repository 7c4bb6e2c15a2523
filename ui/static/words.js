/** The text within a chart: what is written at fixed places, and the labels of its shapes. */

import { boxAround, placeLabels, trace } from "./labels.js";
import { textWidth } from "./look.js";

/** @typedef {import("./plane.js").Plane} Plane */

/** Where dots differ, labels show their shapes, so that colour is never the only cue. @type {Values} */
const GLYPHS = {
  circle: "●",
  diamond: "◆",
  square: "■",
  "triangle-up": "▲",
  x: "✖",
  star: "★",
  "circle-open": "○",
  "triangle-down-open": "▽",
};

/** @param {Plane} plane @param {Shape[]} shapes @param {Map<number, number>} choices */
export function wordsOn(plane, shapes, choices) {
  const { look, width, height } = plane;
  const lineHeight = 1.1 * look.font;
  const widthOf = (/** @type {string} */ text) =>
    text ? textWidth(text, look.font, look, 600) : 0;
  /** @type {import("./traces.js").Word[]} */
  const words = shapes
    .filter(({ type, label }) => type === "text" && label)
    .map(({ x, y, label = "", colour }) => ({
      place: [x[0] ?? 0, y[0] ?? 0],
      text: label,
      colour,
    }));
  /** @type {Shape} */
  const leaders = { type: "path", x: [], y: [], colour: "ink", width: 1, labelAt: 0 };
  const inked = shapes.filter(({ type }) => type !== "text" && type !== "image");
  if (!inked.some(({ label }) => label)) return { words, leaders };

  const dots = inked.filter(
    ({ type, label, y }) => type === "dots" && label && y.some((at) => at !== null),
  );
  const kinds = new Set(dots.map(({ shape }) => String(shape)));
  const labelOf = (/** @type {Shape} */ { label = "", shape }) =>
    label && kinds.size > 1 && typeof shape === "string" ? `${label} (${GLYPHS[shape]})` : label;
  const items = inked.map((shape, index) => ({
    pixels: trace(plane.pixels(shape.x, shape.y), shape.type !== "dots", width, height),
    width: widthOf(labelOf(shape)),
    at: shape.labelAt,
    gap: (shape.type === "dots" ? 5 + (Number(shape.size) || 8) / 2 : 6) * look.scale,
    last: choices.get(index),
  }));
  const obstacles = inked.map((shape) => ({
    pixels: spread(shape, plane),
    width: 0,
    at: 0,
    gap: 0,
  }));
  const taken = words.map(({ place, text }) =>
    boxAround(...plane.pixel(...place), widthOf(text), lineHeight),
  );
  placeLabels([...items, ...obstacles], width, height, lineHeight, taken).forEach((spot, index) => {
    if (!spot) return;
    choices.set(index, spot.choice);
    const colour = inked[index].colour.replace("faint", "grey");
    // Plotly hides text whose anchor lies outside the axes.
    const place = plane.place(spot.x, Math.max(spot.y, 0.01));
    words.push({ place, text: labelOf(inked[index]), colour, raised: spot.y < 0 });
    const ends = spot.leader.map((pixel) => plane.place(...pixel));
    leaders.x.push(...ends.map(([x]) => x), null);
    leaders.y.push(...ends.map(([, y]) => y), null);
  });
  return { words, leaders };
}

/** The pixels that dots cover beyond their centres: their intervals, and their width.
 * @param {Shape} shape @param {Plane} plane */
function spread({ type, x, y, low, high, size = 8 }, plane) {
  if (type !== "dots") return [];
  const [bottoms, tops] = [plane.pixels(x, low ?? y), plane.pixels(x, high ?? y)];
  /** @type {([number, number] | null)[]} */
  const strokes = plane.pixels(x, y).flatMap((centre, i) => {
    if (!centre) return [];
    const [across, down] = centre;
    const radius = (plane.look.scale * (Array.isArray(size) ? size[i] : size)) / 2;
    /** @type {([number, number] | null)[]} */
    const upright = [bottoms[i], [across, down + radius], [across, down - radius], tops[i]];
    return [...upright, null, [across - radius, down], [across + radius, down], null];
  });
  return trace(strokes, true, plane.width, plane.height);
}
