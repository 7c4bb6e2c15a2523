/** Shows a frame: its charts, verdict, readouts and notes, less whatever is not yet revealed. */

import { ChartView } from "./chart.js";
import { arrange, changeDetector, fill, h, write } from "./dom.js";

/** @template {{layers: string[]}} Item @param {Item[]} items @param {Set<string>} hidden */
export function revealed(items, hidden) {
  return items.filter(({ layers }) => !layers.some((layer) => hidden.has(layer)));
}

/** The charts' indices, column by column. @param {Chart[]} charts */
export function columnsOf(charts) {
  /** @type {number[][]} */
  const columns = [];
  charts.forEach(({ below }, index) =>
    below && index ? columns.at(-1)?.push(index) : columns.push([index]),
  );
  return columns;
}

/** The guess goes on the charts that have an axis for it, or else on the first.
 * @param {Frame} frame @param {number} index @param {Showing} showing @returns {Showing} */
export function showingFor(frame, index, showing) {
  const takesGuess =
    frame.charts[index].guess || (index === 0 && !frame.charts.some(({ guess }) => guess));
  return takesGuess ? showing : { ...showing, guess: null };
}

export class Stage {
  #charts = h("div", {
    class: "whp-charts",
    role: "group",
    "aria-label": "Charts",
    "aria-describedby": "whp-verdict",
  });
  #verdict = h("p", { class: "whp-verdict", id: "whp-verdict", "aria-live": "polite" });
  #readouts = h("dl", { class: "whp-readouts" });
  #notes = h("p", { class: "whp-notes" });
  #message = h("span");
  #progress = h("progress", { "aria-label": "Progress", hidden: true });
  #status = h("div", { class: "whp-status", role: "status" }, this.#message, this.#progress);
  element = h(
    "div",
    { class: "whp-stage" },
    this.#charts,
    this.#verdict,
    this.#readouts,
    this.#notes,
    this.#status,
  );

  /** @type {ChartView[]} */
  #views = [];
  #newLayout = changeDetector();
  #newWords = changeDetector();
  #toggle;

  /** @param {(name: string, vertex: number) => void} toggle */
  constructor(toggle) {
    this.#toggle = toggle;
  }

  /** @param {Frame} frame @param {Showing} showing */
  show(frame, showing) {
    const { charts } = frame;
    if (this.#newLayout(charts.map(({ width, below }) => [width, below]))) this.#layOut(charts);
    this.#verdict.ariaBusy = String(!!showing.moving);
    this.#say(frame, showing.hidden);
    charts.forEach((chart, index) => {
      this.#views[index].show(
        chart,
        showingFor(frame, index, showing),
        showing.pinned?.charts[index],
      );
    });
  }

  /**
   * What is on show no longer answers to the controls: it is `waiting` for a frame, or `void`
   * because none will come. With no state, it is current.
   * @param {"" | "waiting" | "void"} state @param {number} [progress]
   */
  flag(state, message = "", progress) {
    this.element.dataset.state = state;
    write(this.#message, message);
    this.#progress.hidden = progress === undefined;
    if (progress) this.#progress.value = progress;
    else this.#progress.removeAttribute("value");
  }

  clear() {
    this.show(
      { charts: [], readouts: [], verdict: [], notes: [] },
      /** @type {Showing} */ ({ hidden: new Set() }),
    );
  }

  /** @param {Chart[]} charts */
  #layOut(charts) {
    for (const view of this.#views.splice(charts.length)) view.dispose();
    while (this.#views.length < charts.length) this.#views.push(new ChartView(this.#toggle));
    const columns = columnsOf(charts).map((indices) => {
      const elements = indices.map((index) => this.#views[index].element);
      return h(
        "div",
        { class: "whp-column", style: `flex-grow: ${100 * charts[indices[0]].width}` },
        ...elements,
      );
    });
    arrange(this.#charts, columns);
  }

  /** @param {Frame} frame @param {Set<string>} hidden */
  #say(frame, hidden) {
    const [verdict, notes] = [revealed(frame.verdict, hidden), revealed(frame.notes, hidden)];
    const readouts = revealed(frame.readouts, hidden);
    if (!this.#newWords([verdict, notes, readouts])) return;
    // Early in a reveal, the numbers shown so far stand in for the verdict.
    const numbers = readouts
      .filter(({ layers }) => layers.length)
      .map(({ label, text }) => ({
        parts: [`${label}: `, text, "."],
        layers: [],
      }));
    fill(
      this.#verdict,
      ...sentences(
        hidden.size && !verdict.some(({ layers }) => layers.length)
          ? [...verdict, ...numbers]
          : verdict,
      ),
    );
    fill(this.#notes, ...sentences(notes));
    fill(
      this.#readouts,
      ...readouts.map(({ label, text, interval }) =>
        h(
          "div",
          {},
          h("dt", {}, label),
          h("dd", {}, text, interval && h("small", {}, ` 95%: ${interval}`)),
        ),
      ),
    );
  }
}

/** @param {Clause[]} clauses */
function sentences(clauses) {
  return clauses.flatMap(({ parts }) => [
    ...parts
      .map((part) => part.replaceAll(" × 10", "\u00a0×\u00a010"))
      .map((part, i) => (i % 2 ? h("strong", {}, part) : part)),
    " ",
  ]);
}
