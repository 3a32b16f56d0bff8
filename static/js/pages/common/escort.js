// Takes a child to their table when a round starts, and back to the class when they have seen their result.
// Each page takes the place of the last, so that Back never leads to a table that is over.

import { dropDeadConnections, PROBE_MS } from "../../lib/requests.js";
import { Connection, NEW_COOKIE_MS, WAITING_SILENCE_MS } from "./connection.js";

/** @import { Link } from "./connection.js" */
/** @import { Standing } from "../../table/types.js" */

const RESULT_MS = 10_000;
// A page that was asked for while the server was away, or over a dead connection, may never come.
const TRY_AGAIN_MS = 8000;

export class Escort {
  #path;
  #here;
  #watcher;
  /** @type {Connection | null} */
  #connection = null;
  /** @type {Standing | null} */
  #standing = null;
  #linked = false;
  #leaving = false;
  /** @type {"no" | "unless ended" | "soon" | "now"} */
  #returning = "no";

  /**
   * @param {string} code The class's.
   * @param {string | null} here The table that this page shows.
   * @param {{standing?: (standing: Standing) => void, link?: (link: Link) => void}} watcher
   */
  constructor(code, here, watcher = {}) {
    this.#path = `/c/${code}/`;
    this.#here = here;
    this.#watcher = watcher;
  }

  listen() {
    if (this.#connection) return;
    /** @type {ConstructorParameters<typeof Connection>[1]} */
    const listener = {
      message: (message) => {
        if (message.type === "class") this.follow(message);
      },
      link: (link) => this.#changeLink(link),
    };
    const connection = new Connection(() => `/ws${this.#path}`, listener, WAITING_SILENCE_MS);
    this.#connection = connection;
    // A tablet that has slept cannot tell that its socket is dead.
    document.addEventListener("visibilitychange", () => document.hidden || connection.open());
    connection.open();
  }

  /** @param {Standing} standing Fresh from the server. */
  follow(standing) {
    [this.#standing, this.#linked] = [standing, true];
    this.#watcher.standing?.(standing);
    this.#move();
  }

  /** @param {boolean} played An old result of a finished class is only being looked up, and stays. */
  returnSoon(played) {
    if (this.#returning !== "no") return;
    this.#returning = "unless ended";
    if (played) this.#countDown();
    else this.#move();
  }

  toClass() {
    this.#go(this.#path);
  }

  #countDown() {
    this.#returning = "soon";
    document
      .querySelector("#to-class")
      ?.animate({ backgroundSize: "100% 100%" }, { duration: RESULT_MS, fill: "both" });
    setTimeout(() => {
      this.#returning = "now";
      this.#move();
    }, RESULT_MS);
  }

  /** Never without a live socket: the browser's own error page would not try again. */
  #move() {
    if (!this.#standing || !this.#linked) return;
    const { at_table, match, status } = this.#standing;
    if (at_table && match !== this.#here) this.#go(`/m/${match}/`);
    else if (this.#returning === "now") this.toClass();
    else if (this.#returning === "unless ended" && status !== "ended") this.#countDown();
  }

  /** @param {Link} link */
  #changeLink(link) {
    if (link !== "open") this.#linked = false;
    this.#watcher.link?.(link);
    if (link === "closed") this.toClass();
    if (link === "refused") setTimeout(() => this.toClass(), NEW_COOKIE_MS);
  }

  /** @param {string} url */
  #go(url) {
    if (this.#leaving) return;
    this.#leaving = true;
    setTimeout(dropDeadConnections, TRY_AGAIN_MS - PROBE_MS);
    setTimeout(() => {
      this.#leaving = false;
      this.#move();
    }, TRY_AGAIN_MS);
    if (url === location.pathname) location.reload();
    else location.replace(url);
  }
}
