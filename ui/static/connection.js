/** The socket to the server (see ui/frames.py), and the frames already fetched over it. */

const MOST_CACHED_BYTES = 48e6;
// A frame that takes longer than this is dropped as soon as another is wanted.
const PATIENCE_MS = 400;

/** @typedef {{key: string, resolve: (reply: Reply | null) => void}} Wish */

export class Connection {
  /** @type {(message: string, progress?: number) => void} */
  onWait = () => {};
  /** @type {(guess: Guess) => void} */
  onGuess = () => {};
  onReopen = () => {};

  /** @type {Map<string, {reply: Reply, bytes: number}>} */
  #cache = new Map();
  #bytes = 0;
  /** The frame that the server is working on, and the one to ask for after it. @type {Wish | null} */
  #sent = null;
  /** @type {Wish | null} */
  #next = null;
  #sentAt = 0;
  #failures = 0;
  #timer = 0;
  /** The last message of each kind that could not be sent. @type {Record<string, unknown>} */
  #unsent = {};
  #address;
  #socket;

  /** @param {string} base */
  constructor(base) {
    this.#address = `${location.origin.replace("http", "ws")}${base}/_whp/frames`;
    this.#socket = this.#open();
  }

  /** @param {string} key */
  cached(key) {
    return this.#cache.get(key)?.reply;
  }

  /** Resolves to null if a later wish overtakes this one.
   * @param {string} key @returns {Promise<Reply | null>} */
  ask(key) {
    return new Promise((resolve) => {
      this.#next?.resolve(null);
      this.#next = { key, resolve };
      this.#advance();
    });
  }

  /** @param {string[]} keys */
  fetchAhead(keys) {
    this.#send(
      "ahead",
      keys.filter((key) => !this.#cache.has(key)),
    );
  }

  /** @param {string} text */
  readGuess(text) {
    this.#send("guess", text);
  }

  #advance() {
    clearTimeout(this.#timer);
    if (!this.#next) return;
    const wait = this.#sent ? this.#sentAt + PATIENCE_MS - performance.now() : 0;
    if (wait > 0) {
      this.#timer = setTimeout(() => this.#advance(), wait);
      return;
    }
    this.#sent?.resolve(null);
    [this.#sent, this.#next, this.#sentAt] = [this.#next, null, performance.now()];
    this.#send("want", this.#sent.key);
  }

  /** @param {string} kind @param {unknown} content */
  #send(kind, content) {
    if (this.#socket.readyState === WebSocket.OPEN)
      this.#socket.send(JSON.stringify({ [kind]: content }));
    else this.#unsent[kind] = content;
  }

  #open() {
    const socket = new WebSocket(this.#address);
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) =>
      this.#receive(JSON.parse(new TextDecoder().decode(data)), data.byteLength);
    socket.onopen = () => {
      const unsent = { ...(this.#sent && { want: this.#sent.key }), ...this.#unsent };
      this.#unsent = {};
      for (const [kind, content] of Object.entries(unsent)) this.#send(kind, content);
      if (this.#failures) {
        // The server may be a new one, with other code and no uploads.
        this.#cache.clear();
        this.#bytes = this.#failures = 0;
        this.onReopen();
      }
    };
    socket.onclose = () => {
      this.onWait("The server cannot be reached. Trying again…");
      setTimeout(() => (this.#socket = this.#open()), Math.min(200 * 2 ** this.#failures++, 2000));
    };
    return socket;
  }

  /** @param {any} message @param {number} bytes */
  #receive(message, bytes) {
    if ("guess" in message) return this.onGuess(message);
    if (message.frame) this.#keep(message, bytes);
    const wish = this.#sent;
    if (!wish || wish.key !== message.key) return;
    if (message.progress === null) return this.onWait("The server is busy. Waiting for a turn…");
    if ("progress" in message) return this.onWait("Computing…", message.progress);
    if (message.busy) {
      this.onWait("The server is busy. Trying again…");
      setTimeout(
        () => wish === this.#sent && this.#send("want", wish.key),
        1000 + 1000 * Math.random(),
      );
      return;
    }
    this.#sent = null;
    this.#advance();
    wish.resolve(message);
  }

  /** @param {Reply} reply @param {number} bytes */
  #keep(reply, bytes) {
    if (this.#cache.has(reply.key)) return;
    this.#cache.set(reply.key, { reply, bytes });
    this.#bytes += bytes;
    for (const [key, oldest] of this.#cache) {
      if (this.#bytes <= MOST_CACHED_BYTES) break;
      this.#cache.delete(key);
      this.#bytes -= oldest.bytes;
    }
  }
}
