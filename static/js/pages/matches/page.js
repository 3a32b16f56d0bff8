// A match's page: listens to the socket, and shows the waiting room, the table or the result.

import { find, findAll, setText, showWhen } from "../../lib/dom.js";
import { fill, ngettext } from "../../lib/i18n.js";
import { withPictures } from "../../table/decks/pictures.js";
import { endSound, updateAudio } from "../../table/sounds.js";
import { gameOf } from "../../variants/index.js";
import { post, takeOverForms } from "../common/actions.js";
import { stayAwake } from "../common/awake.js";
import { Connection, NEW_COOKIE_MS } from "../common/connection.js";
import { Escort } from "../common/escort.js";
import { refusal, showLink, showPing, showStalled } from "../common/notices.js";
import { GameChanger } from "./changing.js";
import { setUpEmoji, showEmoji } from "./emoji.js";
import { keepLooking } from "./finding.js";
import { Leaving } from "./leaving.js";
import { closeMenu, setUpMenu } from "./menu.js";
import { Play } from "./play.js";
import { drawRated } from "./rated.js";
import { bringResult, drawResult, throwConfetti } from "./result.js";
import { WaitingRoom } from "./room.js";
import { hasVacancy } from "./seats.js";
import { shareSound } from "./tabs.js";

/** @import { Link } from "../common/connection.js" */
/** @import { Frame, Room, ServerMessage } from "../../table/types.js" */

const PROGRESS = { waiting: 0, playing: 1, paused: 1, ended: 2 };

/**
 * @typedef {object} State
 * @property {"waiting" | "playing" | "celebrating" | "result"} stage Only ever moves on. The middle two show the table.
 * @property {Room} room
 * @property {number[]} mine
 * @property {Play | null} play Made when the table first shows, so never on a page that opens at the result.
 * @property {Frame | null} earlyFrame A frame can overtake the room that says who sits where.
 * @property {boolean} connected
 * @property {boolean} dealtIn This device has had a seat in play.
 * @property {boolean} movingOn To the rematch, or away from a table that was closed.
 */

/** @type {{path: string, screen: boolean, pupil: boolean, room: Room, seats: number[]}} */
const { path, screen, pupil, room: first, seats } = JSON.parse(find("#page-data").textContent ?? "");

/** @type {State} */
const state = {
  stage: first.status === "waiting" ? "waiting" : first.status === "ended" ? "result" : "playing",
  room: first,
  mine: seats,
  play: null,
  earlyFrame: null,
  connected: false,
  dealtIn: false,
  movingOn: false,
};

const finding = !screen && (first.you.finding || new URLSearchParams(location.search).has("finding"));
const waitingRoom = first.status === "waiting" ? new WaitingRoom(path, first, { screen, finding }) : null;
const changer = first.status === "waiting" ? new GameChanger(first) : null;
const leaving = new Leaving();
const escort = pupil && first.class ? new Escort(first.class, first.code) : null;
const address = () => `/ws${path}?deck=${state.room.deck_id}${screen ? "&screen" : ""}`;
const connection = new Connection(address, { message: receive, link: changeLink });
const send = (/** @type {object} */ message) => connection.send(message);

/** @param {ServerMessage} message */
function receive(message) {
  const { stage, room, mine, play } = state;
  switch (message.type) {
    case "hello":
      state.mine = message.seats;
      // Before the deal seats are renumbered, and only the room that follows has the new numbers.
      if (play) draw();
      break;
    case "room":
      // Only a restored backup takes a match back to a part of the page that has gone.
      if (PROGRESS[message.status] < PROGRESS[room.status]) return location.reload();
      state.room = { ...room, ...message };
      changer?.follow(state.room);
      if (stage === "waiting" && message.status !== "waiting") state.stage = "playing";
      draw();
      break;
    case "frame":
      showFrame(message);
      break;
    case "clock":
      play?.clock.set(message.at_ms);
      break;
    case "ping":
      showPing(message, stage === "playing" && mine.length > 0);
      break;
    case "emoji":
      if (play) showEmoji(message, play.commentary);
      break;
    case "error":
      // A flip that crosses a change of turn on its way is nobody's fault.
      if (message.code !== "not_your_turn") refusal(message.message);
      break;
  }
}

/** @param {Link} link */
function changeLink(link) {
  state.connected = link === "open";
  showLink(link);
  state.play?.link(state.connected);
  if (link === "refused") setTimeout(() => (escort ? escort.toClass() : location.reload()), NEW_COOKIE_MS);
  if (link !== "closed") return;
  if (escort) return escort.toClass();
  state.movingOn = true;
  closeMenu();
  changer?.close();
  document.body.classList.remove("at-table");
  for (const part of findAll("#room, #play, #result, #closed")) part.hidden = part.id !== "closed";
}

