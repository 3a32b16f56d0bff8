// Draws the grid. Its elements are changed and never replaced, so that the focus and the caret stay where they are.

import { copyOf, drawEach, find, findAll, setText } from "../../lib/dom.js";
import { fill, gettext } from "../../lib/i18n.js";
import { ticked } from "./editor-model.js";

/** @import { Grid, Row } from "./editor-model.js" */
/** @import { Problem } from "./editor-problems.js" */

export const head = find(".editor-grid thead tr");
export const body = find(".editor-grid tbody");
head.append(copyOf("#corner"), copyOf("#add-column"));

const EXAMPLES = [
  ["7 × 8", "56"],
  ["½", "50%"],
];

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/** @type {(key: string) => string} */
export const pictureUrl = (key) => (find("#editor").dataset.picture ?? "").replace("KEY", key);

/** @type {(within: Element) => HTMLInputElement} */
const tickOf = (within) => /** @type {HTMLInputElement} */ (find("[type=checkbox]", within));

/** @type {(line: Element, template: string, count: number) => HTMLElement[]} Those between its first and its last. */
function middleCells(line, template, count) {
  while (line.children.length - 2 < count) line.lastElementChild?.before(copyOf(template));
  while (line.children.length - 2 > count) line.children[count + 1].remove();
  return /** @type {HTMLElement[]} */ ([...line.children].slice(1, -1));
}

/** @param {Grid} grid */
function drawHead(grid) {
  head.style.setProperty("--ticked", String(ticked(grid).length || 1));
  const all = tickOf(head);
  all.checked = grid.rows.every((row) => row.on || row.note);
  all.indeterminate = !all.checked && grid.rows.some((row) => row.on);
  for (const [index, cell] of middleCells(head, "#column", grid.columns.length).entries()) {
    const { on, lang, note } = grid.columns[index];
    const select = /** @type {HTMLSelectElement} */ (find("select", cell));
    cell.classList.toggle("off", !on);
    tickOf(cell).checked = on;
    setText(find("span", cell), fill(gettext("Column %(column)s"), { column: index + 1 }));
    setText(find("small", cell), on ? "" : note);
    Object.assign(select, { value: lang, hidden: !on });
    select.setAttribute("aria-label", fill(gettext("Language of column %(column)s"), { column: index + 1 }));
  }
}

/** @type {(line: HTMLElement, grid: Grid, index: number, problems: Problem[], examples: string[]) => void} */
function drawRow(line, grid, index, problems, examples) {
  const row = grid.rows[index];
  const facts = { row: index + 1 };
  line.classList.toggle("off", !row.on);
  tickOf(line).checked = row.on;
  tickOf(line).setAttribute("aria-label", fill(gettext("Use row %(row)s"), facts));
  setText(find("span", line), String(index + 1));
  find("[data-menu]", line).setAttribute("aria-label", fill(gettext("Cards and options of row %(row)s"), facts));
  for (const [column, cell] of middleCells(line, "#cell", grid.columns.length).entries()) {
    const { text, picture } = row.cells[column];
    const { on, lang } = grid.columns[column];
    const problem = problems.find((each) => each.column === column);
    const box = /** @type {HTMLTextAreaElement} */ (find("textarea", cell));
    const [image, remark] = [find("img", cell), find("p", cell)];
    const label = picture
      ? gettext("Row %(row)s, column %(column)s: name of the picture")
      : gettext("Row %(row)s, column %(column)s");
    cell.classList.toggle("off", !on);
    if (box.value !== text) box.value = text;
    // The style sheet lays an unseen copy under it, which makes the box as tall as its text.
    find(".editor-cell > div", cell).dataset.text = text;
    box.placeholder = examples[column] ?? "";
    if (lang) box.lang = lang;
    else box.removeAttribute("lang");
    box.setAttribute("aria-label", fill(label, { ...facts, column: column + 1 }));
    box.setAttribute("aria-invalid", String(Boolean(problem)));
    image.hidden = !picture;
    if (picture && image.getAttribute("src") !== pictureUrl(picture)) image.setAttribute("src", pictureUrl(picture));
    const words = problem?.text ?? (!row.on && column === ticked(grid)[0] ? row.note : "");
    Object.assign(remark, { id: `remark-${row.id}-${column}`, hidden: !words, textContent: words });
    box.setAttribute("aria-describedby", remark.id);
    const merge = find("[data-merge]", cell);
    Object.assign(merge, { hidden: !problem?.twin }).dataset.merge = String(problem?.twin?.id ?? "");
    merge.setAttribute("aria-describedby", remark.id);
  }
}

/** @type {(grid: Grid, problems: Problem[]) => void} */
export function drawGrid(grid, problems) {
  /** @type {Map<Row, Problem[]>} */
  const byRow = new Map();
  for (const problem of problems) byRow.set(problem.row, [...(byRow.get(problem.row) ?? []), problem]);
  const isEmpty = grid.rows.every((row) => row.cells.every((cell) => !cell.text));
  const columns = JSON.stringify([grid.columns, isEmpty]);
  drawHead(grid);
  drawEach(
    body,
    grid.rows,
    () => copyOf("#row"),
    (line, row, index) => {
      const own = byRow.get(row) ?? [];
      const state = columns + JSON.stringify([index, row, own.map((each) => [each.column, each.text, each.twin?.id])]);
      if (drawn.get(line) !== state) drawRow(line, grid, index, own, (isEmpty && EXAMPLES[index]) || []);
      drawn.set(line, state);
    },
  );
}

/** @type {(part: Element) => {index: number, column: number}} The column of a row's tick is -1. */
export function placeOf(part) {
  const line = /** @type {HTMLTableRowElement} */ (part.closest("tr"));
  const cell = /** @type {HTMLTableCellElement} */ (part.closest("td, th"));
  return { index: line.sectionRowIndex, column: cell.cellIndex - 1 };
}

/** @type {(index: number, column: number) => void} */
export function focusCell(index, column) {
  const box = body.children[index] && findAll("textarea", body.children[index])[column];
  box?.focus();
  box?.closest("td")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
