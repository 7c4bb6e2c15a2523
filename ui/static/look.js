/** Colours and sizes. The colours follow Okabe and Ito's set, adjusted to be legible as text. */

const LIGHT = {
  ink: "#1c2430",
  blue: "#0b66a8",
  red: "#c8500a",
  green: "#00805e",
  purple: "#a8488a",
  orange: "#a87000",
  sky: "#2b8fb8",
  brown: "#7a5430",
  grey: "#6e7783",
  faint: "#c3c9d1",
  paper: "#ffffff",
  grid: "#e9edf1",
};
const DARK = {
  ink: "#f2f4f7",
  blue: "#5fb0f0",
  red: "#ff9152",
  green: "#3fd0a4",
  purple: "#e69bcb",
  orange: "#f2bd45",
  sky: "#8fdcf5",
  brown: "#cfa67c",
  grey: "#9aa3ae",
  faint: "#48505c",
  paper: "#0e1117",
  grid: "#232934",
};

/** The look that suits the theme and the room that `element` is in.
 * @param {Element} element @param {boolean} projected @returns {Look} */
export function lookOf(element, projected) {
  const { color, fontFamily: family } = getComputedStyle(element);
  const colours = Number(color.match(/\d+/)?.[0]) > 128 ? DARK : LIGHT;
  if (innerWidth < 700)
    return { colours, family, font: 12, scale: 0.85, leastWidth: 1, leastFont: 9 };
  if (projected)
    return projectedLook(
      colours,
      family,
      Math.max(1, Math.min(innerHeight / 760, innerWidth / 1350)),
    );
  return { colours, family, font: 15, scale: 1, leastWidth: 1, leastFont: 10 };
}

/** For a slide of 1920 × 1080, in a font that any viewer has. */
export const SLIDE_LOOK = projectedLook(LIGHT, "Helvetica, Arial, sans-serif", 1.45);

/** @param {Look["colours"]} colours @param {string} family @param {number} zoom @returns {Look} */
function projectedLook(colours, family, zoom) {
  const font = Math.round(20 * zoom);
  return { colours, family, font, scale: 1.35 * zoom, leastWidth: 3, leastFont: 18 };
}

/** The colour `share` of the way from one to another.
 * @param {string} from @param {string} to @param {number} share */
export function blend(from, to, share) {
  const channels = [1, 3, 5].map((at) => {
    const [a, b] = [from, to].map((colour) => parseInt(colour.slice(at, at + 2), 16));
    return Math.round(a + (b - a) * share);
  });
  return `rgb(${channels})`;
}

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/** @param {string} text @param {number} size @param {Look} look */
export function textWidth(text, size, look, weight = 400) {
  ruler.font = `${weight} ${size}px ${look.family}`;
  return ruler.measureText(text).width;
}
