/** Building elements. Text always goes in as text, never as markup. */

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} attributes Those named `on…` are listeners.
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => !!child).map((child) => child || ""));
}

/** @param {string} text @param {() => unknown} onclick @param {Record<string, any>} attributes */
export function button(text, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, text);
}

/** Leaves in place the children that stay: moving one would end its drag and its focus.
 * @param {Element} parent @param {Element[]} children */
export function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child)
      parent.insertBefore(child, parent.children[index] ?? null);
  });
}

/** @param {Element} element @param {string} text */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** A test of whether its argument differs from the one before. */
export function changeDetector() {
  let last = "";
  return (/** @type {unknown} */ value) => last !== (last = JSON.stringify([value]));
}

/** @param {Blob} blob @param {string} name */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A button that opens a panel, which closes on Escape or a click elsewhere.
 * @param {string} text @param {HTMLElement} panel */
export function menu(text, panel) {
  const opener = button(`${text} ▾`, () => {});
  panel.popover = "auto";
  panel.classList.add("whp-menu");
  opener.popoverTargetElement = panel;
  panel.addEventListener("beforetoggle", () => {
    const { bottom, right } = opener.getBoundingClientRect();
    panel.style.top = `${bottom + 4}px`;
    panel.style.right = `clamp(8px, ${innerWidth - right}px, 100vw - 21rem)`;
  });
  return h("span", {}, opener, panel);
}
