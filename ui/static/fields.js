/** The plain controls: a choice, a switch and a line of text. */

import { changeDetector, fill, h, write } from "./dom.js";

/** @typedef {Pick<Hands, "change" | "settled">} Changer */

/** @param {HTMLSelectElement} select @param {[string, string][]} options */
export function offer(select, options) {
  fill(select, ...options.map(([value, text]) => h("option", { value }, text)));
}

/** @param {Control} control @param {Changer} hands @returns {Widget} */
export function choice({ name, label }, hands) {
  const id = `whp-${name}`;
  const select = h("select", { id, name, onchange: () => hands.change({ [name]: select.value }) });
  const newOptions = changeDetector();
  return {
    element: h("div", { class: "whp-control" }, h("label", { for: id }, label), select),
    update({ options, text }) {
      if (newOptions(options)) offer(select, options);
      if (hands.settled) select.value = text;
    },
  };
}

/** @param {Control} control @param {Changer} hands @returns {Widget} */
export function toggle({ name, label }, hands) {
  const onchange = () => hands.change({ [name]: box.checked ? "1" : "0" });
  const box = h("input", { type: "checkbox", role: "switch", name, onchange });
  return {
    element: h("label", { class: "whp-control whp-switch" }, box, label),
    update({ text }) {
      if (hands.settled) box.checked = text === "1";
    },
  };
}

/** Refused text stays in the box, to be mended.
 * @param {Control} control @param {Changer} hands @returns {Widget} */
export function line({ name, label }, hands) {
  const id = `whp-${name}`;
  const problem = h("p", { class: "whp-problem", role: "alert" });
  const newText = changeDetector();
  const onchange = async () => {
    const reason = await hands.change({ [name]: box.value });
    write(problem, reason && `Not applied. ${reason}`);
  };
  const box = h("input", {
    type: "text",
    id,
    name,
    autocomplete: "off",
    spellcheck: "false",
    onchange,
  });
  return {
    element: h("div", { class: "whp-control" }, h("label", { for: id }, label), box, problem),
    update({ text }) {
      if (!newText(text)) return;
      box.value = text;
      write(problem, "");
    },
  };
}
