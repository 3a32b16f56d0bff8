// How a replay tells the piles game.

import { element } from "../../lib/dom.js";
import { fill, gettext, ngettext } from "../../lib/i18n.js";
import { handsTelling } from "../../table/hands/telling.js";
import { who } from "../../table/replay/parts.js";
import { sightRemarks } from "../../table/replay/remarks.js";

/** @import { Reel, Slip, Telling } from "../../table/replay/reel.js" */

/** @type {(slip: Slip, reel: Reel) => string} */
function cost({ why, paid }, reel) {
  const { event, payment } = paid ? reel.frame(paid) : {};
  if (event?.type === "paid") {
    const count = payment?.of ?? 1;
    const sentence = ngettext(
      "It costs one card, which goes to %(name)s.",
      "Mistakes add up: it costs %(count)s cards, which go to %(name)s.",
      count,
    );
    return fill(sentence, { count, name: reel.players[event.to].name });
  }
  return why === "gone" ? gettext("Being late costs nothing.") : gettext("No card could be paid for it.");
}

/** @type {Telling["pair"]} */
function pair(race, reel) {
  const { table } = reel.frame(race.last_call);
  const { piles = [], pot = false } = reel.frame(race.settled).race ?? {};
  return [...piles.map((seat) => table.seats[seat]), ...(pot ? [table.pot] : [])].flatMap(({ top }) => top ?? []);
}

/** @type {Telling["faceUp"]} */
function faceUp({ table: { seats, pot } }, { players }) {
  const own = seats.flatMap(({ top }, seat) => (top ? [{ card: top, owner: who(players, seat) }] : []));
  return pot.top ? [...own, { card: pot.top, owner: element("span", "replay-who", gettext("Pot")) }] : own;
}

/** @type {Telling} */
export const telling = {
  ...handsTelling,
  slipRemarks: (slip, reel) => [...sightRemarks(slip, reel), cost(slip, reel)],
  pair,
  faceUp,
  scores: ({ table }) => [...table.seats.map(({ down, up }) => down + up), table.pot.size],
  middleName: gettext("Pot"),
};
