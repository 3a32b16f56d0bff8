// The one grid of the page: every change to it is drawn, kept, and can be undone until something is typed.

import { find, setText } from "../../lib/dom.js";
import { fill, ngettext } from "../../lib/i18n.js";
import { drawGrid } from "./editor-grid.js";
import { keep } from "./editor-kept.js";
import { LIMITS, pad, rowsInUse, startingGrid } from "./editor-model.js";
import { problemsOf, wrongSize } from "./editor-problems.js";

/** @import { Grid, Row } from "./editor-model.js" */

const UNDO_STEPS = 20;

export const grid = startingGrid();
export const title = /** @type {HTMLInputElement} */ (find("#title"));
export const pasted = /** @type {HTMLTextAreaElement} */ (find("#rows"));

/** @type {string[]} */
let before = [];

/** @type {(text: string) => void} For screen readers. */
export const say = (text) => setText(find("#said"), text);

/** @type {(text: string, tone?: "info" | "error") => void} Above the grid. An error takes the focus. */
export function notify(text, tone = "info") {
  const notice = Object.assign(find("#notice"), { hidden: !text, className: `banner ${tone}` });
  setText(find("p", notice), text);
  find("#split-again").hidden = true;
  if (tone === "error") notice.focus();
  else say(text);
}

/** @param {boolean} saved */
export const keepWork = (saved = false) => keep({ title: title.value, grid, pasted: pasted.value, saved });

/** @param {Row} [typingIn] It is not told yet that it lacks a partner. */
export function draw(typingIn) {
  pad(grid);
  const problems = problemsOf(grid).filter(({ row, unfinished }) => !(unfinished && row === typingIn));
  const count = rowsInUse(grid).length;
  drawGrid(grid, problems);
  const isTooMany = count > LIMITS.maxRows;
  const rows = fill(ngettext("%(count)s row", "%(count)s rows", count), { count });
  const facts = { count: problems.length };
  const toMend = fill(ngettext("%(count)s problem", "%(count)s problems", problems.length), facts);
  setText(find("#count"), rows);
  setText(find("#next-problem span"), (isTooMany && wrongSize(grid)) || toMend);
  find("#next-problem").hidden = !problems.length && !isTooMany;
  find("#part").hidden = grid.rows.length <= LIMITS.maxRows;
  find("#undo").hidden = !before.length;
}

/** @param {() => unknown} act */
export function change(act) {
  before = [...before, JSON.stringify([title.value, grid])].slice(-UNDO_STEPS);
  act();
  find("#split-again").hidden = true;
  draw();
  keepWork();
}

/** @param {Row} [row] Undoing now would take the typing with it. */
export function typed(row) {
  before = [];
  find("#split-again").hidden = true;
  draw(row);
  keepWork();
}

/** @type {(words: string, other: Grid) => void} */
export function replace(words, other) {
  title.value = words;
  Object.assign(grid, other);
}

export function undo() {
  const [words, other] = JSON.parse(before.pop() ?? JSON.stringify([title.value, grid]));
  replace(words, other);
  notify("");
  draw();
  keepWork();
}
