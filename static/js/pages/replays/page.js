// The replay viewer: one playhead, and every part of the page drawn from where it stands.

import { chooseDeck } from "../../lib/cards.js";
import { calm, element, find, setText, show } from "../../lib/dom.js";
import { deckFor } from "../../table/game.js";
import { Reel } from "../../table/replay/reel.js";
import { clock } from "../../table/sentences.js";
import { gameOf } from "../../variants/index.js";
import "../common/sending.js";
import { Address, askedSeq } from "./address.js";
import { setUpChart } from "./chart.js";
import { bestRaces } from "./clips.js";
import { setUpControls } from "./controls.js";
import { setUpEvents } from "./events.js";
import { headline, run } from "./finish.js";
import { setUpLosses } from "./losses.js";
import { invitation, photoFinish, sight } from "./moment.js";
import { widenNames } from "./names.js";
import { Playhead } from "./playhead.js";
import { setUpReveal } from "./reveal.js";
import { figures, figureTitles, highlights } from "./summary.js";

/** @import { Race } from "../../table/replay/reel.js" */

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
const panel = find("#moment");
const raceButtons = find("#race-buttons");
raceButtons.remove();
raceButtons.hidden = false;
stage.style.setProperty("--players", String(players.length));

const playhead = new Playhead(reel, askedSeq(), follow);
/** @type {(seq: number) => void} */
const seek = (seq) => playhead.seek(seq);
/** @type {(seq: number) => string} */
const sentenceFor = (seq) => game.describe(reel.frame(seq), { ...table.setting, you: null });

const table = new game.Table(find("#table"), {
  players,
  mine,
  matchDeck,
  junior: reel.junior,
  options: reel.options,
  deck: deckFor(game, reel.options),
});
widenNames(table);
const drawControls = setUpControls(reel, playhead);
const events = setUpEvents(reel, sentenceFor, seek);
const drawChart = setUpChart(reel, seek);
const reveal = setUpReveal(reel, table);
const drawLosses = setUpLosses(reel, mine, showRace);
const address = new Address(link);

let drawn = "";

/** In slow motion the runners move with every picture, and the rest only with the events. */
function follow() {
  const { seq, playing, clip } = playhead;
  const now = `${seq} ${playing} ${clip?.race.settled}`;
  if (!clip || now !== drawn) draw();
  else run(panel, clip.share);
  drawn = now;
}

function draw() {
  const { seq, place, playing } = playhead;
  const sentence = sentenceFor(seq);
  drawTable();
  drawMoment();
  // Played aloud, the sentences would run far behind the cards.
  find("#caption").setAttribute("aria-live", playing ? "off" : "polite");
  // On a phone the photo finish may be out of sight, so a stop at a race gives its sentence here too.
  const race = reel.openRace(seq);
  const caption = !playing && race?.last_call === seq ? headline(race, reel, mine) : sentence;
  show(find("#caption"), `${seq} ${caption}`, () => [element("span", "", caption)]);
  setText(find("#chart-caption span"), `${clock(reel.timeOf(seq))} · ${sentence}`);
  drawControls(sentence);
  drawChart(seq);
  events.follow(seq);
  drawLosses(place);
  address.follow(place);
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
  telling.recall?.(table, seq, reel);
  if (revealing.checked) reveal(seq);
}

function drawMoment() {
  const incident = playhead.clip?.race ?? reel.incident(playhead.seq);
  const { deck, setting } = table;
  const focused = panel.contains(document.activeElement);
  if (!incident) show(panel, "", () => invitation(reel, mine, (race) => playhead.show([race])));
  else if ("lanes" in incident) show(panel, `${incident.settled} ${deck}`, () => racePanel(incident));
  else show(panel, `${incident.call} ${deck}`, () => sight(incident, reel, setting));
  run(panel, playhead.clip?.share ?? 1);
  if (focused && !panel.contains(document.activeElement)) panel.focus({ preventScroll: true });
}

/** @param {Race} race */
function racePanel(race) {
  const query = `?at=${race.last_call}`;
  find("#slowly", raceButtons).onclick = () => playhead.show([race]);
  if (link && raceButtons.querySelector(".finish-sending")) {
    find("[download]", raceButtons).setAttribute("href", `../finish.png${query}`);
    find("input", raceButtons).setAttribute("value", link + query);
    find("label", raceButtons).hidden = true;
  }
  return photoFinish(race, reel, table.setting, mine, raceButtons);
}

/** On a phone the photo finish moves above the table, where both can be seen. @type {Playhead["show"]} */
function feature(races, endsAt) {
  stage.classList.add("featuring");
  playhead.show(races, endsAt);
}

/** @param {number} seq */
function showRace(seq) {
  seek(seq);
  find("[name=pane][value=moment]").click();
}

/** @param {number} seq */
function visit(seq) {
  showRace(seq);
  panel.focus({ preventScroll: true });
  stage.scrollIntoView({ block: "nearest" });
}

revealing.addEventListener("change", () => {
  find("#piles").hidden = !revealing.checked;
  stage.classList.toggle("revealing", revealing.checked);
  draw();
});
find("#deck-choice").hidden = !game.deckIsChosen(reel.options);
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
find(".replay-figures").style.setProperty("--columns", String(figureTitles(reel).length));
find("#figures").append(...figures(reel, mine));
const best = bestRaces(reel);
find("#best-races").hidden = !best.length;
find("#best-races").addEventListener("click", () => feature(best));
draw();

// The address follows the playhead, so a reload or Back is no link that somebody has just been sent.
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
const linked = link && !["reload", "back_forward"].includes(arrival?.type) && reel.raceAt(askedSeq());
if (linked && calm.matches) stage.classList.add("featuring");
else if (linked) feature([linked], askedSeq());
