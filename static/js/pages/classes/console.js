// The owner's console.

import { copyOnClick } from "../../lib/copying.js";
import { copyOf, drawEach, element, find, findAll, setText, showWhen } from "../../lib/dom.js";
import { fill, gettext, isolated, listOf, ngettext } from "../../lib/i18n.js";
import { takeOverForms } from "../common/actions.js";
import { drawAnimal, drawRounds, factsOf, firstState, roundOf } from "./drawing.js";
import { follow } from "./following.js";

/** @import { ClassState, Member } from "../../table/types.js" */
/** @typedef {Member & {stars: number, removed?: boolean, asking?: boolean, freed?: boolean, away?: boolean, left?: boolean, quiet?: boolean}} Pupil */
/** @typedef {{code: string, status: string, share: number, seats: (Omit<Pupil, "id"> & {member: number})[]}} Table */
/** @typedef {ClassState & {members: Pupil[], tables: Table[], title: string, roll?: Member[]}} Shown */

// More than so many are counted instead.
const NAMED = 6;
const SETTLE_MS = 600;

/** @type {Shown} */
let state = firstState();
/** The button of the player whom the sheet is about. @type {HTMLElement | null} */
let opener = null;
const sheet = find("#member");
const field = (/** @type {string} */ selector) => /** @type {HTMLInputElement} */ (find(selector));
const tableName = (/** @type {number} */ index) => fill(gettext("Table %(code)s"), { code: index + 1 });

/** @param {Pupil} pupil */
function troubleOf({ removed, asking, freed, left, away, quiet }) {
  if (asking) return { kind: "quiet", words: gettext("Asks to join") };
  if (removed) return { kind: "gone", words: gettext("Removed") };
  if (freed && state.status !== "ended") return { kind: "gone", words: gettext("Name is free") };
  if (left) return { kind: "gone", words: gettext("Has left") };
  if (away && state.status !== "ended") return { kind: "away", words: gettext("Away") };
  return quiet ? { kind: "quiet", words: gettext("Not pressing") } : { kind: "", words: "" };
}

/** @type {(list: HTMLElement, pupils: Pupil[], withStars: boolean) => void} */
function drawPupils(list, pupils, withStars) {
  drawEach(
    list,
    pupils,
    () => copyOf("#pupil"),
    (item, pupil) => {
      const { kind, words } = troubleOf(pupil);
      Object.assign(find("button", item).dataset, { member: pupil.id, trouble: kind });
      drawAnimal(find(".animal", item), pupil.animal, kind === "away" ? "doze" : "");
      setText(find("bdi", item), pupil.name);
      setText(find("small", item), words);
      setText(find("b", item), String(pupil.stars));
      find(".console-stars", item).hidden = !withStars;
    },
  );
}

function drawTables() {
  const byId = new Map(state.members.map((member) => [member.id, member]));
  const tables = state.tables.map(({ seats, ...table }) => ({
    ...table,
    id: table.code,
    pupils: seats.map((seat) => ({ ...byId.get(seat.member), ...seat, id: seat.member })),
  }));
  drawEach(
    find("#tables"),
    tables,
    () => copyOf("#table"),
    (card, { code, share, pupils }, index) => {
      find("a", card).setAttribute("href", `/m/${code}/`);
      setText(find("a b", card), tableName(index));
      find("progress", card).setAttribute("value", String(share));
      drawPupils(find("ul", card), pupils, true);
    },
  );
  drawEach(
    find("#last-tables"),
    tables,
    () => element("a", "button"),
    (link, { code }, index) => {
      link.setAttribute("href", `/m/${code}/`);
      setText(link, tableName(index));
    },
  );
  const playing = tables.filter(({ status }) => status !== "ended").flatMap(({ pupils }) => pupils);
  const worries = ["away", "quiet"].flatMap((kind) => {
    const who = playing.filter((pupil) => troubleOf(pupil).kind === kind);
    const names = who.length > NAMED ? who.length : listOf(who.map(({ name }) => isolated(name)));
    return who.length ? [`${troubleOf(who[0]).words}: ${names}.`] : [];
  });
  find("#worries").classList.toggle("calm", !worries.length);
  setText(find("#worries span"), worries.join(" ") || gettext("Nobody needs help."));
}

