// A match's page: listens to the socket, and shows the waiting room, the table or the result.

import { Escort } from "../classes/escort.js";
import { gameOf } from "../games.js";
import { fill, ngettext } from "../i18n.js";
import { setText } from "../table/dom.js";
import { outcomeOf } from "../table/outcome.js";
import { endSound, updateAudio } from "../table/sounds.js";
import { post, takeOverForms } from "./actions.js";
import { Connection } from "./connection.js";
import { shareSound, stayAwake } from "./device.js";
import { setUpEmoji, showEmoji } from "./emoji.js";
import { keepLooking } from "./finding.js";
import { Leaving } from "./leaving.js";
import { closeMenu } from "./menu.js";
import { refusal, showLink, showPing, showStalled } from "./notices.js";
import { find, findAll, hasVacancy, showWhen } from "./parts.js";
import { Play } from "./play.js";
import { bringResult, drawResult, throwConfetti } from "./result.js";
import { WaitingRoom } from "./room.js";
import { Settings } from "./settings.js";

/** @import { Link } from "./connection.js" */
/** @import { Frame, Room, ServerMessage } from "../table/types.js" */

// Signing in closes the old sockets a moment before the browser has its new cookie.
const NEW_COOKIE_MS = 1000;
const STAGES = { waiting: 0, playing: 1, paused: 1, ended: 2 };

/** @type {{path: string, screen: boolean, pupil: boolean, room: Room, seats: number[]}} */
const page = JSON.parse(find("#page-data").textContent ?? "");
const { path, screen } = page;
let { room, seats: mine } = page;

/** @type {Play | null} */
let play = null;
/** A frame can overtake the room that says who sits where. @type {Frame | null} */
let earlyFrame = null;
let connected = false;
/** @type {"no" | "coming" | "shown"} */
let result = room.status === "ended" ? "shown" : "no";
let movingOn = false;
let dealtIn = false;

const finding = !screen && (room.you.finding || new URLSearchParams(location.search).has("finding"));
const waitingRoom = room.status === "waiting" ? new WaitingRoom(path, room, { screen, finding }) : null;
const leaving = new Leaving();
const escort = page.pupil && room.class ? new Escort(room.class, room.code) : null;
const connection = new Connection(`/ws${path}`, { message: receive, link: changeLink });
const send = (/** @type {object} */ message) => connection.send(message);

/** @param {ServerMessage} message */
function receive(message) {
  switch (message.type) {
    case "hello":
      mine = message.seats;
      // Before the deal seats are renumbered, and only the room that follows has the new numbers.
      if (play) draw();
      break;
    case "room":
      // Only a restored backup takes a match back to a part of the page that has gone.
      if (STAGES[message.status] < STAGES[room.status]) return location.reload();
      room = message;
      draw();
      break;
    case "frame":
      showFrame(message);
      break;
    case "ping":
      showPing(message, Boolean(play) && mine.length > 0 && result === "no");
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
  connected = link === "open";
  showLink(link);
  play?.link(connected);
  if (link === "refused") setTimeout(() => (escort ? escort.toClass() : location.reload()), NEW_COOKIE_MS);
  if (link !== "closed") return;
  if (escort) return escort.toClass();
  movingOn = true;
  closeMenu();
  document.body.classList.remove("at-table");
  for (const part of findAll("#room, #play, #result, #closed")) part.hidden = part.id !== "closed";
}

/** @param {Frame} frame */
function showFrame(frame) {
  if (result !== "no") return;
  if (!play) {
    earlyFrame = frame;
    return;
  }
  play.frame(frame);
  if (frame.event.type === "out") leaving.draw(room, mine, frame.state.out);
  const outcome = outcomeOf(frame);
  if (!outcome) return;
  if (outcome.winners.length) throwConfetti();
  end();
}

function end() {
  result = "coming";
  endSound();
  escort?.listen();
  bringResult(path, room.deck, () => {
    result = "shown";
    closeMenu();
    draw();
  });
}

function draw() {
  const atTable = room.status !== "waiting" && result !== "shown";
  // The big screen is for everybody's eyes, so it has no buttons even if its owner has a seat.
  const hands = screen ? [] : mine;
  const { you, rematch } = room;
  const runs = you.creator || you.owner;
  const welcome = you.next === "play";
  document.body.classList.toggle("at-table", atTable);
  document.body.classList.toggle("junior", Boolean(room.junior));
  find("#play").hidden = !atTable;
  if (waitingRoom) waitingRoom.element.hidden = room.status !== "waiting";
  showWhen(document, {
    involved: mine.length || runs,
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
    decks: gameOf(room.options).deckIsChosen,
  });
  const facts = { creator: runs, seated: hands.length, vacancy: hasVacancy(room), welcome };
  for (const part of ["#play", "#menu"]) showWhen(find(part), facts);
  document.querySelector("#watch-next")?.setAttribute("href", `/m/${rematch}/`);
  const watchers = ngettext("%(count)s person is watching.", "%(count)s people are watching.", room.watchers);
  setText(find("#watchers"), room.watchers ? fill(watchers, { count: room.watchers }) : "");
  showStalled(room.stalled);
  stayAwake(result !== "shown" || screen || Boolean(escort));
  if (!room.round || !mine.length || room.status === "ended") escort?.listen();
  if (result === "shown") escort?.returnSoon(Boolean(play));

  if (room.status === "waiting") waitingRoom?.draw(room, mine);
  else if (atTable) drawTable(hands);
  if (rematch && you.next && result === "shown") followRematch();
}

/** @param {number[]} hands */
function drawTable(hands) {
  if (!play) {
    play = new Play(room, send);
    play.link(connected);
    find("#play").focus();
    updateAudio();
  }
  play.seat(room, hands);
  dealtIn ||= hands.length > 0;
  if (earlyFrame) showFrame(earlyFrame);
  earlyFrame = null;
  leaving.draw(room, hands, play.table.frame?.state.out ?? []);
}

/** The big screen goes wherever the players go, and so does a watcher who asked for a seat. */
async function followRematch() {
  const asked = /** @type {HTMLInputElement | null} */ (document.querySelector("#save-seat"))?.checked;
  if (movingOn || !(screen || (play && asked && room.you.next === "play"))) return;
  movingOn = true;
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

new Settings(
  gameOf(room.options).usualDeck(room.options),
  () => play,
  () => play?.restyle(),
);
takeOverForms({
  follow,
  move: (url) => url === path || location.replace(url),
  leave: () => (leaving.staysHere ? closeMenu() : escort ? escort.toClass() : location.assign("/")),
  close: () => closeMenu(),
});
// A finder who slept through the start of their match has no seat in it, and looks on.
if (finding && waitingRoom && mine.length) keepLooking(path, () => !movingOn && !dealtIn);
setUpEmoji(send);
shareSound(room.code);
if (result === "shown") endSound();
drawResult(room.deck);
draw();
connection.open();
