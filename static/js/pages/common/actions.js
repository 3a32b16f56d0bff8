// Forms and buttons that POST to the match without leaving the page. What they change comes back over the socket.

import { find } from "../../lib/dom.js";
import { submit, wait } from "../../lib/requests.js";
import { refusal } from "./notices.js";

const SETTLE_MS = 350;
const LONGEST_FREEZE_MS = 3000;

/**
 * @param {string} url
 * @param {Record<string, string> | FormData} fields
 * @param {(reason: string, code?: string) => void} refused
 * @returns {Promise<string | null>} The match to go to, or null if the server said no.
 */
export async function post(url, fields = {}, refused = refusal) {
  const answer = await submit(url, fields, find("[name=csrfmiddlewaretoken]").getAttribute("value") ?? "");
  if (!answer.ok) refused(answer.message, answer.error);
  return answer.ok ? answer.url : null;
}

/**
 * Post for a tap. The waiting room or the menu takes no other until it has stopped moving: the second half of a
 * double tap would land on whatever has slid under the finger.
 * @type {typeof post}
 */
export async function tap(url, fields, refused) {
  const moving = document.querySelector("#menu[open]") ? document.body : document.querySelector("#room");
  moving?.classList.add("untouchable");
  // A request that hangs must not freeze the page.
  const answer = post(url, fields, refused);
  Promise.race([answer, wait(LONGEST_FREEZE_MS)])
    .then(() => wait(SETTLE_MS))
    .then(() => moving?.classList.remove("untouchable"));
  return answer;
}

/**
 * Take over every form with `data-then`, which says what follows: "stay", one of `sequels`, or a path to go to.
 * A refusal shows in the form's own `.errors`, if it has one, unless a sequel is named for its code.
 * @param {Record<string, (url: string) => void>} sequels
 */
export function takeOverForms(sequels) {
  const busy = new Set();
  document.addEventListener("submit", async (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const { then } = form.dataset;
    if (!then) return;
    event.preventDefault();
    if (busy.has(form)) return;
    busy.add(form);
    const errors = form.querySelector(".errors");
    errors?.replaceChildren();
    const url = await tap(form.action, new FormData(form), (reason, code = "") => {
      if (code in sequels) sequels[code]("");
      else if (errors) errors.append(reason);
      else refusal(reason);
    });
    setTimeout(() => busy.delete(form), url ? SETTLE_MS : 0);
    if (!url) return;
    if (then in sequels) sequels[then](url);
    else if (then !== "stay") location.assign(then);
    else if (errors) form.reset();
  });
}
