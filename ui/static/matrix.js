/** A small matrix, edited in place. A refused draft stays in the cells until it is mended. */

import { button, changeDetector, fill, h, write } from "./dom.js";

const MOST_SIDE = 8;

/** @implements {Widget} */
export class MatrixEditor {
  /** @type {string[][]} */
  #cells = [];
  #grid = h("div", { class: "whp-matrix" });
  #problem = h("p", { class: "whp-problem", role: "alert" });
  #newText = changeDetector();
  #newSize = changeDetector();
  #name;
  #hands;

  /** @param {Control} control @param {Hands} hands */
  constructor({ name, label, square }, hands) {
    this.#name = name;
    this.#hands = hands;
    /** @type {[string, number, number][]} */
    const parts = square
      ? [["state", 1, 1]]
      : [
          ["row", 1, 0],
          ["column", 0, 1],
        ];
    const buttons = parts.flatMap(([part, rows, columns]) => [
      button(`+ ${part}`, () => this.#resize(rows, columns), { "aria-label": `Add a ${part}` }),
      button("−", () => this.#resize(-rows, -columns), { "aria-label": `Remove the last ${part}` }),
    ]);
    this.element = h(
      "fieldset",
      { class: "whp-control", name },
      h("legend", {}, label),
      this.#grid,
      h("div", { class: "whp-row" }, ...buttons),
      this.#problem,
    );
  }

  /** @param {Control} control */
  update({ text, cells }) {
    if (!this.#hands.settled || !this.#newText(text)) return;
    this.#cells = structuredClone(cells);
    write(this.#problem, "");
    this.#render();
  }

  #render() {
    const columns = this.#cells[0].length;
    if (this.#newSize(this.#cells.map((row) => row.length))) {
      this.#grid.style.gridTemplateColumns = `repeat(${columns}, minmax(2.1em, 1fr))`;
      fill(this.#grid, ...this.#cells.flatMap((row, i) => row.map((_, j) => this.#cell(i, j))));
    }
    const texts = this.#cells.flat();
    this.#grid.querySelectorAll("input").forEach((input, index) => {
      if (input.defaultValue !== texts[index]) input.value = input.defaultValue = texts[index];
    });
  }

  /** @param {number} i @param {number} j */
  #cell(i, j) {
    const input = h("input", {
      type: "text",
      "aria-label": `Row ${i + 1}, column ${j + 1}`,
      autocomplete: "off",
    });
    input.onfocus = () => input.select();
    input.onchange = () => {
      // Spaces and semicolons part the cells, and a comma within one is a decimal comma.
      this.#cells[i][j] = input.value.replace(/[\s;]/g, "").replace(",", ".") || "0";
      this.#submit();
    };
    return input;
  }

  /** @param {number} moreRows @param {number} moreColumns */
  #resize(moreRows, moreColumns) {
    const [rows, columns] = [this.#cells.length + moreRows, this.#cells[0].length + moreColumns];
    if (
      Math.min(rows, columns) < 1 ||
      (Math.max(rows, columns) > MOST_SIDE && moreRows + moreColumns > 0)
    ) {
      return write(this.#problem, `This editor takes 1 to ${MOST_SIDE} rows and columns.`);
    }
    this.#cells = Array.from({ length: rows }, (_, i) =>
      Array.from({ length: columns }, (_, j) => this.#cells[i]?.[j] ?? (i === j ? "1" : "0")),
    );
    this.#submit();
  }

  async #submit() {
    this.#render();
    const reason = await this.#hands.change({
      [this.#name]: this.#cells.map((row) => row.join(" ")).join("; "),
    });
    write(this.#problem, reason && `Not applied yet. ${reason}`);
  }
}
