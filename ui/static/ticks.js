/** Ticks and their text. Log axes hold exponents, so 10⁻⁷⁰⁰ is as easy to write as 0.01. */

/** @param {Axis} axis @param {Span} range @param {number} most @returns {[number, string][]} */
export function ticksOf(axis, range, most) {
  const [low, high] = [Math.min(...range), Math.max(...range)];
  const inside = (/** @type {number} */ at) =>
    Math.abs(2 * at - low - high) <= (high - low) * 1.000001;
  if (axis.ticks) return axis.ticks.filter(([at]) => inside(at));
  const places = axis.log
    ? logPlaces(low, high, most, axis.whole)
    : round(low, high, most, axis.whole);
  const powers = axis.log && (low < -3.5 || high > 5.5);
  return places.filter(inside).map((at) => [at, spell(axis, at, 8, powers)]);
}

/** The value at a place on an axis.
 * @param {Axis} axis @param {number} at @param {number} digits */
export function spell(axis, at, digits, powers = false) {
  if (at === 0 && !axis.log) return "0";
  const power = axis.log ? at : Math.log10(Math.abs(at));
  if (power < -4.5 || power >= 7 || (powers && Math.abs(power) >= 0.5)) {
    const exponent = Math.floor(power + 1e-9);
    const mantissa = plain((axis.log ? 1 : Math.sign(at)) * 10 ** (power - exponent), digits);
    const raised = [...String(exponent)].map((c) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(c)] ?? "⁻").join("");
    return `${mantissa === "1" ? "" : `${mantissa}×`}10${raised}`;
  }
  const value = axis.log ? 10 ** at : at;
  return axis.percent ? `${plain(100 * value, digits)}%` : plain(value, digits);
}

/** @type {Intl.NumberFormat[]} */
const formats = [];

/** @param {number} value @param {number} digits */
function plain(value, digits) {
  formats[digits] ??= new Intl.NumberFormat("en", { maximumSignificantDigits: digits });
  return formats[digits].format(value).replace("-", "−");
}

/** Multiples of 1, 2 or 5 times a power of ten.
 * @param {number} low @param {number} high @param {number} most @param {boolean} whole */
function round(low, high, most, whole) {
  const least = Math.max((high - low) / most, whole ? 1 : 0);
  const unit = 10 ** Math.floor(Math.log10(least));
  const step = unit * ([1, 2, 5].find((factor) => factor * unit >= least) ?? 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

/** @param {number} low @param {number} high @param {number} most @param {boolean} whole */
function logPlaces(low, high, most, whole) {
  if (3 * (high - low) > most && high - low >= 2) return round(low, high, most, true);
  const decade = Math.floor(low);
  const values =
    high - low < 0.9
      ? round(10 ** (low - decade), 10 ** (high - decade), most, whole && decade === 0)
      : [0, 1, 2, 3, 4].flatMap((power) => [1, 2, 5].map((digit) => digit * 10 ** power));
  return values.map((value) => decade + Math.log10(value));
}
