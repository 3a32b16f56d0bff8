// The replay viewer: one playhead, and every part of the page drawn from where it stands.

import { chooseDeck, chosenDeck } from "../../lib/cards.js";
import { element, find, setText, show } from "../../lib/dom.js";
import { Reel } from "../../table/replay/reel.js";
import { clock } from "../../table/sentences.js";
import { gameOf } from "../../variants/index.js";
import { Address, askedSeq } from "./address.js";
import { setUpChart } from "./chart.js";
import { setUpControls } from "./controls.js";
import { setUpEvents } from "./events.js";
import { setUpLosses } from "./losses.js";
import { invitation, photoFinish, sight } from "./moment.js";
import { Playhead } from "./playhead.js";
import { setUpReveal } from "./reveal.js";
import { figures, figureTitles, highlights } from "./summary.js";

// Events that share a moment, such as a win and the exit that it causes, each get their motion.
const MOST_STEPS_ANIMATED = 6;
const LINGER_MS = 350;

/** @type {{link: string | null, mine: number[], animals: string[]}} */
const { link, mine, animals } = JSON.parse(find("#page-data").textContent ?? "");
const reel = new Reel(JSON.parse(find("#reel").textContent ?? ""), gameOf);
const { players, game, telling, matchDeck } = reel;
for (const [seat, player] of players.entries()) Object.assign(player, { animal: animals[seat] });
const stage = find("#stage");
const revealing = /** @type {HTMLInputElement} */ (find("#reveal"));
const pictures = /** @type {HTMLInputElement} */ (find("#pictures"));
stage.style.setProperty("--players", String(players.length));

const playhead = new Playhead(reel, askedSeq(), draw);
/** @type {(seq: number) => void} */
const seek = (seq) => playhead.seek(seq);
/** @type {(seq: number) => string} */
const sentenceFor = (seq) => game.describe(reel.frame(seq), { ...table.setting, you: null });

const table = new game.Table(find("#table"), {
  players,
  mine,
  matchDeck,
  deck: chosenDeck(game.usualDeck(reel.options)),
});
const drawControls = setUpControls(reel, playhead);
const events = setUpEvents(reel, sentenceFor, seek);
const drawChart = setUpChart(reel, seek);
const reveal = setUpReveal(reel, table);
const drawLosses = setUpLosses(reel, mine, showRace);
const address = new Address(link);

function draw() {
  const { seq, playing } = playhead;
  const sentence = sentenceFor(seq);
  drawTable();
  drawMoment();
  // Played aloud, the sentences would run far behind the cards.
  find("#caption").setAttribute("aria-live", playing ? "off" : "polite");
  // On a phone the photo finish may be out of sight, so a stop at a race gives its verdict here too.
  const race = reel.openRace(seq);
  const caption = !playing && race?.last_call === seq ? telling.verdict(race, reel) : sentence;
  show(find("#caption"), `${seq} ${caption}`, () => [element("span", "", caption)]);
  setText(find("#chart-caption"), `${clock(reel.timeOf(seq))} · ${sentence}`);
  drawControls(sentence);
  drawChart(seq);
  events.follow(seq);
  drawLosses(seq);
  address.follow(seq);
  stage.dataset.seq = String(seq);
}

function drawTable() {
  const { seq, playing, speed } = playhead;
  const steps = seq - (table.frame?.seq ?? seq);
  const animate = steps > 0 && steps <= (playing ? MOST_STEPS_ANIMATED : 1);
  for (let next = animate ? seq - steps + 1 : seq; next <= seq; next++) {
    const race = reel.openRace(next);
    const marked = race && reel.frame(race.settled).race;
    table.draw(reel.frame(next), { animate, marked, lingerMs: playing ? LINGER_MS / speed : 0 });
  }
  if (revealing.checked) reveal(seq);
}

function drawMoment() {
  const incident = reel.incident(playhead.seq);
  const { deck, setting } = table;
  const panel = find("#moment");
  const focused = panel.contains(document.activeElement);
  if (!incident) show(panel, "", () => invitation(reel, mine, seek));
  else if ("lanes" in incident) show(panel, `${incident.settled} ${deck}`, () => photoFinish(incident, reel, setting));
  else show(panel, `${incident.call} ${deck}`, () => sight(incident, reel, setting));
  if (focused && !panel.contains(document.activeElement)) panel.focus({ preventScroll: true });
}

/** @param {number} seq */
function showRace(seq) {
  seek(seq);
  find("[name=pane][value=moment]").click();
}

/** @param {number} seq */
function visit(seq) {
  showRace(seq);
  find("#moment").focus({ preventScroll: true });
  stage.scrollIntoView({ block: "nearest" });
}

revealing.addEventListener("change", () => {
  find("#piles").hidden = !revealing.checked;
  stage.classList.toggle("revealing", revealing.checked);
  draw();
});
find("#deck-choice").hidden = !game.deckIsChosen;
pictures.checked = table.deck === "pictures";
pictures.addEventListener("change", () => {
  table.set({ deck: pictures.checked ? "pictures" : "classic" });
  chooseDeck(table.deck);
  events.clear();
  draw();
});
find(".replay-panes").addEventListener("change", ({ target }) => {
  stage.dataset.pane = /** @type {HTMLInputElement} */ (target).value;
});

setText(find("#outcome"), sentenceFor(reel.length));
find("#highlights").append(...highlights(reel, visit));
setText(find("#chart-title"), telling.chartTitle);
find("#figure-titles").append(...figureTitles(reel));
find("#figures").append(...figures(reel, mine));
draw();
