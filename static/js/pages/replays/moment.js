// The panel that explains: a race's photo finish, or what a caller saw when they slipped.

import { classes, element, icon, unspoken } from "../../lib/dom.js";
import { fill, gettext } from "../../lib/i18n.js";
import { placed, ticks, who } from "../../table/replay/parts.js";
import { clock, milliseconds } from "../../table/sentences.js";
import { headline, track } from "./finish.js";

/** @import { Look } from "../../table/game.js" */
/** @import { Setting } from "../../table/types.js" */
/** @import { Lane, Race, Reel, Slip } from "../../table/replay/reel.js" */

const STEPS_MS = [10, 20, 50, 100, 200, 500, 1000];
const LEAST_SPAN_MS = 80;
const RACES_OFFERED = 3;
// Puts a race without a runner-up after all the others.
const UNOPPOSED_MS = 1e12;

// Whoever has opened the details once wants them for the next race too.
let unfolded = false;

/** @type {(race: Race, reel: Reel, look: Look, mine: number[], buttons: HTMLElement) => Node[]} */
export function photoFinish(race, reel, look, mine, buttons) {
  const [{ races }, { game, telling }] = [reel.story, reel];
  const cards = telling.pair(race, reel).map((card) => game.cardFace(card, look));
  const title = fill(gettext("Race %(number)s of %(count)s"), { number: races.indexOf(race) + 1, count: races.length });
  return [
    heading(
      title,
      `${clock(reel.timeOf(race.settled))} · ${telling.prize(race)}`,
      element("div", "moment-pair", ...cards),
    ),
    element("p", "moment-headline", headline(race, reel, mine)),
    track(race, reel, mine),
    buttons,
    details(() => [explanation(telling.verdict(race, reel), telling.remarks(race, reel)), ...chart(race, reel)]),
  ];
}

/** @type {(slip: Slip, reel: Reel, look: Setting) => Node[]} */
export function sight(slip, reel, look) {
  const { game, telling } = reel;
  const piles = telling
    .faceUp(reel.frame(slip.saw), reel)
    .map(({ card, owner }) =>
      element(
        "li",
        "",
        game.cardFace(card, look),
        owner ?? "",
        element("span", "visually-hidden", game.cardName(card, look)),
      ),
    );
  const name = reel.players[reel.call(slip.call).seat].name;
  const late = reel.call(slip.call).verdict === "late";
  const badge = element("span", classes("moment-icon badge", { error: !late }), icon(late ? "clock" : "close"));
  return [
    heading(late ? gettext("Too late") : gettext("A mistake"), clock(reel.timeOf(slip.call)), badge),
    element("p", "moment-headline", game.describe(reel.frame(slip.call), { ...look, you: null })),
    element("h3", "", fill(gettext("What %(name)s saw"), { name })),
    piles.length ? element("ul", "moment-sight plain", ...piles) : element("p", "", gettext("No card was face up.")),
    details(() => [explanation(telling.slipVerdict(slip, reel), telling.slipRemarks(slip, reel))]),
  ];
}

/**
 * Before the first race. Somebody who feels robbed is most likely after one of the close races that they lost.
 * @type {(reel: Reel, mine: number[], watch: (race: Race) => void) => Node[]}
 */
export function invitation(reel, mine, watch) {
  const { races } = reel.story;
  const title = heading(gettext("Photo finish"), "", element("span", "moment-icon badge warning", icon("bolt")));
  if (!races.length) return [title, element("p", "muted", gettext("This match had no races."))];
  const lost = reel.losses(mine);
  const all = races.map((race) => ({ race, behindMs: race.margin_ms ?? UNOPPOSED_MS + race.lanes[0].press_ms }));
  const contested = races.some((race) => race.margin_ms !== null);
  const offer = contested ? gettext("The closest races") : gettext("The quickest snaps");
  const closest = (lost.length ? lost : all).sort((one, other) => one.behindMs - other.behindMs);
  const choices = closest.slice(0, RACES_OFFERED).map(({ race }) => {
    const time = element("span", "muted", clock(reel.timeOf(race.settled)));
    const button = element("button", "", time, element("span", "", headline(race, reel, mine)), icon("right"));
    button.addEventListener("click", () => watch(race));
    return element("li", "", button);
  });
  return [
    title,
    element("p", "muted", gettext("Who was first? Watch any race in slow motion.")),
    element("h3", "", lost.length ? gettext("Close races that you lost") : offer),
    element("ul", "moment-choices plain", ...choices),
  ];
}

