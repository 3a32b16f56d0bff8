// A practice snap: cards turn on two piles until they pair, and the pair waits for as long as the learner needs.

import { cardBack, cardFace, cardName, chooseDeck, chosenDeck, deckOf } from "../../lib/cards.js";
import { find } from "../../lib/dom.js";
import { fill, gettext } from "../../lib/i18n.js";

const RANKS = [..."A23456789TJQK"];
const PACE_MS = 1400;
const DOUBLE_TAP_MS = 300;

const stage = find(".practice");
const piles = [...stage.querySelectorAll(".practice-pile")];
const button = find(".practice-button");

let deck = chosenDeck("classic");
/** @type {(string | null)[]} */
let tops = [null, null];
let pairShownAt = 0;
let pressedAt = -DOUBLE_TAP_MS;
let timer = 0;

/** @template T @param {T[]} choices */
const pick = (choices) => choices[Math.floor(Math.random() * choices.length)];

function drawPiles() {
  for (const [side, card] of tops.entries()) piles[side].replaceChildren(card ? cardFace(card, deck) : cardBack());
}

/**
 * @param {"watching" | "won"} state
 * @param {string} label the button's
 * @param {string} sentence
 */
function enter(state, label, sentence) {
  stage.dataset.state = state;
  button.textContent = label;
  find(".practice-says").textContent = sentence;
}

/**
 * @param {number} side
 * @param {number} misses how many cards come before the pair
 */
function flip(side, misses) {
  const other = tops[1 - side]?.[0];
  const rank = misses === 0 && other ? other : pick(RANKS.filter((each) => !tops.some((top) => top?.[0] === each)));
  const card = rank + pick(side === 0 ? ["H", "C"] : ["D", "S"]);
  requestAnimationFrame(() => {
    tops[side] = card;
    drawPiles();
    find(".practice-heard").textContent = cardName(card, deck);
    if (misses === 0) pairShownAt = performance.now();
    else timer = setTimeout(() => flip(1 - side, misses - 1), PACE_MS);
  });
}

function start() {
  clearTimeout(timer);
  tops = [null, null];
  pairShownAt = 0;
  enter("watching", gettext("Snap!"), gettext("Press when the two cards are the same."));
  flip(0, pick([2, 3, 4]));
}

/** @param {Event} event */
function press({ timeStamp }) {
  if (timeStamp - pressedAt < DOUBLE_TAP_MS) return;
  pressedAt = timeStamp;
  if (stage.dataset.state !== "watching") {
    start();
  } else if (pairShownAt && timeStamp > pairShownAt) {
    const time = Math.round(timeStamp - pairShownAt);
    enter("won", gettext("Again"), fill(gettext("You got it, in %(time)s ms! Both piles are yours."), { time }));
  } else {
    enter("watching", gettext("Snap!"), gettext("Not yet! In a real match, that costs you a card."));
  }
}

// As at the table, it is the press that counts and not the release.
button.addEventListener("pointerdown", press);
button.addEventListener("keydown", (event) => {
  if (!["Space", "Enter"].includes(event.code)) return;
  event.preventDefault();
  if (!event.repeat) press(event);
});
// A screen reader clicks without pressing anything.
button.addEventListener("click", (event) => event.detail === 0 && press(event));

for (const choice of /** @type {NodeListOf<HTMLInputElement>} */ (stage.querySelectorAll("[name=deck]"))) {
  choice.checked = choice.value === deck;
  choice.addEventListener("change", () => {
    deck = deckOf(choice.value);
    chooseDeck(deck);
    drawPiles();
  });
}
drawPiles();
