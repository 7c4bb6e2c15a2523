/** Puts each curve's label beside it, where it covers the least. All in pixels, y downwards. */

/** @typedef {[number, number]} Pixel */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{pixels: Pixel[], width: number, at: number, gap: number, last?: number}} Labelled */

const CELL = 5;
const ANCHORS = 24;
const SIDES = [
  [1, -1],
  [0, -1],
  [-1, -1],
  [1, 0],
  [0, 1],
  [1, 1],
  [-1, 1],
  [-1, 0],
];

/** The visible pixels of a shape, a cell or so apart if its points are `joined`.
 * @param {(Pixel | null)[]} points @param {boolean} joined @param {number} width @param {number} height */
export function trace(points, joined, width, height) {
  /** @type {Pixel[]} */
  const pixels = [];
  points.forEach((point, index) => {
    if (!point) return;
    const from = (joined && points[index - 1]) || point;
    const count = Math.ceil(Math.hypot(point[0] - from[0], point[1] - from[1]) / CELL) || 1;
    for (let step = 1; step <= Math.min(count, 4000); step++) {
      const x = from[0] + ((point[0] - from[0]) * step) / count;
      const y = from[1] + ((point[1] - from[1]) * step) / count;
      if (x > -1 && x < width + 1 && y > -1 && y < height + 1) pixels.push([x, y]);
    }
  });
  return pixels;
}

/**
 * For each item with a label (a `width`) and a visible part: its centre, the ends of a `leader`
 * if it stands apart, and the `choice` made, which it favours next time if given back as `last`.
 * @param {Labelled[]} items @param {number} width @param {number} height @param {number} lineHeight
 * @param {Box[]} taken
 */
export function placeLabels(items, width, height, lineHeight, taken) {
  const everything = inkCounter(
    items.flatMap((item) => item.pixels),
    width,
    height,
  );
  return items.map((item) => {
    if (!item.width || !item.pixels.length) return null;
    const own = inkCounter(item.pixels, width, height);
    const others = (/** @type {Box} */ box) => everything(box) - own(box);
    let best = { cost: Infinity, x: 0, y: 0, choice: 0, leader: /** @type {Pixel[]} */ ([]) };
    let choice = -1;
    for (let step = 0; step <= ANCHORS; step++) {
      const share = step / ANCHORS;
      const anchor = item.pixels[Math.round(share * (item.pixels.length - 1))];
      // Where curves run together, a label could belong to any of them.
      const doubt = Math.min(others(boxAround(...anchor, 3 * CELL, 3 * CELL)), 6);
      for (const reach of [0, 1.3 * lineHeight, 2.8 * lineHeight]) {
        const base = 14 * Math.abs(share - item.at) + 1.5 * doubt + (reach && 5 + reach / 8);
        for (const [side, [across, down]] of SIDES.entries()) {
          const kept = ++choice === item.last ? 20 : 0;
          if (base - kept >= best.cost) continue;
          const gap = (item.gap + reach) * (across && down ? 0.7 : 1);
          const wantedX = anchor[0] + across * (item.width / 2 + gap);
          const wantedY = anchor[1] + down * (lineHeight / 2 + gap);
          const x = Math.max(Math.min(wantedX, width - item.width / 2), item.width / 2 + 3);
          // A label is wholly inside the axes, or sits on top of them.
          const y = wantedY < 0 ? -0.7 * lineHeight : Math.min(wantedY, height - lineHeight / 2);
          const box = boxAround(x, y, item.width, lineHeight);
          const covered = everything(boxAround(x, y, item.width + CELL, lineHeight));
          const near = boxAround(x, y, item.width + lineHeight, 2 * lineHeight);
          const cost =
            base -
            kept +
            (covered && 8 + 2 * covered) +
            (reach ? 0.1 : 0.3) * others(near) +
            0.2 * (Math.abs(x - wantedX) + Math.abs(y - wantedY)) +
            0.15 * side +
            taken.reduce((sum, other) => sum + overlap(box, other), 0);
          if (cost < best.cost) {
            best = { cost, x, y, choice, leader: reach ? [anchor, nearestIn(box, anchor)] : [] };
          }
        }
      }
    }
    taken.push(boxAround(best.x, best.y, item.width + lineHeight / 2, lineHeight));
    return best;
  });
}

/** @param {number} x @param {number} y @param {number} width @param {number} height @returns {Box} */
export function boxAround(x, y, width, height) {
  return { left: x - width / 2, right: x + width / 2, top: y - height / 2, bottom: y + height / 2 };
}

/** @param {Box} box @param {Pixel} pixel @returns {Pixel} */
function nearestIn({ left, right, top, bottom }, [x, y]) {
  return [Math.min(Math.max(x, left - 2), right + 2), Math.min(Math.max(y, top), bottom)];
}

/** @param {Box} a @param {Box} b */
function overlap(a, b) {
  const wide = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const tall = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return wide > 0 && tall > 0 ? 100 + wide * tall : 0;
}

/** Counts the inked cells in any box at once, from a table of running sums.
 * @param {Pixel[]} pixels @param {number} width @param {number} height */
function inkCounter(pixels, width, height) {
  const [columns, rows] = [Math.ceil(width / CELL) + 2, Math.ceil(height / CELL) + 2];
  const sums = new Int32Array(columns * rows);
  for (const [x, y] of pixels) sums[(1 + ((y / CELL) | 0)) * columns + 1 + ((x / CELL) | 0)] = 1;
  for (let row = 1; row < rows; row++) {
    for (let at = row * columns + 1; at < (row + 1) * columns; at++) {
      sums[at] += sums[at - 1] + sums[at - columns] - sums[at - columns - 1];
    }
  }
  const cell = (/** @type {number} */ at, /** @type {number} */ count) =>
    Math.min(Math.max(Math.round(at / CELL), 0), count - 1);
  return (/** @type {Box} */ box) => {
    const [left, right] = [cell(box.left, columns), cell(box.right, columns)];
    const [top, bottom] = [cell(box.top, rows) * columns, cell(box.bottom, rows) * columns];
    return sums[bottom + right] - sums[bottom + left] - sums[top + right] + sums[top + left];
  };
}
