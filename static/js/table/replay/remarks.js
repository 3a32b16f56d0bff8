// What every game says about how a race or a slip came out.

import { fill, gettext, ngettext } from "../../lib/i18n.js";
import { milliseconds } from "../sentences.js";

/** @import { Lane, Race, Reel, Slip } from "./reel.js" */

/** @type {(lane: Lane, race: Race, reel: Reel) => string[]} Why somebody who seemed first was beaten. */
export function lossRemarks(lane, { lanes, winners }, { players }) {
  const [[first], { name }] = [lanes, players[lane.seat]];
  if (lanes.slice(0, winners.length).every((winner) => lane.press_ms < winner.press_ms)) {
    const time = milliseconds(lane.handicap_ms - first.handicap_ms);
    return [fill(gettext("%(name)s was quicker, but gave a head start of %(time)s."), { name, time })];
  }
  // By the time of arrival that the lane shows. After a stall, calls may be in the log in another order.
  const heardFirst = lanes.every(
    (other) => other === lane || other.verdict === "wrong" || lane.arrival_ms < other.arrival_ms,
  );
  if (!heardFirst || lane.press_ms <= first.press_ms) return [];
  return [
    fill(gettext("%(name)s's call reached the server first, but it is the reaction time that counts."), { name }),
  ];
}

/** @type {(seq: number, reel: Reel) => string[]} */
export function claimRemarks(seq, reel) {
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

/** @type {(slip: Slip, reel: Reel) => string[]} */
export function sightRemarks({ call, saw }, reel) {
  const tooQuick =
    saw === reel.call(call).flip ? [] : [gettext("Nobody is that fast, so the table before that card counts.")];
  return [...claimRemarks(call, reel), ...tooQuick];
}

/** @type {(seat: number, reel: Reel) => string} */
export const unheard = (seat, { players }) =>
  fill(gettext("The call from %(name)s reached the server too late to count."), { name: players[seat].name });
