/** What stands under the controls: new sample and reset, the reveal, presets, related reading. */

import { button, changeDetector, fill, h, write } from "./dom.js";
import { nextStep, previousStep } from "./talk.js";

export class Guide {
  #sample;
  #back;
  #next;
  #guess;
  #talk;
  #presets = h("div", { class: "whp-presets", role: "group", "aria-label": "Presets" });
  #related = h("p", { class: "whp-related" });
  #newOutline = changeDetector();
  #newGuess = changeDetector();
  #bench;

  /** @param {import("./bench.js").Bench} bench */
  constructor(bench) {
    this.#bench = bench;
    this.#sample = button("New sample", () => bench.resample(), { title: "Another seed (N)" });
    this.#back = button("‹", () => previousStep(bench)?.take(), {
      "aria-label": "Step back",
      title: "Page Up",
    });
    this.#next = button("", () => nextStep(bench)?.take(), {
      class: "whp-primary",
      title: "Page Down",
    });
    this.#guess = h("input", {
      type: "text",
      "aria-label": "Our guess",
      placeholder: "Our guess",
      maxlength: 40,
      autocomplete: "off",
    });
    this.#guess.onchange = () => bench.move({ guess: this.#guess.value.trim() });
    // Hands the keys back to the clicker.
    this.#guess.onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      this.#next.focus();
    };
    this.#talk = h(
      "div",
      { class: "whp-talk", role: "group", "aria-label": "Guess, then reveal" },
      this.#guess,
      this.#back,
      this.#next,
    );
    const actions = h(
      "div",
      { class: "whp-row whp-actions" },
      this.#sample,
      button("Reset", () => bench.reset()),
    );
    this.element = h(
      "div",
      { class: "whp-guide" },
      actions,
      this.#talk,
      this.#presets,
      this.#related,
    );
  }

  askForGuess() {
    this.#guess.focus();
  }

  update() {
    const bench = this.#bench;
    const { place, outline, session } = bench;
    if (this.#newOutline(outline.path)) this.#list(outline);
    if (this.#newGuess(place.guess)) this.#guess.value = place.guess;
    this.#sample.hidden = !session.reply?.random;
    this.#talk.hidden = !bench.talking;
    if (bench.talking) {
      const next = nextStep(bench);
      write(this.#next, next ? `${next.label} ›` : "The end");
      this.#next.ariaDisabled = String(!next);
      this.#back.ariaDisabled = String(!previousStep(bench));
    }
    // Their names tell what will happen.
    this.#presets.hidden = bench.hiddenLayers.size > 0;
    this.#presets.querySelectorAll("button").forEach((each, index) => {
      each.ariaPressed = String(index === bench.presetShown);
    });
  }

  /** @param {Outline} outline */
  #list({ presets, buildsOn }) {
    const bench = this.#bench;
    fill(
      this.#presets,
      h("h2", {}, "Try"),
      ...presets.map(({ name }, index) => button(name, () => bench.usePreset(index))),
    );
    const links = buildsOn.flatMap(([path, title], index) => {
      const scene = path.replace("/", "?exp=");
      return [index > 0 && " · ", bench.link(scene, title, () => bench.go(scene))];
    });
    fill(this.#related, links.length > 0 && "Builds on ", ...links);
  }
}
