/** The choice of a data set: built in, uploaded or pasted, with what was understood of a file. */

import { arrange, button, changeDetector, fill, h, write } from "./dom.js";
import { choice, line, offer } from "./fields.js";

/** The last file of a kind, on offer on every page of this tab, with the options that read it.
 * @typedef {{token: string, name: string, options: Values}} Kept */

/** @param {string} text */
export const isUpload = (text) => text.split(":")[0] === "upload";

/** @implements {Widget} */
export class DataPicker {
  #summary = h("p", { class: "whp-summary", role: "status" });
  #problem = h("p", { class: "whp-problem", role: "alert" });
  #preview = h("table");
  #optionList = h("div", { class: "whp-options" });
  #reading = h(
    "details",
    { hidden: true },
    h("summary", {}, "Preview, and how it is read"),
    h(
      "div",
      { class: "whp-preview", tabindex: 0, role: "group", "aria-label": "Preview" },
      this.#preview,
    ),
    this.#optionList,
  );
  /** @type {Map<string, Widget>} */
  #optionWidgets = new Map();
  /** A file that was refused, which other options may yet make readable. @type {Kept | null} */
  #pending = null;
  /** @type {Control[]} */
  #all = [];
  #newOptions = changeDetector();
  #newPreview = changeDetector();
  #control;
  #hands;
  #page;
  #select;

  /** @param {Control} control @param {import("./fields.js").Changer} hands @param {PageData} page */
  constructor(control, hands, page) {
    this.#control = control;
    this.#hands = hands;
    this.#page = page;
    const { name, label, hint } = control;
    const id = `whp-${name}`;
    this.#select = h("select", { id, name, onchange: () => this.#chosen() });
    const picker = h("input", { type: "file", hidden: true, name: `${name}-file` });
    picker.onchange = () => {
      if (picker.files?.[0]) this.#upload(picker.files[0], picker.files[0].name);
      picker.value = "";
    };
    const pasted = h("textarea", {
      rows: 5,
      "aria-label": `${label}, pasted`,
      placeholder: hint,
      spellcheck: "false",
    });
    const paste = h(
      "div",
      { hidden: true },
      pasted,
      button("Use this text", () => this.#upload(new Blob([pasted.value]), "pasted.txt")),
    );
    const ways = h(
      "div",
      { class: "whp-row" },
      button("Upload…", () => picker.click(), { title: hint }),
      control.accepts !== "image" && button("Paste…", () => (paste.hidden = !paste.hidden)),
    );
    this.element = h(
      "div",
      { class: "whp-control whp-data" },
      h("label", { for: id }, label),
      ways,
      this.#select,
      picker,
      paste,
      this.#problem,
      this.#summary,
      this.#reading,
    );
    this.element.ondragover = (event) => event.preventDefault();
    this.element.ondrop = (event) => {
      const file = event.dataTransfer?.files[0];
      event.preventDefault();
      event.stopPropagation();
      if (file) this.#upload(file, file.name);
    };
  }

  /** @param {Control} control @param {Control[]} all */
  update(control, all) {
    [this.#control, this.#all] = [control, all];
    const { text, summary = "", preview = [] } = control;
    const kept = this.#kept;
    const options = [...control.options];
    if (kept) options.push([kept.token, `Your file: ${kept.name}`]);
    if (isUpload(text) && text !== kept?.token)
      options.push([text, summary ? "Your earlier file" : "A file that is not here"]);
    if (this.#newOptions(options)) offer(this.#select, options);
    if (!this.#hands.settled) return;

    this.#select.value = text;
    write(this.#summary, summary);
    if (this.#newPreview(preview)) {
      fill(
        this.#preview,
        ...preview.map((row, i) => h("tr", {}, ...row.map((cell) => h(i ? "td" : "th", {}, cell)))),
      );
    }
    const owned = all.filter(({ owner }) => owner === control.name);
    this.#reading.hidden = !(this.#pending || isUpload(text)) || !(owned.length || preview.length);
    arrange(
      this.#optionList,
      owned.map((option) => this.#option(option).element),
    );
  }

  /** @returns {Kept | null} */
  get #kept() {
    return JSON.parse(sessionStorage.getItem(`whp-upload-${this.#control.accepts}`) ?? "null");
  }

  /** @param {Control} option */
  #option(option) {
    let widget = this.#optionWidgets.get(option.name);
    if (!widget) {
      const hands = { settled: true, change: (/** @type {Values} */ patch) => this.#reread(patch) };
      if (option.kind === "data") widget = new DataPicker(option, hands, this.#page);
      else widget = (option.kind === "choice" ? choice : line)(option, hands);
      this.#optionWidgets.set(option.name, widget);
    }
    widget.update({ ...option, text: this.#pending?.options[option.name] ?? option.text }, []);
    return widget;
  }

  #chosen() {
    const [kept, text] = [this.#kept, this.#select.value];
    if (text === kept?.token) return this.#use(kept);
    this.#pending = null;
    write(this.#problem, "");
    return this.#hands.change({ ...this.#freshOptions, [this.#control.name]: text });
  }

  /** Another file is not read by the last one's options. @returns {Values} */
  get #freshOptions() {
    const owned = this.#all.filter(({ owner }) => owner === this.#control.name);
    return Object.fromEntries(owned.map(({ name, initial }) => [name, initial]));
  }

  /** @param {Values} patch */
  async #reread(patch) {
    const owned = this.#all.filter(({ owner }) => owner === this.#control.name);
    const file = this.#pending ?? {
      token: this.#control.text,
      name: this.#kept?.token === this.#control.text ? this.#kept.name : "earlier file",
      options: Object.fromEntries(owned.map(({ name, text }) => [name, text])),
    };
    await this.#use({ ...file, options: { ...file.options, ...patch } });
    return "";
  }

  /** @param {Blob} file @param {string} name */
  async #upload(file, name) {
    const { base, mostBytes } = this.#page;
    if (file.size > mostBytes)
      return write(this.#problem, `The file is larger than the limit of ${mostBytes / 1e6} MB.`);
    write(this.#summary, "Sending…");
    try {
      const response = await fetch(`${base}/_whp/upload?${new URLSearchParams({ name })}`, {
        method: "POST",
        body: file,
      });
      const text = await response.text();
      if (response.ok) return await this.#use({ token: text, name, options: {} });
      write(
        this.#problem,
        response.status === 413 ? "The file is too large for this server." : text,
      );
    } catch {
      write(this.#problem, "The file could not be sent: the server cannot be reached.");
    }
    write(this.#summary, this.#control.summary ?? "");
  }

  /** @param {Kept} file */
  async #use(file) {
    const { name, accepts } = this.#control;
    const reason = await this.#hands.change({
      ...this.#freshOptions,
      ...file.options,
      [name]: file.token,
    });
    this.#pending = reason ? file : null;
    write(this.#problem, reason && `${file.name} was not used. ${reason}`);
    if (!reason) sessionStorage.setItem(`whp-upload-${accepts}`, JSON.stringify(file));
    this.update(this.#control, this.#all);
  }
}
