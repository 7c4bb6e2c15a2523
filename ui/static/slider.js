/** A slider, with play and pause and a box for typed values. */

import { button, h, write } from "./dom.js";

const PLAY_MS = 6000;
const SLOWEST_STEP_MS = 600;

/** @implements {Widget} */
export class Slider {
  /** @type {string[]} */
  #stops = [];
  #timer = 0;
  #typing = false;
  #hands;
  #range;
  #box;
  #play;
  #problem = h("p", { class: "whp-problem", role: "alert" });

  /** @param {Control} control @param {Hands} hands */
  constructor({ name, label }, hands) {
    this.#hands = hands;
    this.name = name;
    const id = `whp-${name}`;
    const attend = () => hands.attend(name);
    this.#range = h("input", {
      type: "range",
      id,
      name,
      min: 0,
      step: 1,
      oninput: () => this.#moved(),
      onfocus: attend,
      onpointerenter: attend,
      onpointerdown: () => {
        this.stop();
        hands.grip(true);
        const released = new AbortController();
        for (const type of ["pointerup", "pointercancel"]) {
          addEventListener(type, () => (released.abort(), hands.grip(false)), {
            signal: released.signal,
          });
        }
      },
    });
    this.#box = h("input", {
      type: "text",
      class: "whp-value",
      "aria-label": `${label}, typed`,
      autocomplete: "off",
      oninput: () => (this.#typing = true),
      onchange: () => this.#typed(),
    });
    this.#play = button("", () => this.togglePlay(), {
      class: "whp-play",
      "aria-label": `Play ${label}`,
      "aria-pressed": "false",
    });
    this.element = h(
      "div",
      { class: "whp-control whp-slider" },
      h("label", { for: id }, label),
      this.#box,
      this.#play,
      this.#range,
      this.#problem,
    );
  }

  /** @param {Control} control */
  update({ stops, at, text }) {
    this.#stops = stops;
    this.#range.max = String(stops.length - 1);
    // While a frame is awaited, the hand is ahead of what the server has answered.
    if (this.#hands.settled) this.#display(at, text);
  }

  /** @param {number} steps */
  nudge(steps) {
    this.#range.valueAsNumber += steps;
    this.#moved();
  }

  togglePlay() {
    if (this.#timer) return this.stop();
    const last = () => this.#range.valueAsNumber >= this.#stops.length - 1;
    this.#hands.attend(this.name);
    this.#hands.grip(true);
    this.#play.ariaPressed = "true";
    if (last()) this.nudge(-this.#stops.length);
    this.#timer = setInterval(
      () => {
        if (!this.#hands.settled) return;
        if (last()) this.stop();
        else this.nudge(1);
      },
      Math.min(PLAY_MS / this.#stops.length, SLOWEST_STEP_MS),
    );
  }

  stop() {
    if (!this.#timer) return;
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#play.ariaPressed = "false";
    this.#hands.grip(false);
  }

  #moved() {
    const at = this.#range.valueAsNumber;
    write(this.#problem, "");
    this.#typing = false;
    this.#display(at, this.#stops[at]);
    this.#hands.slide(this.name, this.#stops[at]);
  }

  async #typed() {
    this.stop();
    this.#typing = false;
    write(this.#problem, await this.#hands.change({ [this.name]: this.#box.value.trim() }));
  }

  /** @param {number} at @param {string} text */
  #display(at, text) {
    this.#range.valueAsNumber = at;
    this.#range.ariaValueText = text;
    if (!this.#typing) this.#box.value = text;
    this.#box.style.setProperty("--characters", String(text.length));
  }
}
