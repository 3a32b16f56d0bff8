// Keeps a club's page up to date: who is here, and who is at the table. For anything else it is drawn again.

import { find, findAll, showWhen } from "../../lib/dom.js";
import { Connection, NEW_COOKIE_MS, WAITING_SILENCE_MS } from "../common/connection.js";

/** @import { ClubNow } from "../../table/types.js" */

const club = find("#club");
let isStale = false;
let isLeaving = false;

/** @param {ClubNow} now */
function draw(now) {
  showWhen(find(".club-play"), now);
  for (const face of findAll(".club-faces [data-member]")) {
    const id = Number(face.dataset.member);
    face.dataset.state = now.seated.includes(id) ? "seated" : now.here.includes(id) ? "here" : "away";
  }
  isStale = now.edition !== club.dataset.edition;
}

/** Not while somebody is choosing something, nor on the way to the table, which a reload would cancel. */
function reloadIfStale() {
  if (isStale && !isLeaving && !document.querySelector("dialog[open], #club :is(input, select):focus")) {
    isLeaving = true;
    location.reload();
  }
}

const connection = new Connection(
  () => `/ws${club.dataset.path}`,
  {
    message(message) {
      if (message.type === "club") draw(message);
      reloadIfStale();
    },
    link(link) {
      if (link !== "refused" && link !== "closed") return;
      setTimeout(() => isLeaving || location.reload(), NEW_COOKIE_MS);
    },
  },
  WAITING_SILENCE_MS,
);

addEventListener("submit", () => {
  isLeaving = true;
});
addEventListener("pageshow", () => {
  isLeaving = false;
});
// A tablet that has slept cannot tell that its socket is dead.
document.addEventListener("visibilitychange", () => document.hidden || connection.open());
connection.open();
