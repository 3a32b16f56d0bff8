// How a replay tells One pile. The server has judged; this only compares its numbers.

import { element } from "../../lib/dom.js";
import { fill, gettext, listOf, ngettext } from "../../lib/i18n.js";
import { lines } from "../../table/replay/plots.js";
import { claimRemarks, lossRemarks, sightRemarks, unheard } from "../../table/replay/remarks.js";
import { milliseconds, whyWrong } from "../../table/sentences.js";
import { MOST_EDGES } from "./table.js";

/** @import { OnePileTable } from "./table.js" */
/** @import { Lane, Race, Reel, Slip, Telling } from "../../table/replay/reel.js" */

/** @type {(race: Race) => Lane[]} */
const inTime = ({ lanes }) => lanes.filter((lane) => lane.verdict === "right");
/** @type {(lanes: Lane[], reel: Reel) => string} */
const names = (lanes, { players }) => listOf(lanes.map((lane) => players[lane.seat].name));
/** @type {(count: number) => string} */
const starCount = (count) => fill(ngettext("%(count)s star", "%(count)s stars", count), { count });

/** @type {Telling["verdict"]} */
function verdict(race, reel) {
  const { winners, lanes, margin_ms } = race;
  const values = { name: names([lanes[0]], reel), gap: milliseconds(margin_ms ?? 0) };
  if (!winners.length) {
    return fill(gettext("%(name)s gets a star, after %(time)s."), { ...values, time: milliseconds(lanes[0].press_ms) });
  }
  if (winners.length > 1) {
    return fill(gettext("%(names)s each get two stars: they were within %(gap)s, and up to %(window)s is a tie."), {
      ...values,
      names: names(lanes.slice(0, winners.length), reel),
      window: milliseconds(reel.options.tie_ms),
    });
  }
  if (margin_ms === null) return fill(gettext("%(name)s gets two stars, with the only slap in time."), values);
  const other = names([lanes[1]], reel);
  return fill(gettext("%(name)s gets two stars, %(gap)s ahead of %(other)s."), { ...values, other });
}

/** @type {(seats: number[], reel: Reel) => string} */
function tooSlow(seats, { players, options }) {
  const sentence = ngettext(
    "%(names)s took more than %(time)s, which is too slow for a star.",
    "%(names)s each took more than %(time)s, which is too slow for a star.",
    seats.length,
  );
  return fill(sentence, {
    names: listOf(seats.map((seat) => players[seat].name)),
    time: milliseconds(options.pace_ms),
  });
}

/** @type {Telling["remarks"]} */
function remarks(race, reel) {
  const others = race.winners.length ? inTime(race).slice(race.winners.length) : [];
  const late = race.lanes.filter((lane) => lane.verdict === "late");
  const slow = late.filter((lane) => lane.press_ms > reel.options.pace_ms).map((lane) => lane.seat);
  return [
    ...(others.length ? [fill(gettext("One star for %(names)s."), { names: names(others, reel) })] : []),
    ...others.flatMap((lane) => lossRemarks(lane, race, reel)),
    ...(slow.length ? [tooSlow(slow, reel)] : []),
    ...late.filter(({ seat }) => !slow.includes(seat)).map(({ seat }) => unheard(seat, reel)),
    ...race.lanes.flatMap((lane) => claimRemarks(lane.seq, reel)),
  ];
}

/** @type {Telling["slipVerdict"]} */
function slipVerdict({ call, saw, why }, reel) {
  const { seat, credited_ms } = reel.call(call);
  const values = { name: reel.players[seat].name, time: milliseconds(credited_ms) };
  if (why === "slow") return tooSlow([seat], reel);
  if (why === "unheard") return unheard(seat, reel);
  const reason = why === "gone" ? gettext("The pair had just gone.") : whyWrong({ why, saw });
  return `${fill(gettext("%(name)s slapped after %(time)s."), values)} ${reason}`;
}

/** @type {(slip: Slip, reel: Reel) => string} */
function cost({ call }, reel) {
  const { seat, verdict } = reel.call(call);
  if (verdict === "late") return gettext("Being late costs nothing.");
  const [before, after] = [call - 1, call].map((seq) => reel.frame(seq).state.stars[seat]);
  return after < before ? gettext("It costs one star.") : gettext("There was no star to lose.");
}

/** @type {Telling["faceDown"]} The cards still to come, in a row for each pair that they lead up to. */
function faceDown({ frames }) {
  /** @type {{seq: number, card: string}[][]} */
  const rows = [];
  for (const { event, seq, state } of frames) {
    if (event.type !== "flipped") continue;
    rows[state.scored] ??= [];
    rows[state.scored].push({ seq, card: event.card });
  }
  return rows.map((flips, index) => ({
    label: element("span", "replay-who", fill(gettext("Pair %(number)s"), { number: index + 1 })),
    cardsAt: (now) =>
      now < flips[flips.length - 1].seq ? flips.flatMap(({ seq, card }) => (seq > now ? [card] : [])) : null,
  }));
}

/** @type {NonNullable<Telling["recall"]>} An edge for each card that lies under the two that show. */
function recall(table, seq, reel) {
  const { heap } = /** @type {OnePileTable} */ (table);
  let edges = 0;
  for (let at = seq; edges < MOST_EDGES && at > 1 && reel.frame(at).table.pile.length === 2; at--) {
    if (reel.frame(at).event.type === "flipped" && reel.frame(at - 1).table.pile.length === 2) edges++;
  }
  if (edges !== heap.children.length) heap.replaceChildren(...Array.from({ length: edges }, () => element("i", "")));
}

/** @type {Telling} */
export const telling = {
  verdict,
  remarks,
  slipVerdict,
  slipRemarks: (slip, reel) => [...sightRemarks(slip, reel), cost(slip, reel)],
  prize: (race) => starCount(inTime(race).length + race.winners.length),
  laneBadge: ({ seat, verdict }, { winners }) =>
    verdict === "right"
      ? { tone: winners.includes(seat) ? "success" : "", text: starCount(winners.includes(seat) ? 2 : 1) }
      : { tone: "", text: gettext("Too late") },
  tieMs: ({ options, players }) => (players.length > 1 ? options.tie_ms : 0),
  pair: (race, reel) => reel.frame(race.last_call).table.pile,
  faceUp: ({ table }) => table.pile.map((card) => ({ card })),
  faceDownTitle: gettext("The cards still to come"),
  faceDown,
  turnUp: () => {},
  recall,
  chartTitle: gettext("Who had the stars"),
  scores: ({ state }) => state.stars,
  plot: lines,
  figures: [
    { title: gettext("Stars"), of: (result) => result.stars },
    { title: gettext("Pairs"), of: (result) => result.pairs_found },
    { title: gettext("Mistakes"), of: (result) => result.mistakes },
    { title: gettext("Quickest"), of: (result) => result.best_ms, say: milliseconds },
    { title: gettext("Snap time"), of: (result) => result.snap_ms, say: milliseconds },
  ],
};
