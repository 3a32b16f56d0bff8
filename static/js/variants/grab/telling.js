// How a replay tells Grab the pile.

import { gettext } from "../../lib/i18n.js";
import { handsTelling } from "../../table/hands/telling.js";
import { sightRemarks } from "../../table/replay/remarks.js";
import { describePayment } from "./sentences.js";

/** @import { Reel, Slip, Telling } from "../../table/replay/reel.js" */

/** @type {(slip: Slip, reel: Reel) => string} */
function cost({ call, why, paid }, reel) {
  const audience = { players: reel.players, you: null, deck: /** @type {const} */ ("classic") };
  if (paid) return describePayment(reel.call(call).seat, reel.frame(paid).cost ?? 1, audience);
  return why === "gone" ? gettext("Being late costs nothing.") : gettext("No card could be paid for it.");
}

/** @type {Telling} */
export const telling = {
  ...handsTelling,
  slipRemarks: (slip, reel) => [...sightRemarks(slip, reel), cost(slip, reel)],
  pair: (race, reel) => reel.frame(race.settled).race?.cards ?? [],
  faceUp: ({ table }) => table.middle.top.map((card) => ({ card })),
  scores: ({ table }) => [...table.seats.map(({ down }) => down), table.middle.size],
  middleName: gettext("The pile"),
};
