/** A chart's axes within its element: margins, ticks, and the way from places to pixels. */

import { textWidth } from "./look.js";
import { ticksOf } from "./ticks.js";

/** @typedef {{x: Span, y: Span}} Ranges */

export class Plane {
  /** @param {Chart} chart @param {Ranges} ranges @param {Span} size @param {Look} look */
  constructor(chart, ranges, [width, height], look) {
    const { font } = look;
    this.chart = chart;
    this.ranges = ranges;
    this.look = look;
    this.outer = { width, height };
    const widest = (/** @type {[number, string][]} */ ticks) =>
      Math.max(0, ...ticks.map(([, text]) => textWidth(text, font, look)));

    const [top, bottom] = [chart.y.title ? 1.6 * font : 2, chart.x.title ? 3.3 * font : 2];
    const yTicks = ticksOf(
      chart.y,
      ranges.y,
      Math.max((height - top - bottom) / (2.6 * font), 2.5),
    );
    const left = chart.y.title ? widest(yTicks) + 2.3 * font : chart.x.title ? font : 2;
    const room = widest(ticksOf(chart.x, ranges.x, 8)) + 2.2 * font;
    const xTicks = ticksOf(chart.x, ranges.x, Math.max(Math.min((width - left) / room, 11), 2.5));
    const right = chart.x.title ? Math.max(font, widest(xTicks.slice(-1)) / 2 + 4) : 2;
    this.ticks = { x: xTicks, y: yTicks };

    const [across, up] = [Math.max(width - left - right, 20), Math.max(height - top - bottom, 20)];
    const aspect = Math.abs((ranges.x[1] - ranges.x[0]) / (ranges.y[1] - ranges.y[0]));
    this.width = Math.round(chart.equal ? Math.min(across, up * aspect) : across);
    this.height = Math.round(chart.equal ? Math.min(up, across / aspect) : up);
    this.left = Math.round(left + (across - this.width) / 2);
    this.top = Math.round(top + (up - this.height) / 2);
  }

  /** Pixels from the top left corner of the axes.
   * @param {number} x @param {number} y @returns {[number, number]} */
  pixel(x, y) {
    const [[left, right], [bottom, top]] = [this.ranges.x, this.ranges.y];
    return [((x - left) / (right - left)) * this.width, ((top - y) / (top - bottom)) * this.height];
  }

  /** @param {number} across @param {number} down @returns {[number, number]} */
  place(across, down) {
    const [[left, right], [bottom, top]] = [this.ranges.x, this.ranges.y];
    return [
      left + (across / this.width) * (right - left),
      top - (down / this.height) * (top - bottom),
    ];
  }

  /** @param {Places} xs @param {Places} ys */
  pixels(xs, ys) {
    return xs.map((x, i) => (x === null || ys[i] === null ? null : this.pixel(x, ys[i])));
  }

  get layout() {
    const { colours, family, font } = this.look;
    const { width, height } = this.outer;
    const [r, b] = [width - this.left - this.width, height - this.top - this.height];
    const zooms = !!this.chart.x.title && !matchMedia("(pointer: coarse)").matches;
    return {
      width,
      height,
      margin: {
        l: this.left,
        t: this.top,
        r: Math.max(r, 0),
        b: Math.max(b, 0),
        autoexpand: false,
      },
      font: { family, size: font, color: colours.ink },
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      showlegend: false,
      hovermode: false,
      dragmode: zooms && "zoom",
      xaxis: this.#axis("x", zooms),
      yaxis: this.#axis("y", zooms),
    };
  }

  /** @param {"x" | "y"} name @param {boolean} zooms */
  #axis(name, zooms) {
    const { colours, font } = this.look;
    const { title } = this.chart[name];
    const length = name === "x" ? this.outer.width : this.outer.height;
    const fitting = Math.floor((0.97 * font * length) / textWidth(title || " ", font, this.look));
    const size = Math.max(Math.min(font, fitting), this.look.leastFont);
    return {
      type: "linear",
      visible: !!title,
      range: [...this.ranges[name]],
      fixedrange: !zooms,
      title: { text: asText(title), font: { size }, standoff: 0.45 * font },
      tickvals: this.ticks[name].map(([at]) => at),
      ticktext: this.ticks[name].map(([, text]) => asText(text)),
      tickangle: 0,
      ticks: "outside",
      ticklen: 4,
      tickcolor: colours.faint,
      showline: true,
      linecolor: colours.faint,
      gridcolor: colours.grid,
      zeroline: false,
    };
  }
}

/** Keeps Plotly from reading text as markup. @param {string} text */
export function asText(text) {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
