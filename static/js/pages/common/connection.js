// The socket, kept open. A network that vanishes often closes nothing, so silence counts as a lost connection too.

import { dropDeadConnections } from "../../lib/requests.js";

/** @import { ServerMessage } from "../../table/types.js" */
/** @typedef {"open" | "lost" | "blocked" | "refused" | "closed"} Link */

// A match's socket is pinged every 2 s, and that of a class or a club every 3.
const SILENCE_MS = 4200;
export const WAITING_SILENCE_MS = 6200;
// Signing in closes the old sockets a moment before the browser has its new cookie.
export const NEW_COOKIE_MS = 1000;
const LONGEST_OPENING_MS = 12_000;
const RETRY_MS = [100, 250, 500, 1000, 1500];
const SLOW_DOWN_MS = 4000;
const TRIES_BEFORE_BLOCKED = 3;
// Signed in or out elsewhere, forbidden, not found: only a fresh page can say what now holds.
const REFUSED = [4401, 4403, 4404];
const NOT_FOUND = 4404;
const TOO_MANY = 4429;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #failures = 0;
  #timeouts = 0;
  #everOpened = false;
  #wasOpen = false;
  #path;
  #listener;
  #silenceMs;

  /**
   * @param {() => string} path
   * @param {{message: (message: ServerMessage) => void, link: (link: Link) => void}} listener
   */
  constructor(path, listener, silenceMs = SILENCE_MS) {
    this.#silenceMs = silenceMs;
    this.#path = path;
    this.#listener = listener;
    addEventListener("online", () => this.#socket || this.open());
    // A page kept for the Back button would otherwise hold its seat as if someone were there.
    addEventListener("pagehide", () => this.#drop());
    addEventListener("pageshow", (event) => event.persisted && this.open());
  }

  open() {
    this.#drop();
    if (this.#wasOpen) dropDeadConnections();
    this.#wasOpen = false;
    try {
      this.#socket = new WebSocket(
        `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${this.#path()}`,
      );
    } catch {
      // Safari throws where other browsers close the socket.
      return this.#retry(0);
    }
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = ({ code }) => this.#retry(code);
    this.#expectWithin(Math.min(LONGEST_OPENING_MS, SILENCE_MS * (1 + this.#timeouts / 2)));
  }

  /**
   * Nothing is queued: a press that cannot go now would be about another card by the time it could.
   * @param {object} message
   */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (message.type === "ping") this.send({ type: "pong", n: message.n });
    this.#expectWithin(this.#silenceMs);
    if (["hello", "class", "club"].includes(message.type)) {
      this.#everOpened = this.#wasOpen = true;
      this.#failures = this.#timeouts = 0;
      this.#listener.link("open");
    }
    this.#listener.message(message);
  }

  /** @param {number} ms */
  #expectWithin(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timeouts++;
      this.#retry(0);
    }, ms);
  }

  /** @param {number} closeCode */
  #retry(closeCode) {
    this.#drop();
    // Only a moderator takes a table away from under an open socket.
    if (closeCode === NOT_FOUND && this.#everOpened && !this.#failures) return this.#listener.link("closed");
    if (REFUSED.includes(closeCode)) return this.#listener.link("refused");
    const wait = closeCode === TOO_MANY ? SLOW_DOWN_MS : RETRY_MS[Math.min(this.#failures, RETRY_MS.length - 1)];
    this.#failures++;
    if (this.#everOpened) this.#listener.link("lost");
    else if (this.#failures >= TRIES_BEFORE_BLOCKED || this.#timeouts) this.#listener.link("blocked");
    // A little spread keeps a whole class from knocking at the same instant.
    this.#timer = setTimeout(() => this.open(), wait * (1 + Math.random() / 3));
  }

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
