// The grid as data, and what can be done to it. Every row has one cell for each column.

import { find } from "../../lib/dom.js";

/**
 * @typedef {{text: string, picture?: string}} Cell
 * @typedef {Cell & {lang?: string}} Card
 * @typedef {{id: number, on: boolean, note: string, cells: Cell[]}} Row A `note` says why it came unticked.
 * @typedef {{on: boolean, note: string, lang: string}} Column
 * @typedef {{columns: Column[], rows: Row[], lastId: number}} Grid
 * @typedef {{rows: {cells: string[], note: string}[], columns: {lang: string, note: string}[]}} Draft
 * @typedef {"minRows" | "maxRows" | "minCards" | "maxCards" | "maxLength" | "maxCodePoints" | "maxPictures" | "maxListRows"} Limit
 */

/** @type {{title?: string, groups?: (Card | string)[][], draft?: Draft | null, limits: Record<Limit, number>, person: number | null, posted: boolean}} */
export const START = JSON.parse(find("#start").textContent ?? "");
export const LIMITS = START.limits;

/** @type {(cell: Cell) => string} Near enough to how the server tidies it, which has the last word. */
export const textOf = (cell) =>
  cell.text
    .replace(/[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g, "")
    .replace(/\s+/g, " ")
    .trim()
    .normalize();

/** @type {(cell: Cell) => boolean} */
export const isFilled = (cell) => Boolean(cell.picture || textOf(cell));

/** @type {(grid: Grid) => number[]} The indexes of the ticked columns. */
export const ticked = (grid) => grid.columns.flatMap((column, index) => (column.on ? [index] : []));

/** @type {(grid: Grid, row: Row) => number[]} The indexes of the cells that will be cards. */
export const cardsIn = (grid, row) => (row.on ? ticked(grid).filter((index) => isFilled(row.cells[index])) : []);

/** @type {(grid: Grid) => Row[]} */
export const rowsInUse = (grid) => grid.rows.filter((row) => cardsIn(grid, row).length);

/** @type {(grid: Grid, column?: Partial<Column>) => number} */
export function addColumn(grid, column = {}) {
  for (const row of grid.rows) row.cells.push({ text: "" });
  return grid.columns.push({ on: true, note: "", lang: "", ...column }) - 1;
}

/** @type {(grid: Grid, at?: number) => Row} */
export function addRow(grid, at = grid.rows.length) {
  const row = { id: ++grid.lastId, on: true, note: "", cells: grid.columns.map(() => ({ text: "" })) };
  grid.rows.splice(at, 0, row);
  return row;
}

/** @param {Grid} grid Gives it the rows and columns that the smallest deck needs. */
export function pad(grid) {
  while (grid.columns.length < LIMITS.minCards) addColumn(grid);
  while (grid.rows.length < LIMITS.minRows) addRow(grid);
}

/** @param {Grid} grid */
function dropEmptyEnd(grid) {
  while (grid.rows[grid.rows.length - 1]?.cells.every((cell) => !isFilled(cell))) grid.rows.pop();
}

/** @type {(grid: Grid, row: Row, card: Card) => void} Into the first free cell of its language, or a new column. */
function place(grid, row, { text, picture, lang = "" }) {
  const free = ticked(grid).find((index) => grid.columns[index].lang === lang && !isFilled(row.cells[index]));
  row.cells[free ?? addColumn(grid, { lang })] = { text, picture };
}

/** @type {(grid: Grid, cells: Cell[]) => void} A new last row, in the ticked columns. */
export function append(grid, cells) {
  dropEmptyEnd(grid);
  const row = addRow(grid);
  for (const [index, cell] of cells.entries()) row.cells[ticked(grid)[index] ?? addColumn(grid)] = cell;
}

/** @type {(grid: Grid, into: Row, from: Row) => void} A card that both have is kept once. */
export function merge(grid, into, from) {
  const had = ticked(grid).map((index) => into.cells[index]);
  for (const [index, cell] of [...from.cells.entries()].filter(([, each]) => isFilled(each))) {
    const { on, lang } = grid.columns[index];
    const own = into.cells[index];
    if (!on) own.text = [...new Set([textOf(own), textOf(cell)])].filter(Boolean).join(", ");
    else if (!had.some((each) => textOf(each) === textOf(cell) && (each.picture || "") === (cell.picture || ""))) {
      place(grid, into, { ...cell, lang });
    }
  }
  into.on ||= from.on;
  grid.rows.splice(grid.rows.indexOf(from), 1);
}

/** @type {(grid: Grid, draft: Draft) => void} Below what is there, and ticked for as long as the deck has room. */
export function addDraft(grid, draft) {
  dropEmptyEnd(grid);
  if (!grid.rows.length) {
    // Languages that were chosen beforehand stay.
    const chosen = ticked(grid).map((index) => grid.columns[index].lang);
    grid.columns = draft.columns.map(({ note, lang }) => {
      const before = note ? "" : chosen.shift();
      return { on: !note, note, lang: lang || before || "" };
    });
  }
  const free = new Set(grid.columns.keys());
  const places = draft.columns.map(({ note, lang }) => {
    const alike = [...free].filter((index) => grid.columns[index].on === !note);
    const same = alike.find((index) => lang && grid.columns[index].lang === lang);
    const index = same ?? alike[0] ?? addColumn(grid, { on: !note, note, lang });
    free.delete(index);
    return index;
  });
  let room = LIMITS.maxRows - rowsInUse(grid).length;
  for (const { cells, note } of draft.rows) {
    const row = Object.assign(addRow(grid), { note, on: !note && room-- > 0 });
    for (const [index, text] of cells.entries()) row.cells[places[index]] = { text };
  }
}

/** @returns {Grid} What the page came with. */
export function startingGrid() {
  /** @type {Grid} */
  const grid = { columns: [], rows: [], lastId: 0 };
  for (const cards of START.groups ?? []) {
    const row = addRow(grid);
    for (const card of cards) place(grid, row, typeof card === "string" ? { text: card } : card);
  }
  if (START.draft) addDraft(grid, START.draft);
  pad(grid);
  return grid;
}

/** @type {(grid: Grid) => Card[][]} An unticked row is sent empty, so that the server counts rows as the grid does. */
export const groupsOf = (grid) =>
  grid.rows.map((row) => cardsIn(grid, row).map((index) => ({ ...row.cells[index], lang: grid.columns[index].lang })));
