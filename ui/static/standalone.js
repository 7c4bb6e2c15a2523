/** The exported page: one slider over frames that are all in the file. */

import { h } from "./dom.js";
import { rememberArraySearches } from "./hasten.js";
import { lookOf } from "./look.js";
import { Slider } from "./slider.js";
import { Stage } from "./stage.js";

/** @typedef {{slider: Control | null, frames: Record<string, Frame>, thinned: string, outline: Outline, command: string}} Reel */

export function start() {
  /** @type {Reel} */
  const {
    slider: control,
    frames,
    thinned,
    outline,
    command,
  } = JSON.parse(document.getElementById("reel")?.textContent ?? "");
  rememberArraySearches();
  let [stop, moving] = [control?.text ?? "", false];
  const stage = new Stage(() => {});
  const show = () => {
    stage.show(frames[stop], { look: lookOf(root, true), hidden: new Set(), moving });
    if (control) slider?.update({ ...control, at: control.stops.indexOf(stop), text: stop });
  };
  const slider =
    control &&
    new Slider(control, {
      settled: true,
      attend() {},
      grip: (held) => ((moving = held), show()),
      slide: (_, to) => ((stop = to), show()),
      async change(patch) {
        const typed = control.stops.find((each) => Number(each) === Number(patch[control.name]));
        stop = typed ?? stop;
        show();
        return typed ? "" : "This file holds only the slider's stops.";
      },
    });
  const source = h(
    "p",
    { class: "whp-source" },
    `${thinned} Made with With High Probability: `,
    h("code", {}, command),
  );
  const root = h(
    "section",
    { class: "whp" },
    h("h1", { class: "whp-question" }, outline.question),
    h(
      "div",
      { class: "whp-body" },
      h("div", { class: "whp-side" }, slider?.element, source),
      stage.element,
    ),
  );
  document.querySelector("main")?.append(root);
  addEventListener("resize", show);
  stage.flag("");
  show();
}
