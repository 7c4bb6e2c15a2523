/** The keyboard. R and C belong to Streamlit. */

import { nextStep, previousStep } from "./talk.js";

/** @param {import("./bench.js").Bench} bench @param {KeyboardEvent} event */
export function onKey(bench, event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const action = actionFor(bench, event.key, /** @type {Element} */ (event.target));
  if (!action) return;
  event.preventDefault();
  action();
}

/** @param {import("./bench.js").Bench} bench @param {string} key @param {Element} target */
function actionFor(bench, key, target) {
  const { present } = bench.place;
  if (bench.talking && (key === "PageDown" || key === "PageUp")) {
    return () => {
      // A guess that is still being typed counts.
      if (target.matches(".whp-talk input")) /** @type {HTMLElement} */ (target).blur();
      (key === "PageDown" ? nextStep : previousStep)(bench)?.take();
    };
  }
  if (key === "Escape" && present) return () => bench.move({ present: false });
  if (target.matches("textarea, select, input:not([type=range], [type=checkbox])")) return null;

  const slider = present && bench.controls.mainSlider;
  if (slider && key === " " && !target.matches("button, summary, [type=checkbox]"))
    return () => slider.togglePlay();
  if (slider && /^Arrow(Left|Right)$/.test(key) && !target.matches("input")) {
    return () => (bench.session.attend(slider.name), slider.nudge(key === "ArrowLeft" ? -1 : 1));
  }
  return {
    p: () => bench.move({ present: !present }),
    g: () => bench.askForGuess(),
    k: () => bench.togglePin(),
    n: () => bench.resample(),
  }[key.length === 1 ? key.toLowerCase() : ""];
}
