/** One chart on the screen. It keeps its Plotly element, and redraws as little as it can. */

import { changeDetector, h, write } from "./dom.js";
import { figure, isShown } from "./figure.js";
import { endQuickRedraw, keepDefaults, paintNewErrorBars } from "./hasten.js";
import { Plane } from "./plane.js";
import { spell } from "./ticks.js";

const CONFIG = {
  displayModeBar: false,
  doubleClick: false,
  showTips: false,
  showAxisDragHandles: false,
};
const AT_ONCE = {
  mode: "immediate",
  transition: { duration: 0 },
  frame: { duration: 0, redraw: false },
};
const REACH = 22;

export class ChartView {
  #plot = h("div", { "aria-hidden": "true" });
  #tip = h("div", { class: "whp-tip", hidden: true });
  #caption = h("figcaption");
  #unzoom = h("button", { type: "button", class: "whp-unzoom", hidden: true }, "Zoom out");
  #area = h("div", { class: "whp-plot" }, this.#plot, this.#tip);
  element = h("figure", { class: "whp-chart" }, this.#caption, this.#area, this.#unzoom);

  #newAxes = changeDetector();
  #newStructure = changeDetector();
  #newFigure = changeDetector();
  #labelChoices = new Map();
  /** @type {Span} */
  #size = [0, 0];
  /** @type {import("./plane.js").Ranges | null} */
  #zoom = null;
  /** @type {{chart: Chart, showing: Showing, pinned?: Chart} | null} */
  #shown = null;
  /** @type {Plane | null} */
  #plane = null;
  #resizes = new ResizeObserver(([{ contentRect }]) => {
    this.#size = [Math.floor(contentRect.width), Math.floor(contentRect.height)];
    this.#draw();
  });

  /** @param {(name: string, vertex: number) => void} toggle */
  constructor(toggle) {
    this.#resizes.observe(this.#area);
    this.#unzoom.onclick = this.#area.ondblclick = () => this.#zoomTo(null);
    this.#area.onpointerleave = () => (this.#tip.hidden = true);
    this.#area.onpointermove = (event) => this.#hover(event);
    this.#area.onpointerdown = (event) => {
      const found = this.#nearest(event, (shape) => !!shape.toggles);
      if (found?.shape.toggles && event.button === 0) toggle(found.shape.toggles, found.index);
    };
  }

  /** @param {Chart} chart @param {Showing} showing @param {Chart} [pinned] */
  show(chart, showing, pinned) {
    if (this.#newAxes([chart.x, chart.y])) this.#zoom = null;
    this.#shown = { chart, showing, pinned };
    write(this.#caption, chart.title);
    this.#tip.hidden = true;
    this.#draw();
  }

  dispose() {
    this.#resizes.disconnect();
    Plotly.purge(this.#plot);
  }

  #draw() {
    if (!this.#shown || Math.min(...this.#size) < 30) return;
    const { chart, showing, pinned } = this.#shown;
    const first = !this.#plane;
    this.#unzoom.hidden = !this.#zoom;
    this.#plane = new Plane(
      chart,
      this.#zoom ?? { x: chart.x.range, y: chart.y.range },
      this.#size,
      showing.look,
    );
    this.#caption.style.translate = chart.y.title ? "" : `0 ${this.#plane.top - 4}px`;
    const { data, layout } = figure(this.#plane, showing, pinned, this.#labelChoices);
    if (!this.#newFigure([data, layout])) return;

    const plot = /** @type {any} */ (this.#plot);
    const { shapes, images, ...axes } = layout;
    // Plotly's cheapest call moves what is there, but adds nothing and leaves the axes alone.
    const kinds = data.map((trace) => [trace.mode, trace.opacity, !trace.error_y, !trace.x.length]);
    if (this.#newStructure([axes, kinds, shapes.length, images.length])) {
      if (!first) {
        // Drops any frame still waiting, which would be drawn over the new figure.
        Plotly.animate(plot, [], AT_ONCE);
        endQuickRedraw(plot);
        // Plotly clears its other layers of shapes, but in this one leaves any it does not replace.
        [...plot.querySelectorAll(".layer-between .shapelayer > *")]
          .filter((drawn) => drawn.dataset.index >= shapes.length)
          .forEach((drawn) => drawn.remove());
      }
      Plotly.react(plot, data, layout, CONFIG);
    } else {
      const traces = data.flatMap((trace, i) =>
        JSON.stringify(trace) === JSON.stringify(plot.data[i]) ? [] : [i],
      );
      const frame = { data: traces.map((i) => data[i]), traces, layout: { shapes, images } };
      keepDefaults(plot, data, { shapes, images });
      // It rejects when a newer frame overtakes this one.
      Plotly.animate(plot, frame, AT_ONCE).catch(() => {});
    }
    if (first) {
      plot.on("plotly_transitioning", () => queueMicrotask(() => paintNewErrorBars(plot)));
      plot.on("plotly_relayout", () =>
        this.#zoomTo({ x: plot.layout.xaxis.range, y: plot.layout.yaxis.range }),
      );
    }
  }

  /** @param {import("./plane.js").Ranges | null} ranges */
  #zoomTo(ranges) {
    this.#zoom = ranges && structuredClone(ranges);
    this.#draw();
  }

  /** @param {PointerEvent} event */
  #hover(event) {
    const chart = this.#shown?.chart;
    const found =
      !event.buttons && this.#nearest(event, (shape) => !!(chart?.x.title || shape.toggles));
    this.#area.classList.toggle("whp-clickable", !!(found && found.shape.toggles));
    this.#tip.hidden = !found || !chart?.x.title;
    if (!found || !chart) return;
    const { shape, index, pixel } = found;
    const value = (/** @type {Places} */ places, axis = chart.y) =>
      spell(axis, places[index] ?? 0, 4);
    const interval =
      shape.low && shape.high ? ` (${value(shape.low)} to ${value(shape.high)})` : "";
    const name = shape.names?.[index] || shape.label;
    write(
      this.#tip,
      `${name ? `${name}: ` : ""}${value(shape.y)}${interval} at ${value(shape.x, chart.x)}`,
    );
    const shift = (-100 * pixel[0]) / this.#size[0];
    this.#tip.style.cssText = `left: ${pixel[0]}px; top: ${pixel[1]}px; translate: ${shift}% -140%`;
  }

  /** The visible point nearest the pointer, if one is within reach.
   * @param {PointerEvent} event @param {(shape: Shape) => boolean} wanted */
  #nearest(event, wanted) {
    const [plane, shown] = [this.#plane, this.#shown];
    if (!plane || !shown) return null;
    const { left, top } = this.#area.getBoundingClientRect();
    let [found, least] = [
      /** @type {{shape: Shape, index: number, pixel: number[]} | null} */ (null),
      REACH,
    ];
    for (const shape of shown.chart.shapes) {
      const hasPoints = shape.type === "dots" || shape.marked;
      if (!hasPoints || !wanted(shape) || !isShown(shape, shown.showing.hidden)) continue;
      for (const [index, point] of plane.pixels(shape.x, shape.y).entries()) {
        if (!point || point[1] < -1 || point[1] > plane.height + 1) continue;
        const pixel = [point[0] + plane.left, point[1] + plane.top];
        const distance = Math.hypot(
          left + pixel[0] - event.clientX,
          top + pixel[1] - event.clientY,
        );
        if (distance < least) [found, least] = [{ shape, index, pixel }, distance];
      }
    }
    return found;
  }
}
