// The end of a match: confetti on the table, and then the result, which the server writes.

import { drawAnimals } from "../../lib/animals.js";
import { copyOnClick } from "../../lib/copying.js";
import { calm, element, find, findAll, unspoken } from "../../lib/dom.js";
import { wait } from "../../lib/requests.js";
import { gameOf } from "../../variants/index.js";
import "../common/sending.js";

/** @import { Room } from "../../table/types.js" */

const CELEBRATION_MS = 2200;
const QUIET_MS = 1000;
const UNTOUCHABLE_MS = 600;
const RETRY_MS = 1500;
const CONFETTI = 60;

let lastPress = -Infinity;
for (const press of ["pointerdown", "keydown"]) {
  addEventListener(press, (event) => {
    if (!("repeat" in event && event.repeat)) lastPress = performance.now();
  });
}

/** @type {(room: Room) => void} The server writes the result, but can neither draw nor set a style. */
export function drawResult({ options, deck: matchDeck }) {
  const result = find("#result");
  drawAnimals(result);
  for (const face of result.querySelectorAll("[data-cheers] .mascot")) face.setAttribute("data-mood", "cheer");
  for (const lane of findAll("[data-behind]")) lane.style.setProperty("--behind", lane.dataset.behind ?? "");
  for (const missed of findAll("[data-fact]")) {
    const drawn = gameOf(options).fact?.(JSON.parse(missed.dataset.fact ?? ""), { deck: "classic", matchDeck });
    if (!drawn) continue;
    missed.firstElementChild?.classList.add("visually-hidden");
    missed.append(unspoken(drawn));
  }
  for (const button of findAll("[data-copies]", result)) {
    copyOnClick(button, /** @type {HTMLInputElement} */ (find(button.dataset.copies ?? "")));
  }
}

export function throwConfetti() {
  if (document.hidden || calm.matches) return;
  const sky = element("div", "confetti");
  document.body.append(sky);
  const falls = Array.from({ length: CONFETTI }, (_, index) => {
    const scrap = sky.appendChild(element("i", `seat-${index % 12}`));
    const [x, drift] = [Math.random() * 100, Math.random() * 30 - 15];
    const transform = [
      `translate(${x}vw, -5vh) rotate3d(1, 1, 1, 0turn)`,
      `translate(${x + drift}vw, 105vh) rotate3d(1, 1, 1, ${drift / 3}turn)`,
    ];
    const timing = { duration: 2000 + Math.random() * 1500, delay: Math.random() * 1200 };
    return scrap.animate({ transform }, { ...timing, easing: "ease-in", fill: "both" }).finished;
  });
  Promise.allSettled(falls).then(() => sky.remove());
}

/**
 * Put the result on the page once the slapping has stopped, so that no button appears under a finger.
 * @param {string} path
 * @param {Room} room
 * @param {() => void} reveal
 */
export async function bringResult(path, room, reveal) {
  const [html] = await Promise.all([fetchResult(path), wait(CELEBRATION_MS)]);
  while (performance.now() - lastPress < QUIET_MS) await wait(100);
  find("#result").innerHTML = html;
  drawResult(room);
  document.body.classList.add("untouchable");
  reveal();
  find("#result-heading").focus();
  await wait(UNTOUCHABLE_MS);
  document.body.classList.remove("untouchable");
}

/** @param {string} path */
async function fetchResult(path) {
  for (;;) {
    try {
      const response = await fetch(`${path}result/`);
      if (response.ok) return await response.text();
      // The page itself can say why it is closed to us.
      if ([403, 404].includes(response.status)) location.reload();
    } catch {
      // The banner already says that the connection is lost.
    }
    await wait(RETRY_MS);
  }
}
