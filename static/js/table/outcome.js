/** @import { Frame, Outcome } from "./types.js" */

/**
 * Who won, if this frame ends the match. The event's own winners go by the cards alone, and may include a leaver; they
 * serve only when the frame comes from a process of an earlier release.
 * @param {Frame} frame
 * @returns {Outcome | null}
 */
export function outcomeOf({ event, outcome }) {
  return event.type === "ended" ? (outcome ?? { ending: event.reason, winners: event.winners }) : null;
}
