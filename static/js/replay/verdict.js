// Why a race or a slip came out as it did, in words. The server has judged; this only compares its numbers.

import { fill, gettext, listOf, ngettext } from "../i18n.js";
import { milliseconds, whyWrong } from "../table/sentences.js";

/** @import { Race, Reel, Slip } from "./reel.js" */

/** @type {(race: Race, reel: Reel) => string} */
export function verdict({ winners, lanes, margin_ms }, { players, options }) {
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
  if (second.verdict === "late" && margin_ms <= (options.mode === "call" ? options.tie_ms : 0)) {
    return fill(gettext("%(name)s wins: the call from %(other)s reached the server too late to count."), values);
  }
  if (!margin_ms) return fill(gettext("%(name)s wins: as quick as %(other)s, and heard first."), values);
  return fill(gettext("%(name)s wins, %(gap)s ahead of %(other)s."), values);
}

/** @type {(race: Race, reel: Reel) => string[]} What somebody who lost might want to know. */
export function remarks({ winners, lanes }, reel) {
  const { players } = reel;
  const counted = lanes.filter((lane) => lane.verdict === "right");
  const quickest = counted.reduce((best, lane) => (lane.press_ms < best.press_ms ? lane : best));
  const heard = counted.reduce((best, lane) => (lane.seq < best.seq ? lane : best));
  const found = [];
  const waited = !winners.includes(quickest.seat) && quickest.handicap_ms > 0;
  if (waited) {
    const values = {
      name: players[quickest.seat].name,
      time: milliseconds(quickest.handicap_ms - lanes[0].handicap_ms),
    };
    found.push(fill(gettext("%(name)s was quicker, but gave a head start of %(time)s."), values));
  }
  if (!winners.includes(heard.seat) && !(waited && heard === quickest)) {
    const sentence = gettext("%(name)s's call reached the server first, but it is the reaction time that counts.");
    found.push(fill(sentence, { name: players[heard.seat].name }));
  }
  return [...found, ...lanes.flatMap((lane) => claimRemarks(lane.seq, reel))];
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
