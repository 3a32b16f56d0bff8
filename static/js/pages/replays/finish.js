// A race for anybody: animals running for a line, and one plain sentence. games/web/matches/finish.py tells the same.

import { element, unspoken } from "../../lib/dom.js";
import { fill, gettext, isolated } from "../../lib/i18n.js";
import { mascot } from "../../lib/mascot.js";
import { milliseconds } from "../../table/sentences.js";

/** @import { Lane, Race, Reel } from "../../table/replay/reel.js" */

const HALF_TRACK_MS = 150;

/** @type {(lane: Lane, race: Race) => number} */
const gapMs = (lane, { lanes }) => lane.moment_ms - lanes[0].moment_ms;

/**
 * Those whom the sentence is about: the winner and the reader, if they lost, or else all who tied, or the first two.
 * Somebody who was quick enough and not counted is left to the referee's details.
 * @type {(race: Race, reel: Reel, mine: number[]) => Lane[]}
 */
function front(race, reel, mine) {
  const [{ lanes, winners, margin_ms }, lost] = [race, reel.lostLane(race, mine)];
  if (!lost && winners.length > 1) return lanes.slice(0, winners.length);
  const rival = lost ?? (margin_ms === null ? null : lanes[1]);
  const explained = rival && (rival.verdict === "right" || gapMs(rival, race) > (reel.options.tie_ms ?? 0));
  return [...lanes.slice(0, Math.max(1, winners.length)), ...(explained ? [rival] : [])];
}

/** @type {(lane: Lane, reel: Reel) => string} */
function nameOf(lane, reel) {
  const { name } = reel.players[lane.seat];
  return reel.isStandIn(lane) ? fill(gettext("A bot for %(name)s"), { name }) : name;
}

/** @type {(race: Race, reel: Reel, mine: number[]) => string} */
export function headline(race, reel, mine) {
  const lanes = front(race, reel, mine);
  const last = lanes[lanes.length - 1];
  const values = { name: nameOf(lanes[0], reel), other: nameOf(last, reel), gap: gapMs(last, race) };
  const timed = values.gap && !reel.junior && !race.winners.includes(last.seat);
  if (timed) return fill(gettext("%(name)s beat %(other)s by %(gap)s ms.").replace("(gap)s ", "(gap)s\u00a0"), values);
  if (race.winners.length > 1) return gettext("Too close to call: a tie!");
  return fill(race.winners.length ? gettext("%(name)s won this race.") : gettext("%(name)s found the pair."), values);
}

/** @type {(race: Race, reel: Reel, mine: number[]) => HTMLElement} */
export function track(race, reel, mine) {
  const lanes = front(race, reel, mine).map((lane, index) => {
    const player = reel.players[lane.seat];
    const face = mascot(lane.seat, { ...player, bot: player.bot || reel.isStandIn(lane) });
    face.classList.toggle("first", !index || race.winners.includes(lane.seat));
    const time = lane.handicap_ms
      ? fill(gettext("%(number)s ms"), { number: isolated(`${lane.press_ms} + ${lane.handicap_ms}`) })
      : milliseconds(lane.press_ms);
    const label = element("small", "", reel.junior ? "" : time);
    const runner = element("span", "finish-runner", label, element("span", "animal", face));
    const drawn = element("span", `finish-lane seat-${lane.seat}`, runner);
    drawn.style.setProperty("--behind", String(gapMs(lane, race) / (gapMs(lane, race) + HALF_TRACK_MS)));
    return drawn;
  });
  const photo = element("div", "finish-photo felt", ...lanes);
  photo.style.setProperty("--lanes", String(lanes.length));
  return unspoken(photo);
}

/** @type {(within: ParentNode, share: number) => void} Put the runners on their way: at 1 the winner is on the line. */
export function run(within, share) {
  const photo = within.querySelector(".finish-photo");
  if (!(photo instanceof HTMLElement)) return;
  photo.style.setProperty("--run", String(share));
  photo.classList.toggle("running", share < 1);
  for (const face of photo.querySelectorAll(".first")) face.setAttribute("data-mood", share < 1 ? "" : "cheer");
}