/** @type {(title: string, detail: string, picture: HTMLElement) => HTMLElement} */
const heading = (title, detail, picture) =>
  element("header", "", picture, element("h2", "", title), element("span", "muted", detail));

/** @type {(make: () => Node[]) => HTMLElement} Drawn only once it is open. */
function details(make) {
  const fold = element("details", "moment-details", element("summary", "", gettext("The referee’s details")));
  const follow = () => {
    unfolded = fold.open;
    if (unfolded && fold.children.length === 1) fold.append(...make());
  };
  fold.open = unfolded;
  fold.addEventListener("toggle", () => fold.isConnected && follow());
  follow();
  return fold;
}

/** @type {(sentence: string, more: string[]) => HTMLElement} */
const explanation = (sentence, more) =>
  element("div", "moment-verdict", ...[sentence, ...more].map((each) => element("p", "", each)));

/** @type {(race: Race, reel: Reel) => HTMLElement[]} */
function chart(race, reel) {
  const [{ lanes }, { players, telling }] = [race, reel];
  const finishMs = lanes[0].moment_ms;
  const tieMs = telling.tieMs(reel);
  const earliest = Math.min(...lanes.map((lane) => lane.press_ms));
  const latest = Math.max(finishMs + tieMs, ...lanes.flatMap((lane) => [lane.moment_ms, lane.arrival_ms]));
  // A close race is seen from close by: the axis need not start at the flip.
  const span = Math.max(LEAST_SPAN_MS, latest - earliest);
  const [low, high] = [Math.max(0, earliest - span * 0.7), latest + span * 0.12];
  /** @type {(kind: string, from: number, to?: number, text?: string) => HTMLElement} */
  const mark = (kind, from, to = from, text = "") =>
    placed(element("span", kind, text), (from - low) / (high - low), (to - low) / (high - low));

  const rows = lanes.map((lane) => {
    const track = element(
      "div",
      classes("lane-track", { cut: low > 0 }),
      mark("lane-reaction", low, lane.press_ms),
      ...(lane.handicap_ms ? [mark("lane-wait", lane.press_ms, lane.moment_ms)] : []),
      ...(tieMs ? [mark("lane-tie", finishMs, finishMs + tieMs)] : []),
      mark("lane-finish", finishMs),
      mark("lane-journey", lane.press_ms, lane.arrival_ms),
      mark("lane-arrival", lane.arrival_ms),
    );
    const label = element("div", "lane-label", who(players, lane.seat), ...outcome(lane, race, reel), ...times(lane));
    return element("li", `lane seat-${lane.seat} ${lane.verdict}`, label, track);
  });
  const axis = element("div", "replay-axis", ...ticks(low, high, STEPS_MS).map((ms) => mark("", ms, ms, String(ms))));
  const key = [
    ["lane-reaction", gettext("Reaction (ms)")],
    ...(lanes.some((lane) => lane.handicap_ms) ? [["lane-wait", gettext("Head start given")]] : []),
    ...(tieMs ? [["lane-tie", gettext("Tie window")]] : []),
    ["lane-arrival", gettext("Reached the server")],
  ].map(([kind, meaning]) => element("li", "", element("span", kind), meaning));
  const drawn = unspoken(element("div", "", axis, element("ul", "replay-key plain", ...key)));
  return [element("ol", "lanes plain", ...rows), drawn];
}

/** @type {(lane: Lane, race: Race, reel: Reel) => HTMLElement[]} */
function outcome(lane, race, { telling }) {
  const badge = lane.verdict === "wrong" ? { tone: "error", text: gettext("Mistake") } : telling.laneBadge(lane, race);
  return badge ? [element("span", `badge ${badge.tone}`, badge.text)] : [];
}

/** @type {(lane: Lane) => HTMLElement[]} */
function times({ press_ms, handicap_ms, moment_ms, arrival_ms }) {
  const arrival = fill(gettext("arrived at %(time)s"), { time: milliseconds(arrival_ms) });
  const sum = handicap_ms ? `${press_ms} + ${handicap_ms} = ` : "";
  return [
    element("span", "lane-time", element("span", "lane-sum", sum, element("strong", "", milliseconds(moment_ms)))),
    element("span", "lane-arrived", arrival),
  ];
}