/** @param {Frame} frame */
function showFrame(frame) {
  const { stage, room, mine, play } = state;
  if (stage === "waiting") state.earlyFrame = frame;
  if (stage !== "playing") return;
  play?.frame(frame);
  if (frame.event.type === "out") leaving.draw(room, mine, frame.state.out);
  if (!frame.outcome) return;
  state.stage = "celebrating";
  if (frame.outcome.winners.length) throwConfetti();
  endSound();
  escort?.listen();
  bringResult(path, room, () => {
    state.stage = "result";
    closeMenu();
    draw();
  });
}

function draw() {
  const { stage, room, mine, play } = state;
  const atTable = stage === "playing" || stage === "celebrating";
  // The big screen is for everybody's eyes, so it has no buttons even if its owner has a seat.
  const hands = screen ? [] : mine;
  const { you, rematch } = room;
  const runs = you.creator || you.owner;
  const welcome = you.next === "play";
  document.body.classList.toggle("at-table", atTable);
  document.body.classList.toggle("junior", room.junior);
  find("#play").hidden = !atTable;
  if (waitingRoom) waitingRoom.element.hidden = stage !== "waiting";
  showWhen(document, {
    involved: mine.length || runs,
    pauses: you.pauses_left !== 0,
    owner: you.owner,
    kept: room.pause?.held && !you.paused,
    playing: hands.length,
    shared: hands.length > 1,
    rematch,
    regular: you.may_rematch,
    again: welcome && (you.may_rematch || (rematch && !screen)),
    viewable: you.next === "watch",
    watched: play,
    welcome,
    screen,
    junior: room.junior,
    decks: gameOf(room.options).deckIsChosen(room.options),
  });
  const company = room.watchers || room.seats.some(({ bot, number }) => !bot && !mine.includes(number));
  const facts = { creator: runs, seated: hands.length, vacancy: hasVacancy(room), welcome, company };
  for (const part of ["#play", "#menu"]) showWhen(find(part), facts);
  document.querySelector("#watch-next")?.setAttribute("href", `/m/${rematch}/`);
  const watchers = ngettext("%(count)s person is watching.", "%(count)s people are watching.", room.watchers);
  setText(find("#watchers"), room.watchers ? fill(watchers, { count: room.watchers }) : "");
  showDeck();
  showStalled(room.stalled);
  drawRated(room);
  stayAwake(stage !== "result" || screen || Boolean(escort));
  if (!room.round || !mine.length || room.status === "ended") escort?.listen();
  if (stage === "result") escort?.returnSoon(Boolean(play));

  if (stage === "waiting") waitingRoom?.draw(room, mine);
  else if (atTable) drawTable(hands);
  if (rematch && you.next && stage === "result") followRematch();
}

/** @param {number[]} hands */
function drawTable(hands) {
  if (!state.play) {
    state.play = new Play(state.room, send);
    state.play.link(state.connected);
    find("#play").focus();
    updateAudio();
  }
  state.play.seat(state.room, hands);
  state.dealtIn ||= hands.length > 0;
  if (state.earlyFrame) showFrame(state.earlyFrame);
  state.earlyFrame = null;
  leaving.draw(state.room, hands, state.play.table.frame?.state.out ?? []);
}

/** The big screen goes wherever the players go, and so does a watcher who asked for a seat. */
async function followRematch() {
  const { room, play, movingOn } = state;
  const asked = /** @type {HTMLInputElement | null} */ (document.querySelector("#save-seat"))?.checked;
  if (movingOn || !(screen || (play && asked && room.you.next === "play"))) return;
  state.movingOn = true;
  // In place of this page, or Back would only lead here and on again.
  if (screen) return location.replace(`/m/${room.rematch}/screen/`);
  const url = await post(`${path}rematch/`);
  if (url) follow(url);
}

/** @param {string} url */
function follow(url) {
  const next = screen ? `${url}screen/` : url;
  if (next === location.pathname) location.reload();
  else location.assign(next);
}

const showDeck = setUpMenu(
  () => gameOf(state.room.options).usualDeck(state.room.options),
  () => state.play,
);
takeOverForms({
  follow,
  move: (url) => url === path || location.replace(url),
  leave: () => (leaving.staysHere ? closeMenu() : escort ? escort.toClass() : location.assign("/")),
  close: closeMenu,
  changed: () => changer?.close(),
});
// A finder who slept through the start of their match has no seat in it, and looks on.
if (finding && waitingRoom && seats.length) keepLooking(path, () => !state.movingOn && !state.dealtIn);
setUpEmoji(send);
shareSound(first.code);
if (state.stage === "result") endSound();
// The deal waits for the socket, and so for the pictures.
withPictures(() => {
  drawResult(first);
  draw();
  connection.open();
});
