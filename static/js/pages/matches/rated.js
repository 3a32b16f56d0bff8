import { findAll } from "../../lib/dom.js";

/** @type {(table: {unrated: string | null}) => void} Says Rated, or why not. */
export function drawRated({ unrated }) {
  for (const answer of findAll("[data-unrated]")) answer.hidden = answer.dataset.unrated !== (unrated ?? "");
}
