/** The current values of one experiment, and the frame that goes with them. */

/** @implements {Hands} */
export class Session {
  /** What was last asked for; once `settled`, as the server spelled it. @type {Values} */
  values;
  /** @type {Reply | null} */
  reply = null;
  failure = "";
  /** A slider is held or playing. */
  moving = false;

  #asked = 0;
  #answered = 0;
  /** The other values stay as they were while one slider moves, so that a clamp is undone on the
   * way back. @type {{name: string, values: Values} | null} */
  #anchor = null;
  #attended = "";
  #connection;
  #onUpdate;

  /**
   * @param {import("./connection.js").Connection} connection @param {string} path
   * @param {Values} values @param {() => void} onUpdate
   */
  constructor(connection, path, values, onUpdate) {
    this.#connection = connection;
    this.path = path;
    this.values = values;
    this.#onUpdate = onUpdate;
  }

  get settled() {
    return this.#answered === this.#asked;
  }

  get key() {
    return this.keyOf(this.values);
  }

  /** @param {Values} values */
  keyOf(values) {
    return `${this.path}?${new URLSearchParams(values)}`;
  }

  /** Starts afresh from these values. A bad one falls back to its default. @param {Values} values */
  async load(values) {
    this.#anchor = null;
    await this.#request(values);
    this.attend(this.#attended);
  }

  /** A bad value changes nothing. @param {Values} patch */
  async change(patch) {
    const before = this.values;
    const held = Object.keys(patch).map((name) => this.#held(name));
    const objection = (/** @type {Reply} */ { refused, unreadable, error = "" }) =>
      Object.keys(patch)
        .map((name) => refused[name])
        .find(Boolean) ?? (unreadable && !this.reply?.unreadable ? error : "");
    this.#anchor = null;
    const reason = await this.#request(Object.assign({}, before, ...held, patch), objection);
    if (reason) await this.#request(before);
    this.attend(this.#attended);
    return reason;
  }

  /** @param {string} name @param {string} stop */
  slide(name, stop) {
    this.#anchor = { name, values: this.#around(name) };
    this.#request({ ...this.#anchor.values, [name]: stop });
  }

  /** Fetches the frames of a slider's other stops, nearest first. @param {string} name */
  attend(name) {
    this.#attended = name;
    const slider =
      this.reply?.frame && this.reply.controls.find((control) => control.name === name);
    if (!slider) return;
    const values = this.#around(name);
    const distance = (/** @type {number} */ index) => Math.abs(index - slider.at - 0.25);
    const order = [...slider.stops.keys()].sort((a, b) => distance(a) - distance(b));
    this.#connection.fetchAhead(
      order.map((index) => this.keyOf({ ...values, [name]: slider.stops[index] })),
    );
  }

  /** @param {boolean} held */
  grip(held) {
    this.moving = held;
    if (!held) this.#onUpdate();
  }

  /** @param {string} name */
  #around(name) {
    return this.#anchor?.name === name
      ? this.#anchor.values
      : { ...this.values, ...this.#held(name) };
  }

  /** Keeps in place the sliders whose range follows `name`. @param {string} name @returns {Values} */
  #held(name) {
    const followers = this.reply?.controls.filter(({ follows }) => follows?.includes(name)) ?? [];
    const current = followers.filter((control) => control.text === this.values[control.name]);
    return Object.fromEntries(
      current.map((control) => [control.name, control.held ?? control.text]),
    );
  }

  /** @param {Values} values @param {(reply: Reply) => string} objection */
  async #request(values, objection = () => "") {
    const turn = ++this.#asked;
    this.values = values;
    let reply = this.#connection.cached(this.key) ?? null;
    if (!reply) {
      const asking = this.#connection.ask(this.key);
      this.#onUpdate();
      reply = await asking;
    }
    if (!reply || turn < this.#answered) return "";
    const reason = reply.failure ? "" : objection(reply);
    if (reason) return turn === this.#asked ? reason : "";

    this.#answered = turn;
    this.failure = reply.failure ?? "";
    if (!reply.failure) {
      this.reply = reply;
      if (this.settled) this.values = reply.values;
    }
    this.#onUpdate();
    return "";
  }
}
