// Why a race or a slip came out as it did, in words. The server has judged; this only compares its numbers.

import { fill, gettext, listOf, ngettext } from "../i18n.js";
import { milliseconds, whyWrong } from "../table/sentences.js";

/** @import { Lane, Race, Reel, Slip } from "./reel.js" */

/** @type {(race: Race, reel: Reel) => string} */
export function verdict(race, reel) {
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
const missedOut = ({ verdict, moment_ms }, { lanes }, { options }) =>
  verdict === "late" && moment_ms - lanes[0].moment_ms <= (options.mode === "call" ? options.tie_ms : 0);

/** @type {(lane: Lane, race: Race, reel: Reel) => string} */
function whyMissed({ seat, press_ms }, { start_ms, settled }, reel) {
  const sentence =
    start_ms + press_ms > reel.timeOf(settled)
      ? gettext("The race was over before %(name)s called.")
      : gettext("The call from %(name)s reached the server too late to count.");
  return fill(sentence, { name: reel.players[seat].name });
}

/** @type {(race: Race, reel: Reel) => string[]} What somebody who lost might want to know. */
export function remarks(race, reel) {
  const times = race.lanes.flatMap((lane) => [...claimRemarks(lane.seq, reel), ...cardRemarks(lane, reel)]);
  return [...lossRemarks(race, reel), ...times];
}

/** @type {(race: Race, reel: Reel) => string[]} */
function lossRemarks(race, reel) {
  const rivals = race.lanes.filter((lane) => lane.verdict !== "wrong");
  const [first, second] = rivals;
  const winning = rivals.slice(0, race.winners.length);
  /** @type {(lanes: Lane[], time: "press_ms" | "arrival_ms") => number} */
  const earliest = (lanes, time) => Math.min(...lanes.map((lane) => lane[time]));
  return rivals.slice(winning.length).flatMap((lane) => {
    const { name } = reel.players[lane.seat];
    // Of the runner-up, the verdict has said it.
    if (missedOut(lane, race, reel)) return lane === second ? [] : [whyMissed(lane, race, reel)];
    if (lane.press_ms < earliest(winning, "press_ms")) {
      const time = milliseconds(lane.handicap_ms - first.handicap_ms);
      return [fill(gettext("%(name)s was quicker, but gave a head start of %(time)s."), { name, time })];
    }
    // By the time of arrival that the lane shows. After a stall, calls may be in the log in another order.
    const heardFirst = rivals.every((other) => other === lane || lane.arrival_ms < other.arrival_ms);
    if (!heardFirst || lane.press_ms <= first.press_ms) return [];
    return [
      fill(gettext("%(name)s's call reached the server first, but it is the reaction time that counts."), { name }),
    ];
  });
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

/** @type {(seq: number, reel: Reel) => string[]} */
function claimRemarks(seq, reel) {
  const { seat, claimed_ms, credited_ms } = reel.call(seq);
  if (credited_ms === claimed_ms) return [];
  const sentence =
    credited_ms > claimed_ms
      ? gettext("%(name)s claimed %(claimed)s. It was raised to %(time)s, because the call took so long to arrive.")
      : gettext("%(name)s claimed %(claimed)s. It was lowered to %(time)s, because the call had arrived by then.");
  const name = reel.players[seat].name;
  return [fill(sentence, { name, claimed: milliseconds(claimed_ms), time: milliseconds(credited_ms) })];
}

/** @type {(count: number) => string} */
export const cardCount = (count) => fill(ngettext("%(count)s card", "%(count)s cards", count), { count });

/** @type {(race: Race) => string} */
export function prize({ winners, cards: count }) {
  if (winners.length === 1) return cardCount(count);
  return fill(ngettext("%(count)s card to the pot", "%(count)s cards to the pot", count), { count });
}

/** @type {(slip: Slip, reel: Reel) => string} */
export function slipVerdict({ call, saw, why }, reel) {
  const { seat, word, credited_ms } = reel.call(call);
  const values = { name: reel.players[seat].name, time: milliseconds(credited_ms) };
  let deed = gettext("%(name)s called Snap! after %(time)s.");
  if (reel.options.mode === "slap") deed = gettext("%(name)s slapped after %(time)s.");
  else if (word === "pot") deed = gettext("%(name)s called Snap Pot! after %(time)s.");
  return `${fill(deed, values)} ${why === "gone" ? gettext("The pair had just gone.") : whyWrong({ why, saw })}`;
}

/** @type {(slip: Slip, reel: Reel) => string[]} */
export function slipRemarks({ call, saw, why, paid }, reel) {
  const found = claimRemarks(call, reel);
  if (saw !== reel.call(call).flip) {
    found.push(gettext("Nobody is that fast, so the table before that card counts."));
  }
  const payment = paid && reel.frame(paid).event;
  if (payment && payment.type === "paid") {
    found.push(fill(gettext("It costs one card, which goes to %(name)s."), { name: reel.players[payment.to].name }));
  } else {
    found.push(why === "gone" ? gettext("Being late costs nothing.") : gettext("No card could be paid for it."));
  }
  return found;
}
