// How a replay tells a game in which players hold cards. The server has judged; this only compares its numbers.

import { fill, gettext, listOf, ngettext } from "../../lib/i18n.js";
import { who } from "../replay/parts.js";
import { bands } from "../replay/plots.js";
import { cardCount, claimRemarks, lossRemarks, unheard } from "../replay/remarks.js";
import { milliseconds, whyWrong } from "../sentences.js";

/** @import { Table } from "../table.js" */
/** @import { HandSeat } from "./seat.js" */
/** @import { Mistake, Piles } from "../types.js" */
/** @import { Lane, Race, Reel, Slip, Telling } from "../replay/reel.js" */

/** @type {Telling["tieMs"]} */
const tieMs = ({ options }) => (options.mode === "call" ? options.tie_ms : 0);

/** @type {(race: Race, reel: Reel) => string} */
function verdict(race, reel) {
  const { winners, lanes, margin_ms } = race;
  const { players, options } = reel;
  const name = players[winners[0]].name;
  if (winners.length > 1) {
    return fill(gettext("%(names)s tie: they were within %(gap)s, and up to %(window)s is a tie."), {
      names: listOf(lanes.slice(0, winners.length).map((lane) => players[lane.seat].name)),
      gap: milliseconds(margin_ms ?? 0),
      window: milliseconds(options.tie_ms),
    });
  }
  if (margin_ms === null) return fill(gettext("%(name)s wins, with the only right call."), { name });
  const [, second] = lanes;
  const values = { name, other: players[second.seat].name, gap: milliseconds(margin_ms) };
  if (missedOut(second, race, reel)) {
    return `${fill(gettext("%(name)s wins."), values)} ${whyMissed(second, race, reel)}`;
  }
  if (!margin_ms) return fill(gettext("%(name)s wins: level with %(other)s, and counted first."), values);
  return fill(gettext("%(name)s wins, %(gap)s ahead of %(other)s."), values);
}

/** @type {(lane: Lane, race: Race, reel: Reel) => boolean} Quick enough to win or tie, and yet not counted. */
const missedOut = ({ verdict, moment_ms }, { lanes }, reel) =>
  verdict === "late" && moment_ms - lanes[0].moment_ms <= tieMs(reel);

/** @type {(lane: Lane, race: Race, reel: Reel) => string} */
function whyMissed({ seat, press_ms }, { start_ms, settled }, reel) {
  if (start_ms + press_ms <= reel.timeOf(settled)) return unheard(seat, reel);
  return fill(gettext("The race was over before %(name)s called."), { name: reel.players[seat].name });
}

/** @type {Telling["remarks"]} */
function remarks(race, reel) {
  const losers = race.lanes.slice(race.winners.length).filter((lane) => lane.verdict !== "wrong");
  const losses = losers.flatMap((lane) => {
    if (!missedOut(lane, race, reel)) return lossRemarks(lane, race, reel);
    // Of the runner-up, the verdict has said it.
    return lane === race.lanes[1] ? [] : [whyMissed(lane, race, reel)];
  });
  return [...losses, ...race.lanes.flatMap((lane) => [...claimRemarks(lane.seq, reel), ...cardRemarks(lane, reel)])];
}

/** @type {(lane: Lane, reel: Reel) => string[]} A call is timed from its own card, and a lane from the race's. */
function cardRemarks({ seq, seat, press_ms }, reel) {
  const { credited_ms } = reel.call(seq);
  if (press_ms === credited_ms) return [];
  const sentence =
    press_ms > credited_ms
      ? gettext("%(name)s called %(time)s after a later card, which is %(total)s into this race.")
      : gettext("%(name)s called %(time)s after an earlier card, which is %(total)s into this race.");
  const { name } = reel.players[seat];
  return [fill(sentence, { name, time: milliseconds(credited_ms), total: milliseconds(press_ms) })];
}

/** @type {(race: Race) => string} */
function prize({ winners, cards: count }) {
  if (winners.length === 1) return cardCount(count);
  return fill(ngettext("%(count)s card to the pot", "%(count)s cards to the pot", count), { count });
}

/** @type {(slip: Slip, reel: Reel) => string} */
function slipVerdict({ call, saw, why }, reel) {
  const { seat, word, credited_ms } = reel.call(call);
  const values = { name: reel.players[seat].name, time: milliseconds(credited_ms) };
  let deed = gettext("%(name)s called Snap! after %(time)s.");
  if (reel.options.mode !== "call") deed = gettext("%(name)s slapped after %(time)s.");
  else if (word === "pot") deed = gettext("%(name)s called Snap Pot! after %(time)s.");
  return `${fill(deed, values)} ${why === "gone" ? gettext("The pair had just gone.") : whyWrong(/** @type {Mistake} */ ({ why, saw }))}`;
}

/** @type {Telling["faceDown"]} */
const faceDown = (reel) =>
  reel.players.map((_, seat) => ({
    label: who(reel.players, seat),
    cardsAt: (seq) =>
      /** @type {Piles & {hidden: string}} */ (reel.frame(seq).table.seats[seat]).hidden.match(/../g) ?? [],
  }));

/** @type {Telling["laneBadge"]} */
function laneBadge({ seat }, { winners }) {
  if (!winners.includes(seat)) return null;
  return winners.length > 1 ? { tone: "info", text: gettext("Tie") } : { tone: "success", text: gettext("Won") };
}

/** @type {Omit<Telling, "slipRemarks" | "pair" | "faceUp" | "scores">} */
export const handsTelling = {
  verdict,
  remarks,
  slipVerdict,
  prize,
  laneBadge,
  tieMs,
  faceDownTitle: gettext("Face-down piles, next card first"),
  faceDown,
  turnUp: (table, seat, cards) =>
    /** @type {Table<HandSeat>} */ (table).seats[seat].down.draw(cards.length, cards[0] ?? null, table.deck, false),
  chartTitle: gettext("Who held the cards"),
  plot: bands,
  figures: [
    { title: gettext("Cards"), of: (result) => result.cards },
    { title: gettext("Races won"), of: (result) => result.races_won },
    { title: gettext("Mistakes"), of: (result) => result.mistakes },
    { title: gettext("Quickest"), of: (result) => result.best_ms, say: milliseconds },
    { title: gettext("Usual time"), of: (result) => result.typical_ms, say: milliseconds },
  ],
};
