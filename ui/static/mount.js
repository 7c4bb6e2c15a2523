/** The component's entry point, which Streamlit calls again for a new theme or a new session. */

import { parse } from "./address.js";
import { Bench } from "./bench.js";
import { Connection } from "./connection.js";
import { h } from "./dom.js";
import { rememberArraySearches } from "./hasten.js";
import { onKey } from "./keys.js";

/** @type {WeakMap<HTMLElement, {bench: Bench, unmount: () => void}>} */
const mounted = new WeakMap();
/** Shared by all pages. @type {Connection} */
let connection;
/** @type {Promise<unknown>} */
let loading;

/** @param {Host} host @param {PageData} page */
export async function mount(host, page) {
  connection ??= new Connection(page.base);
  await (loading ??= load(page).then(rememberArraySearches));
  const known = mounted.get(host.parentElement);
  if (known) {
    Object.assign(known.bench, { host, page });
    requestAnimationFrame(() => known.bench.restyle());
    return known.unmount;
  }

  const bench = new Bench(host, page, connection);
  const follow = () => {
    if (!location.pathname.includes(`/${bench.slug}`)) return;
    const [place, values] = parse(location.search);
    const kept = history.state?.whp;
    bench.open(place, kept?.address === location.href ? kept.values : values);
  };
  const listening = new AbortController();
  const { signal } = listening;
  addEventListener("keydown", (event) => onKey(bench, event), { signal });
  addEventListener("resize", () => bench.restyle(), { signal });
  addEventListener("popstate", follow, { signal });
  const unmount = () => {
    listening.abort();
    bench.close();
    bench.element.remove();
    mounted.delete(host.parentElement);
    if (!parse(location.search)[0].present)
      document.body.classList.remove("whp-present", "whp-proof");
  };
  mounted.set(host.parentElement, { bench, unmount });
  host.parentElement.append(bench.element);
  follow();
  return unmount;
}

/** @param {PageData} page */
function load({ assets, styles }) {
  const elements = [
    h("script", { src: `${assets}/plotly.min.js` }),
    ...styles.map((file) => h("link", { rel: "stylesheet", href: `${assets}/${file}` })),
  ];
  document.head.append(...elements);
  return Promise.all(
    elements.map(
      (element) => new Promise((onload, onerror) => Object.assign(element, { onload, onerror })),
    ),
  );
}
