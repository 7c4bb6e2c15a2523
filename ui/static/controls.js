/** An experiment's controls: the first few in view, the rest folded away. */

import { DataPicker } from "./data.js";
import { arrange, h } from "./dom.js";
import { choice, line, toggle } from "./fields.js";
import { MatrixEditor } from "./matrix.js";
import { Slider } from "./slider.js";

const MOST_IN_VIEW = 4;

export class Controls {
  #main = h("div", { class: "whp-controls" });
  #rest = h("div", { class: "whp-controls" });
  #more = h(
    "details",
    { class: "whp-more", hidden: true },
    h("summary", {}, "More settings"),
    this.#rest,
  );
  element = h("div", { class: "whp-settings" }, this.#main, this.#more);

  /** @type {Map<string, Widget>} */
  #widgets = new Map();
  #hands;
  #page;

  /** @param {Hands} hands @param {PageData} page */
  constructor(hands, page) {
    this.#hands = hands;
    this.#page = page;
  }

  get mainSlider() {
    return [...this.#widgets.values()].find((widget) => widget instanceof Slider);
  }

  /** @param {Control[]} all */
  update(all) {
    const controls = all.filter(({ owner }) => !owner);
    const widgets = new Map(
      controls.map((each) => [each.name, this.#widgets.get(each.name) ?? this.#make(each)]),
    );
    const gone = [...this.#widgets].filter(([name]) => !widgets.has(name));
    this.#widgets = widgets;
    for (const control of controls) widgets.get(control.name)?.update(control, all);
    const elements = [...widgets.values()].map(({ element }) => element);
    arrange(this.#main, elements.slice(0, MOST_IN_VIEW));
    arrange(this.#rest, elements.slice(MOST_IN_VIEW));
    this.#more.hidden = elements.length <= MOST_IN_VIEW;
    for (const [, widget] of gone) widget.stop?.();
  }

  stop() {
    for (const widget of this.#widgets.values()) widget.stop?.();
  }

  /** @param {Control} control @returns {Widget} */
  #make(control) {
    switch (control.kind) {
      case "slider":
        return new Slider(control, this.#hands);
      case "matrix":
        return new MatrixEditor(control, this.#hands);
      case "data":
        return new DataPicker(control, this.#hands, this.#page);
      case "choice":
        return choice(control, this.#hands);
      case "switch":
        return toggle(control, this.#hands);
      case "text":
        return line(control, this.#hands);
    }
  }
}
