/** One page's experiments on the screen. It owns the place, and publishes it with the values. */

import { format, parse, splitScene, withoutTokens } from "./address.js";
import { Controls } from "./controls.js";
import { arrange, changeDetector, fill, h, write } from "./dom.js";
import { Guide } from "./guide.js";
import { lookOf } from "./look.js";
import { Session } from "./session.js";
import { Stage } from "./stage.js";
import { Tools } from "./tools.js";

const PUBLISH_MS = 250;
const STREAMLIT_AWAY = "[data-test-connection-state]:not([data-test-connection-state=CONNECTED])";

/** Each experiment's last values and each page's last experiment, for coming back to. */
const remembered = { values: /** @type {Map<string, Values>} */ (new Map()), exp: new Map() };

const nameOf = (/** @type {Outline} */ { path }) => path.split("/")[1];

export class Bench {
  place = parse("")[0];
  /** @type {Reply | null} */
  #pinned = null;
  /** @type {Guess | null} */
  #guess = null;
  /** @type {Look | null} */
  #look = null;
  #linkProblem = "";
  #publishing = 0;
  #announcing = 0;
  #newReport = changeDetector();
  #closed = false;

  #tabs = h("nav", { class: "whp-tabs", "aria-label": "Experiments" });
  #question = h("h1", { class: "whp-question" });
  #remarks = h("p", { class: "whp-remarks", role: "status" });
  #toast = h("p", { class: "whp-toast", role: "status" });
  #side = h("div", { class: "whp-side" });
  #stage = new Stage((name, vertex) => this.#toggle(name, vertex));
  #guide = new Guide(this);
  #tools = new Tools(this);
  #connection;

