/** A chart as a Plotly figure: the shapes that may be seen, their labels, the cursor, the guess. */

import { dotsTrace, image, lineTrace, pathShape, wordsTrace } from "./traces.js";
import { wordsOn } from "./words.js";

/** @typedef {import("./plane.js").Plane} Plane */

const GHOST_OPACITY = 0.3;

/** @param {Shape} shape @param {Set<string>} hidden */
export function isShown({ layer, until }, hidden) {
  return !(layer && hidden.has(layer)) && (!until || hidden.has(until));
}

/**
 * @param {Plane} plane @param {Showing} showing @param {Chart | undefined} pinned
 * @param {Map<number, number>} choices Where the labels were last put; it is updated.
 */
export function figure(plane, { look, hidden, guess, moving }, pinned, choices = new Map()) {
  const { chart } = plane;
  const own = chart.shapes.filter((shape) => isShown(shape, hidden));
  const shown = guess ? [...own, guessed(plane, guess)] : own;
  const ghosts = comparable(chart, pinned)?.shapes.filter((shape) => isShown(shape, hidden)) ?? [];
  // A diagram's dots shrink with it, or they would run together.
  const room = chart.x.title ? Infinity : Math.max(plane.width, plane.height) / 340;
  const scale = Math.min(look.scale, room);

  const [data, shapes, images] = /** @type {Record<string, any>[][]} */ ([[], [], []]);
  for (const shape of [...ghosts, ...shown]) {
    const opacity = shown.includes(shape) ? 1 : GHOST_OPACITY;
    if (shape.type === "line") data.push(lineTrace(shape, look, opacity));
    if (shape.type === "dots") data.push(dotsTrace(shape, look, scale, opacity));
    if (shape.type === "path") shapes.push(pathShape(shape, look, opacity));
    if (shape.type === "image" && opacity === 1) images.push(image(shape));
  }
  if (chart.cursor !== null) {
    const [line, dots] = cursor(chart.cursor, plane, shown);
    shapes.push(pathShape(line, look, 0.55));
    data.push(dotsTrace(dots, look, look.scale));
  }
  if (!moving) choices.clear();
  const { words, leaders } = wordsOn(plane, shown, choices);
  data.push(wordsTrace(words, look));
  shapes.push(pathShape(leaders, look));
  return { data, layout: { ...plane.layout, shapes, images } };
}

/** @param {Chart} chart @param {Chart | undefined} other */
function comparable(chart, other) {
  const axes = (/** @type {Chart} */ { x, y }) => [x.log, y.log, !x.title, y.title].join();
  return other && chart.x.title && axes(chart) === axes(other) ? other : undefined;
}

/** A line at the current setting, and a dot where it meets each curve.
 * @param {number} at @param {Plane} plane @param {Shape[]} shapes @returns {Shape[]} */
function cursor(at, plane, shapes) {
  const curves = shapes.filter((shape) => shape.marked);
  const y = curves.map(({ x, y, steps }) => {
    const after = x.findIndex((each) => each !== null && each >= at);
    if (x[after] === at) return y[after];
    const [x0, x1, y0, y1] = [x[after - 1], x[after], y[after - 1], y[after]];
    if (x0 == null || x1 == null || y0 == null || y1 == null) return null;
    return steps ? y0 : y0 + ((y1 - y0) * (at - x0)) / (x1 - x0);
  });
  const common = { colour: "grey", labelAt: 0 };
  const colours = curves.map(({ colour }) => colour);
  return [
    { ...common, type: "path", x: [at, at], y: plane.ranges.y, width: 2.25 },
    { ...common, type: "dots", x: y.map(() => at), y, size: 10, shape: "circle", colours },
  ];
}

/** The class's guess: a line if it is a number on this chart's scale, else words at the top.
 * @param {Plane} plane @param {Guess} guess @returns {Shape} */
function guessed({ chart, ranges }, guess) {
  const look = { colour: "brown", labelAt: 0.15, label: `our guess: ${guess.guess}` };
  const at = chart.guess && (chart[chart.guess].log ? guess.log : guess.plain);
  if (chart.guess && at !== null) {
    const [low, high] = ranges[chart.guess];
    const edge = Math.min(Math.max(at, Math.min(low, high)), Math.max(low, high));
    const label = edge === at ? look.label : `${look.label} (off the chart)`;
    return { ...look, ...ranges, [chart.guess]: [edge, edge], type: "line", width: 4, label };
  }
  return { ...look, type: "line", x: [ranges.x[0]], y: [ranges.y[1]] };
}
