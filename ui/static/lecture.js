/** A lecture of one's own: scenes collected in this browser, and the one link that plays them. */

import { format, parse, splitScene } from "./address.js";
import { button, fill, h } from "./dom.js";

const STORE = "whp-lecture";

/** @returns {string[]} */
const stored = () => JSON.parse(localStorage.getItem(STORE) ?? "[]");

/** @param {import("./bench.js").Bench} bench @param {(link: string) => void} copy */
export function lecturePanel(bench, copy) {
  const list = h("ol");
  const add = button("Add this scene", () => save([...stored(), bench.scene]), {
    class: "whp-primary",
  });
  const adopt = button("Add this link's scenes", () => save([...stored(), ...bench.place.scenes]));
  const play = button("Play", () => {
    panel.hidePopover();
    bench.go(stored()[0], { scenes: stored(), slide: 1, present: true });
  });
  const share = button("Copy its link", () => {
    const scenes = stored();
    const { slug, query } = splitScene(scenes[0]);
    const [place, values] = parse(query);
    copy(
      `${location.origin}${bench.page.base}/${slug}?${format({ ...place, scenes, slide: 1, present: true }, values)}`,
    );
  });
  const help = h(
    "p",
    {},
    "Collect scenes from any pages, then step through them with Page Down. A scene added during a reveal opens at that step.",
  );
  const panel = h(
    "div",
    { class: "whp-lecture" },
    help,
    list,
    h("div", { class: "whp-row" }, add, play, share, adopt),
  );
  panel.addEventListener("beforetoggle", render);

  /** @param {string[]} scenes */
  function save(scenes) {
    localStorage.setItem(STORE, JSON.stringify(scenes));
    render();
    add.focus();
  }

  function render() {
    const scenes = stored();
    play.hidden = share.hidden = !scenes.length;
    adopt.hidden = bench.place.scenes.every((scene) => scenes.includes(scene));
    fill(
      list,
      ...scenes.map((scene, index) => {
        const [{ exp }, values] = parse(splitScene(scene).query);
        const settings = Object.entries(values)
          .map((pair) => pair.join("="))
          .join(" ");
        const without = scenes.toSpliced(index, 1);
        return h(
          "li",
          {},
          h("span", { title: settings }, h("strong", {}, `${index + 1}. ${exp} `), settings),
          index > 0 &&
            button("↑", () => save(without.toSpliced(index - 1, 0, scene)), {
              "aria-label": `Move scene ${index + 1} up`,
            }),
          button("✕", () => save(without), { "aria-label": `Remove scene ${index + 1}` }),
        );
      }),
    );
  }
  return panel;
}