function saying() {
  if (state.status === "ended") return gettext("This class has finished.");
  if (!state.round) return gettext("Start when everybody is in.");
  if (state.status === "between") return fill(gettext("Round %(round)s is over."), { round: state.round });
  return state.paused ? gettext("The whole class is paused.") : roundOf(state);
}

function draw() {
  const { members, players: count, round, roll = [] } = state;
  const hadFocus = find("#lead").contains(document.activeElement);
  const played = round > 0;
  showWhen(document, { ...factsOf(state), played, anybody: members.length, awaited: roll.length });
  setText(find("#title"), state.title);
  for (const line of findAll("#awaited"))
    setText(line, `${gettext("Not here yet")}: ${listOf(roll.map(({ name }) => isolated(name)))}.`);
  if (hadFocus && document.activeElement?.closest("[hidden]")) {
    findAll("#lead .button")
      .find((button) => !button.closest("[hidden]"))
      ?.focus();
  }
  drawRounds(state);
  setText(find("#now"), saying());
  setText(find("#start span"), round ? fill(gettext("Start round %(round)s"), { round: round + 1 }) : gettext("Start"));
  field("#next-round").value = String(round + 1);
  field("#locking").value = state.locked ? "off" : "on";
  setText(find("#members-heading"), fill(ngettext("%(count)s player", "%(count)s players", count), { count }));
  const rank = (/** @type {Pupil} */ { asking, removed, left }) => (asking ? 0 : removed || left ? 2 : 1);
  drawPupils(
    find("#members"),
    [...members].sort((a, b) => rank(a) - rank(b)),
    played,
  );
  const asking = members.filter((member) => member.asking).map(({ name }) => isolated(name));
  find("#asking").hidden = !asking.length || state.status === "ended";
  setText(find("#asking span"), `${gettext("Asks to join")}: ${listOf(asking)}.`);
  drawTables();
  drawSheet();
}

function drawSheet() {
  const member = state.members.find(({ id }) => String(id) === opener?.dataset.member);
  sheet.hidden = !member;
  if (!member) return;
  setText(find("#member-name"), isolated(member.name));
  showWhen(sheet, { removed: member.removed, asking: member.asking, freed: member.freed });
  for (const each of sheet.querySelectorAll("[name=member]")) each.setAttribute("value", String(member.id));
}

function closeSheet() {
  opener?.focus();
  opener = null;
  drawSheet();
}

function closeQuestion() {
  for (const asking of findAll("details[open]")) {
    asking.removeAttribute("open");
    find("summary", asking).focus();
  }
}

const refresh = follow((news) => {
  state = news;
  draw();
});

/** The second half of a double tap on Start would land on Pause. */
async function showWhatChanged() {
  closeQuestion();
  await refresh();
  find("#lead").classList.add("untouchable");
  setTimeout(() => find("#lead").classList.remove("untouchable"), SETTLE_MS);
}

document.addEventListener("click", (click) => {
  const target = /** @type {Element} */ (click.target);
  if (target.closest("[data-cancel]")) closeQuestion();
  const button = target.closest("[data-member]");
  if (!(button instanceof HTMLElement)) return;
  opener = button;
  for (const form of sheet.querySelectorAll("form")) form.reset();
  sheet.querySelector(".errors")?.replaceChildren();
  drawSheet();
  sheet.focus();
});
for (const form of findAll("#deck-form")) {
  const offerTables = () => showWhen(form, { times: field("#deck").value === "times" });
  form.addEventListener("change", offerTables);
  offerTables();
}
find("#member-closer").addEventListener("click", closeSheet);
addEventListener("keydown", (press) => {
  if (press.key !== "Escape") return;
  closeSheet();
  closeQuestion();
});
takeOverForms({
  refresh: showWhatChanged,
  settle: () => {
    closeSheet();
    refresh();
  },
});
copyOnClick(find("#copy"), field("#link"));
draw();
