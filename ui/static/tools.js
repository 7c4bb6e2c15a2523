/** The toolbar: presenting, the reveal, the pin, the lecture, and ways to take a frame away. */

import { withoutTokens } from "./address.js";
import { isUpload } from "./data.js";
import { button, download, h, menu, write } from "./dom.js";
import { lecturePanel } from "./lecture.js";
import { asPng, slideSvg } from "./slide.js";

const FORMS = {
  png: "Slide (PNG)",
  svg: "Slide (SVG)",
  csv: "Plotted numbers (CSV)",
  html: "Offline page with the slider (HTML)",
  py: "Script for the numbers (Python)",
  json: "Readouts (JSON)",
};

export class Tools {
  #bench;
  #present;
  #reveal;
  #pin;

  /** @param {import("./bench.js").Bench} bench */
  constructor(bench) {
    this.#bench = bench;
    this.#present = button("", () => bench.move({ present: !bench.place.present }), {
      class: "whp-presenter",
      title: "P",
    });
    this.#reveal = button(
      "",
      () => bench.move({ reveal: bench.place.reveal === null ? 0 : null }),
      { title: "Hide the answers, then reveal them one by one (G)" },
    );
    this.#pin = button("", () => bench.togglePin(), { title: "Keep these curves as a ghost (K)" });
    const exports = h(
      "div",
      { class: "whp-list", onclick: () => exports.hidePopover() },
      button("Copy link", () => this.#copy(bench.address)),
      ...Object.entries(FORMS).map(([form, text]) => button(text, () => this.#export(form))),
    );
    const lecture = menu(
      "Lecture",
      lecturePanel(bench, (link) => this.#copy(link)),
    );
    this.element = h(
      "div",
      { class: "whp-tools" },
      this.#reveal,
      this.#pin,
      lecture,
      menu("Share", exports),
      this.#present,
    );
  }

  update() {
    const { present, reveal, pin } = this.#bench.place;
    write(this.#present, present ? "Exit" : "Present");
    write(this.#reveal, reveal === null ? "Guess first" : "Show all");
    write(this.#pin, pin ? "Unpin" : "Pin");
  }

  /** @param {string} link */
  async #copy(link) {
    const needsFile = /(=|%3D)upload(&|%26|$)/.test(link);
    const caveat = needsFile
      ? " It does not hold your file: whoever opens it is asked for one."
      : "";
    try {
      await navigator.clipboard.writeText(link);
      this.#bench.announce(`Link copied.${caveat}`);
    } catch {
      // Browsers lend the clipboard only to localhost and HTTPS.
      prompt(`Copy this link.${caveat}`, link);
    }
  }

  /** @param {string} form */
  async #export(form) {
    const bench = this.#bench;
    const name = `${bench.place.exp}.${form}`;
    bench.announce(`Preparing ${name}…`, true);
    try {
      download(
        await (form === "png" || form === "svg" ? this.#slide(form) : this.#fetch(name)),
        name,
      );
      bench.announce("");
    } catch (error) {
      bench.announce(
        `${name} could not be made. ${error instanceof Error ? error.message : ""}`,
        true,
      );
    }
  }

  /** @param {"png" | "svg"} form */
  async #slide(form) {
    const {
      outline,
      session: { reply },
      showing,
      place,
    } = this.#bench;
    if (!reply?.frame) throw new Error("There is no chart at these settings.");
    const settings = Object.entries(withoutTokens(reply.values)).map((pair) => pair.join("="));
    const footer = [
      `With High Probability, ${outline.path}: ${settings.join(", ")}.`,
      Object.values(reply.values).some(isUpload) ? "Drawn from an uploaded file." : "",
      showing.pinned ? `Pinned: ${decodeURIComponent(place.pin).replaceAll("&", ", ")}.` : "",
    ];
    const text = await slideSvg(outline.question, reply.frame, showing, footer.join(" "));
    const svg = new Blob([text], { type: "image/svg+xml" });
    return form === "svg" ? svg : asPng(svg);
  }

  /** @param {string} name */
  async #fetch(name) {
    const { page, session } = this.#bench;
    const response = await fetch(`${page.base}/_whp/export/${name}`, {
      method: "POST",
      body: session.key,
    });
    if (!response.ok) throw new Error(await response.text());
    return response.blob();
  }
}
