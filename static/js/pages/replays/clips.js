// Races in slow motion: how long each takes, what shows when, and which are a match's best.

/** @import { Race, Reel } from "../../table/replay/reel.js" */

// The table just before the pair, then the run for the line, then a look at who won.
const [LEAD_IN_MS, LEAST_RUN_MS, HOLD_MS] = [600, 2000, 1400];
const LEAST_SLOWING = 1.5;
const HIGHLIGHTS_MS = 21_000;

/** @type {(race: Race) => number} */
const runMs = ({ lanes }) => Math.max(LEAST_RUN_MS, lanes[0].moment_ms * LEAST_SLOWING);

/** @type {(race: Race) => number} */
export const lengthMs = (race) => LEAD_IN_MS + runMs(race) + HOLD_MS;

/**
 * The event on the table, and how far the runners are, so long into a race's clip.
 * @type {(race: Race, reel: Reel, ms: number) => {seq: number, share: number}}
 */
export function stillOf(race, reel, ms) {
  const flip = Math.min(
    ...race.lanes.filter(({ verdict }) => verdict === "right").map(({ seq }) => reel.call(seq).flip),
  );
  if (ms < LEAD_IN_MS) return { seq: Math.max(1, flip - 1), share: 0 };
  const share = Math.min(1, (ms - LEAD_IN_MS) / runMs(race));
  const reached = reel.seqAt(race.start_ms + share * race.lanes[0].moment_ms);
  return { seq: share < 1 ? Math.max(flip, Math.min(reached, race.last_call)) : race.last_call, share };
}

/** @type {(reel: Reel) => Race[]} Those that the story names and then the closest, while they fit, in match order. */
export function bestRaces({ story }) {
  const named = [story.closest, story.quickest, story.biggest].map((each) => each?.seq);
  const rank = (/** @type {Race} */ race) => [
    Number(!named.includes(race.last_call)),
    Math.abs(race.margin_ms ?? Number.MAX_SAFE_INTEGER),
    race.lanes[0].press_ms,
  ];
  const ranked = [...story.races].sort((one, other) => {
    const theirs = rank(other);
    return (
      rank(one)
        .map((value, index) => value - theirs[index])
        .find(Boolean) ?? 0
    );
  });
  let totalMs = 0;
  const fitting = ranked.filter((race, index) => {
    totalMs += lengthMs(race);
    return !index || totalMs <= HIGHLIGHTS_MS;
  });
  return fitting.sort((one, other) => one.opened - other.opened);
}
