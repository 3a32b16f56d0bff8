// The deck editor: typing, ticking and moving in the grid, and saving it.

// Draws the cards of a `preview`.
import "./faces.js";
import { closeDialog } from "../../lib/dialog.js";
import { find, findAll } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { body, focusCell, head, placeOf } from "./editor-grid.js";
import { keep, kept } from "./editor-kept.js";
import { send } from "./editor-lists.js";
import { addColumn, addRow, groupsOf, LIMITS, START, startingGrid, ticked } from "./editor-model.js";
import { problemsOf, wrongSize } from "./editor-problems.js";
import { mergeRows, openRow } from "./editor-row.js";
import { addText } from "./editor-sources.js";
import { change, draw, grid, keepWork, notify, pasted, replace, say, title, typed, undo } from "./editor-state.js";

const [from, to] = /** @type {HTMLInputElement[]} */ ([find("#part-from"), find("#part-to")]);

/** @type {(holder: Element, type: string, selector: string, act: (target: any, event: any) => unknown) => void} */
function on(holder, type, selector, act) {
  holder.addEventListener(type, (event) => {
    const target = /** @type {Element} */ (event.target).closest(selector);
    if (target) act(target, event);
  });
}

on(head, "change", "select", (select) => change(() => (grid.columns[placeOf(select).column].lang = select.value)));
on(head, "change", "input", (tick) =>
  change(() => {
    const column = grid.columns[placeOf(tick).column];
    if (column) column.on = tick.checked;
    else for (const row of grid.rows) row.on = tick.checked && !row.note;
  }),
);
on(head, "click", "button", () => {
  change(() => addColumn(grid));
  focusCell(0, grid.columns.length - 1);
});

on(body, "change", "input", (tick) =>
  change(() => Object.assign(grid.rows[placeOf(tick).index], { on: tick.checked, note: "" })),
);
on(body, "click", "[data-menu]", (button) => openRow(placeOf(button).index, button));
on(body, "click", "[data-merge]", (button) => {
  const twin = grid.rows.find(({ id }) => id === Number(button.dataset.merge));
  if (twin) mergeRows(twin, grid.rows[placeOf(button).index]);
});
on(body, "focusin", "textarea", (box) => {
  const row = grid.rows[placeOf(box).index];
  // A problem that is showing stays, to be read out with its cell.
  draw(box.closest("tr").querySelector("[aria-invalid=true]") ? undefined : row);
});
on(body, "input", "textarea", (box) => {
  const { index, column } = placeOf(box);
  grid.rows[index].cells[column].text = box.value.replace(/\n/g, " ");
  typed(grid.rows[index]);
});
on(body, "paste", "textarea", (box, /** @type {ClipboardEvent} */ event) => {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (!/[\t\r\n]/.test(text.trim())) return;
  event.preventDefault();
  addText(text, box);
});
on(body, "keydown", "textarea", (box, /** @type {KeyboardEvent} */ press) => {
  const { index, column } = placeOf(box);
  if (press.isComposing) return;
  if (press.key === "Enter") {
    const next = ticked(grid).find((each) => each > column);
    if (next === undefined && index === grid.rows.length - 1) change(() => addRow(grid));
    focusCell(next === undefined ? index + 1 : index, next ?? ticked(grid)[0]);
  } else if (press.shiftKey) return;
  else if (press.key === "ArrowUp" && (isOneLine(box) || !box.selectionEnd)) focusCell(index - 1, column);
  else if (press.key === "ArrowDown" && (isOneLine(box) || box.selectionStart === box.value.length)) {
    focusCell(index + 1, column);
  } else return;
  press.preventDefault();
});

/** @type {(box: HTMLElement) => boolean} */
const isOneLine = (box) => box.clientHeight < 2.5 * Number.parseFloat(getComputedStyle(box).lineHeight);

title.addEventListener("input", () => typed());
// Or Enter would save what is half made.
on(find("#editor"), "keydown", "input", (input, /** @type {KeyboardEvent} */ press) => {
  if (press.key !== "Enter" || press.isComposing) return;
  press.preventDefault();
  if (input === title) focusCell(0, ticked(grid)[0]);
  else if (input.closest("#part")) find("#tick-part").click();
});
on(document.body, "click", "[data-close]", (button) => closeDialog(button.closest("dialog")));

find("#add-row").addEventListener("click", () => {
  change(() => addRow(grid));
  focusCell(grid.rows.length - 1, ticked(grid)[0]);
});
find("#start-again").addEventListener("click", () => {
  change(() => replace(START.title ?? "", startingGrid()));
  notify("");
  keep(null);
});
find("#undo").addEventListener("click", () => {
  undo();
  say(gettext("Undone."));
  if (find("#undo").hidden) find("#add-row").focus({ preventScroll: true });
});

/** @type {(box: HTMLInputElement) => number} Both rows of Arabic digits start at a multiple of 16. */
const numberIn = (box) =>
  Number(box.value.replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => String(digit.charCodeAt(0) % 16)));

to.value = String(LIMITS.maxRows);
from.addEventListener("input", () => (to.value = String((numberIn(from) || 1) + LIMITS.maxRows - 1)));
find("#tick-part").addEventListener("click", () => {
  const [first, last] = [numberIn(from) || 1, numberIn(to) || grid.rows.length];
  change(() => {
    for (const [index, row] of grid.rows.entries()) row.on = !row.note && first <= index + 1 && index < last;
  });
  const tick = findAll("input", body)[first - 1];
  tick?.focus({ preventScroll: true });
  tick?.scrollIntoView({ block: "center" });
  say(find("#count").textContent ?? "");
});

let problemsSeen = 0;

/** @returns {boolean} Whether there was one. */
function showNextProblem() {
  draw();
  const [size, problems] = [wrongSize(grid), problemsOf(grid)];
  const next = problems[problemsSeen++ % problems.length];
  if (next) focusCell(grid.rows.indexOf(next.row), next.column);
  else if (size) notify(size, "error");
  return Boolean(size || next);
}
find("#next-problem").addEventListener("click", showNextProblem);

let isSaving = false;

find("#editor").addEventListener("submit", async (event) => {
  event.preventDefault();
  problemsSeen = 0;
  if (isSaving || showNextProblem()) return;
  isSaving = true;
  const { ok, url, message } = await send(location.pathname, { groups: JSON.stringify(groupsOf(grid)) });
  isSaving = false;
  if (!ok) return notify(message, "error");
  keepWork(true);
  location.assign(url);
});

draw();
const work = kept();
if (work) {
  pasted.value = work.pasted;
  if (JSON.stringify([work.title, work.grid]) !== JSON.stringify([title.value, grid])) {
    replace(work.title, work.grid);
    draw();
    if (!work.saved) notify(gettext("Here is what you were working on. It has not been saved yet."));
  }
}
