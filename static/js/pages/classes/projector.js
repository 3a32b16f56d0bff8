// The class on the wall. It has nobody's own score but the podium's.

import { copyOf, drawEach, element, find, setText, showWhen } from "../../lib/dom.js";
import { fill, gettext } from "../../lib/i18n.js";
import { stayAwake } from "../common/awake.js";
import { drawAnimal, drawRounds, factsOf, firstState, roundOf } from "./drawing.js";
import { follow } from "./following.js";

/** @import { ClassState, Member } from "../../table/types.js" */
/** @typedef {Member & {place: number, stars: number}} Winner */
/** @typedef {{share: number, members: number[]}} Lane */
/** @typedef {ClassState & {members: Member[], tables: Lane[], title: string, total: number, podium: Winner[]}} Shown */

// Width to height, of an animal with its name and of a lane.
const FACE_SHAPE = 1.1;
const LANE_SHAPE = 7;

/** @type {Shown} */
let state = firstState();
// Once the lesson is over only its owner is sent names, but a projector that showed it keeps them.
/** @type {Map<number, string>} */
const names = new Map();

/** @type {(holder: HTMLElement, members: Member[], mood: string) => void} */
function drawFaces(holder, members, mood) {
  const tag = holder.matches("ul, ol") ? "li" : "span";
  const newFace = () => element(tag, "face", element("span", "animal"), element("bdi", ""));
  drawEach(holder, members, newFace, (face, { id, name, animal }) => {
    if (name) names.set(id, name);
    drawAnimal(find(".animal", face), animal, mood);
    setText(find("bdi", face), names.get(id) ?? "");
  });
}

/**
 * Choose the columns that make a list's items as large as they can be, with all of them in view.
 * @param {HTMLElement} list
 * @param {number} shape
 */
function fit(list, shape) {
  const { clientWidth, clientHeight } = list.parentElement ?? list;
  const count = list.children.length;
  let best = { columns: 1, height: 0 };
  for (let columns = 1; columns <= count; columns++) {
    const height = Math.min(clientWidth / columns / shape, clientHeight / Math.ceil(count / columns));
    if (height > best.height) best = { columns, height };
  }
  list.style.setProperty("--columns", String(best.columns));
  list.style.setProperty("--fit", `${Math.floor(best.height)}px`);
}

function drawLanes() {
  const lanes = state.tables.map((table, index) => ({ ...table, id: `${state.round} ${index}` }));
  drawEach(
    find("#tables"),
    lanes,
    () => copyOf("#lane"),
    (lane, { share, members }, index) => {
      const track = find(".lane-track", lane);
      lane.className = `seat-${index % 11}`;
      track.style.setProperty("--share", String(share));
      track.setAttribute("aria-valuenow", String(Math.round(share * 100)));
      track.setAttribute("aria-label", fill(gettext("Table %(code)s"), { code: index + 1 }));
      const team = state.members.filter(({ id }) => members.includes(id));
      drawFaces(find(".lane-team", lane), team, share < 1 ? "" : "cheer");
    },
  );
}

function drawPodium() {
  const places = [...new Set(state.podium.map(({ place }) => place))];
  const steps = places.map((id) => ({ id, winners: state.podium.filter(({ place }) => place === id) }));
  // Many can share a place.
  const rows = Math.ceil(Math.sqrt(state.podium.length / 7));
  const across = steps.map(({ winners }) => Math.ceil(winners.length / rows));
  find("#podium").style.setProperty("--rows", String(rows));
  find("#podium").style.setProperty("--columns", String(across.reduce((sum, each) => sum + each, 0)));
  drawEach(
    find("#podium"),
    steps,
    () => copyOf("#step"),
    (step, { winners }, index) => {
      step.className = `step-${index + 1}`;
      step.style.setProperty("--across", String(across[index]));
      setText(find("b", step), String(winners[0].stars));
      drawFaces(find(".step-winners", step), winners, "cheer");
    },
  );
}

function draw() {
  const facts = factsOf(state);
  const podium = !facts.playing && state.podium.length > 0;
  const screen = find("#projector");
  screen.dataset.status = state.status;
  screen.classList.toggle("with-podium", podium);
  showWhen(screen, { ...facts, podium });
  drawRounds(state);
  setText(find("#title"), state.title);
  setText(find("#round"), roundOf(state));
  setText(find("#count"), String(state.players));
  setText(find("#total"), String(state.total));
  if (facts.playing) drawLanes();
  else {
    drawFaces(find("#members"), state.members, facts.ended ? "cheer" : "");
    drawPodium();
  }
  fit(find(facts.playing ? "#tables" : "#members"), facts.playing ? LANE_SHAPE : FACE_SHAPE);
  stayAwake(!facts.ended);
}

draw();
addEventListener("resize", draw);
follow((news) => {
  state = news;
  draw();
});