  /** @param {Host} host @param {PageData} page @param {import("./connection.js").Connection} connection */
  constructor(host, page, connection) {
    this.host = host;
    this.page = page;
    this.outlines = page.outlines;
    this.outline = page.outlines[0];
    this.slug = this.outline.path.split("/")[0];
    this.#connection = connection;
    this.session = new Session(connection, this.outline.path, {}, () => {});
    this.controls = new Controls(this.session, page);
    connection.onWait = (message, progress) =>
      this.session.settled || this.#stage.flag("waiting", message, progress);
    connection.onGuess = (guess) => ((this.#guess = guess), this.#render());
    connection.onReopen = () => this.session.load(this.session.values);

    fill(
      this.#tabs,
      ...this.outlines.map((each) =>
        this.link(`${this.slug}?exp=${nameOf(each)}`, each.title, () => this.choose(each)),
      ),
    );
    this.element = h(
      "section",
      { class: "whp", "aria-label": "Experiment" },
      h("div", { class: "whp-top" }, this.#tabs, this.#tools.element),
      this.#question,
      h("div", { class: "whp-body" }, this.#side, this.#stage.element),
      this.#toast,
    );
  }

  get hiddenLayers() {
    return new Set(this.outline.layers.slice(this.place.reveal ?? Infinity).map(([name]) => name));
  }

  get talking() {
    return this.place.present || this.place.reveal !== null || this.place.scenes.length > 0;
  }

  get presetShown() {
    return this.session.reply?.preset ?? null;
  }

  get address() {
    return `${location.origin}${this.page.base}/${this.slug}?${format(this.place, this.session.values)}`;
  }

  /** What is on show, as a lecture keeps it. */
  get scene() {
    const { exp, reveal, pin } = this.place;
    return `${this.slug}?${format({ exp, reveal, pin }, this.session.values)}`;
  }

  /** @returns {Showing} */
  get showing() {
    return {
      look: (this.#look ??= lookOf(this.element, this.place.present)),
      hidden: this.hiddenLayers,
      pinned: this.#pinned?.frame,
      guess: this.place.guess && this.#guess?.guess === this.place.guess ? this.#guess : null,
      moving: this.session.moving,
    };
  }

  /** Shows what a link asks for. What it leaves unsaid is as this visitor left it.
   * @param {Place} place @param {Values} values */
  async open(place, values) {
    const exp = place.exp || (Object.keys(values).length ? "" : remembered.exp.get(this.slug));
    const outline = this.outlines.find((each) => nameOf(each) === exp) ?? this.outlines[0];
    const unknown = exp && nameOf(outline) !== exp;
    this.#linkProblem = unknown
      ? `exp: this page has no experiment “${exp.slice(0, 40)}”, so it shows its first.`
      : "";
    if (unknown || !Object.keys(values).length) values = remembered.values.get(outline.path) ?? {};

    const [controls, session] = [
      this.controls,
      new Session(
        this.#connection,
        outline.path,
        values,
        () => session === this.session && this.#render(),
      ),
    ];
    if (outline !== this.outline) this.#stage.clear();
    [this.outline, this.session, this.#pinned] = [outline, session, null];
    this.controls = new Controls(session, this.page);
    controls.stop();
    arrange(this.#side, [this.controls.element, this.#remarks, this.#guide.element]);
    this.move({ ...place, exp: nameOf(outline) });
    // On a phone the tabs scroll sideways.
    this.#tabs.scrollLeft =
      /** @type {HTMLElement} */ (this.#tabs.children[this.outlines.indexOf(outline)]).offsetLeft -
      80;
    if (place.pin) {
      const pinned = await this.#connection.ask(`${outline.path}?${place.pin}`);
      if (session !== this.session) return;
      this.#pinned = pinned;
      if (!pinned?.frame) this.#linkProblem = "pin: the pinned frame cannot be drawn.";
    }
    await session.load(values);
  }

  /** @param {Partial<Place>} changes */
  move(changes) {
    Object.assign(this.place, changes);
    if (changes.guess) this.#connection.readGuess(changes.guess);
    const { layers, proofSteps } = this.outline;
    const step = (this.place.reveal ?? 0) - layers.length;
    document.body.classList.toggle("whp-present", this.place.present);
    document.body.classList.toggle(
      "whp-proof",
      this.place.present && step > 0 && step <= proofSteps,
    );
    this.restyle();
    // At once, so that nothing below the chart gives away what was just hidden.
    this.#publish();
  }

  /** Opens a scene, on this page or another. @param {string} scene @param {Partial<Place>} around */
  go(scene, around = {}) {
    const { slug, query } = splitScene(scene);
    const [place, values] = parse(query);
    if (slug === this.slug) return this.open({ ...place, ...around }, values);
    this.#publish();
    // Streamlit follows the history, as it does for the Back button.
    history.pushState(
      null,
      "",
      `${this.page.base}/${slug}?${format({ ...place, ...around }, values)}`,
    );
    dispatchEvent(new PopStateEvent("popstate"));
  }

  /** @param {Outline} outline @param {number | null} reveal */
  choose(outline, reveal = null) {
    this.open({ ...parse("")[0], exp: nameOf(outline), present: this.place.present, reveal }, {});
  }

  /** A real link, which a plain click follows without reloading.
   * @param {string} scene @param {string} text @param {() => void} follow */
  link(scene, text, follow) {
    const onclick = (/** @type {MouseEvent} */ event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      follow();
    };
    return h("a", { href: `${this.page.base}/${scene}`, onclick }, text);
  }

  /** @param {number} index */
  usePreset(index, reveal = this.place.reveal) {
    this.#startFrom(this.outline.presets[index].settings);
    this.move({ reveal, guess: "" });
  }

  reset() {
    this.#startFrom({});
  }

  resample() {
    if (this.session.reply?.random)
      this.session.change({ seed: String((Number(this.session.values.seed) + 1) % 2 ** 32) });
  }

  togglePin() {
    const { reply } = this.session;
    this.#pinned = !this.place.pin && reply?.frame ? reply : null;
    this.move({
      pin: this.#pinned ? String(new URLSearchParams(withoutTokens(this.#pinned.values))) : "",
    });
  }

  askForGuess() {
    this.move({ reveal: this.place.reveal ?? 0 });
    this.#guide.askForGuess();
  }

  /** @param {string} message */
  announce(message, lasting = false) {
    clearTimeout(this.#announcing);
    write(this.#toast, message);
    this.#announcing = setTimeout(() => write(this.#toast, ""), lasting ? 60_000 : 5000);
  }

  /** After a change of theme or of the window's size. */
  restyle() {
    this.#look = null;
    this.#render();
  }

  close() {
    this.#closed = true;
    this.controls.stop();
    this.#stage.clear();
    this.#connection.fetchAhead([]);
    clearTimeout(this.#publishing);
  }

  /** @param {Values} values */
  #startFrom(values) {
    this.controls.stop();
    this.#linkProblem = "";
    this.session.load(values);
  }

  /** @param {string} name @param {number} vertex */
  #toggle(name, vertex) {
    const chosen = new Set((this.session.values[name] ?? "").split(",").filter(Boolean));
    if (!chosen.delete(String(vertex))) chosen.add(String(vertex));
    this.session.change({ [name]: [...chosen].join() });
  }

  #render() {
    if (this.#closed) return;
    const { reply, settled, failure, values } = this.session;
    const problem = failure || reply?.error;
    if (reply?.frame) this.#stage.show(reply.frame, this.showing);
    this.#stage.flag(
      !settled || !(reply || failure) ? "waiting" : problem ? "void" : "",
      settled ? problem : "",
    );
    if (reply && !failure) this.controls.update(reply.controls);
    document.body.classList.toggle("whp-moving", this.session.moving);
    this.#guide.update();
    this.#tools.update();
    write(this.#question, this.outline.question);
    write(this.#remarks, this.#remarksOn(reply).join(" "));
    [...this.#tabs.children].forEach((tab, index) => {
      tab.ariaCurrent = this.outlines[index] === this.outline ? "page" : null;
    });
    remembered.exp.set(this.slug, this.place.exp);
    remembered.values.set(this.outline.path, values);
    clearTimeout(this.#publishing);
    if (settled && !this.session.moving) this.#publishSoon();
  }

  #publishSoon() {
    clearTimeout(this.#publishing);
    this.#publishing = setTimeout(() => this.#publish(), PUBLISH_MS);
  }

  /** @param {Reply | null} reply */
  #remarksOn(reply) {
    const refused = Object.entries(reply?.refused ?? {}).map(
      ([name, reason]) => `${name}: ${reason} The default is used.`,
    );
    const pinned = Object.entries(withoutTokens(this.#pinned?.values ?? {}));
    const current = withoutTokens(reply?.values ?? {});
    const moved = pinned
      .filter(([name, text]) => current[name] !== text)
      .map((pair) => pair.join(" = "));
    const ghost = moved.length ? `The faint curves are pinned at ${moved.join(", ")}.` : "";
    return [this.#linkProblem, ...refused, ...(reply?.adjusted ?? []), ghost].filter(Boolean);
  }

  /** Writes the address bar, and tells Python what to put below. */
  #publish() {
    const { reply, settled, key, values } = this.session;
    // Streamlit moves the address on before it takes this page down.
    if (
      this.#closed ||
      !reply ||
      !settled ||
      !location.pathname.replace(/\/$/, "").endsWith(`/${this.slug}`)
    )
      return;
    // The history entry keeps the tokens of uploads, so that a reload finds them.
    history.replaceState({ whp: { address: this.address, values } }, "", this.address);
    // After an outage frames may flow again before Streamlit is back, and it refuses reports.
    if (document.querySelector(STREAMLIT_AWAY)) return this.#publishSoon();
    const { reveal, present } = this.place;
    const shown = { key, reveal, presenting: present, session: this.page.session };
    if (this.#newReport(shown)) this.host.setStateValue("shown", shown);
  }
}
