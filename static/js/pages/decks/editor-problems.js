// What keeps a grid from being a deck, cell by cell. The rules are those of games/services/decks/groups.py.

import { fill, gettext } from "../../lib/i18n.js";
import { cardsIn, LIMITS, rowsInUse, textOf, ticked } from "./editor-model.js";

/** @import { Grid, Row } from "./editor-model.js" */
/** @typedef {{row: Row, column: number, text: string, twin?: Row, unfinished?: boolean}} Problem */

// Firefox before 125 has none, and there the count is a near one.
const { Segmenter } = /** @type {any} */ (Intl);
const segmenter = Segmenter && new Segmenter();

/** @type {(text: string) => string} */
function tooLong(text) {
  if (text.length <= LIMITS.maxLength) return "";
  const count = segmenter ? [...segmenter.segment(text)].length : [...text.replace(/\p{M}|\u200d./gu, "")].length;
  if (count <= LIMITS.maxLength && [...text].length <= LIMITS.maxCodePoints) return "";
  return fill(gettext("Too long: %(count)s characters. A card holds %(most)s."), { count, most: LIMITS.maxLength });
}

/** @type {(grid: Grid) => Problem[]} In reading order, and one for a cell at most. */
export function problemsOf(grid) {
  /** @type {Problem[]} */
  const problems = [];
  /** @type {Map<string, number>} */
  const firstIn = new Map();
  for (const [index, row] of grid.rows.entries()) {
    const cards = cardsIn(grid, row);
    for (const [place, column] of cards.entries()) {
      const { picture } = row.cells[column];
      const words = textOf(row.cells[column]);
      const keys = [words && `text ${words}`, picture && `picture ${picture}`].flatMap((key) => key || []);
      for (const key of keys) if (!firstIn.has(key)) firstIn.set(key, index);
      const first = Math.min(...keys.map((key) => firstIn.get(key) ?? index));
      const add = (/** @type {string} */ text, more = {}) => problems.push({ row, column, text, ...more });
      if (!words) add(gettext("Give this picture a name."));
      else if (tooLong(words)) add(tooLong(words));
      else if (first < index)
        add(fill(gettext("Also in row %(row)s."), { row: first + 1 }), { twin: grid.rows[first] });
      else if (place >= LIMITS.maxCards) add(fill(gettext("A row holds %(most)s cards."), { most: LIMITS.maxCards }));
    }
    if (cards.length === 1 && ticked(grid).length > 1) {
      const column = ticked(grid).find((each) => each !== cards[0]) ?? 0;
      problems.push({ row, column, text: gettext("Add a partner, or untick this row."), unfinished: true });
    }
  }
  return problems;
}

/** @type {(grid: Grid) => string} What is wrong with the deck as a whole, or "". */
export function wrongSize(grid) {
  const rows = rowsInUse(grid);
  const pictures = new Set(
    rows.flatMap((row) => cardsIn(grid, row).flatMap((index) => row.cells[index].picture || [])),
  );
  if (ticked(grid).length < LIMITS.minCards) return gettext("Tick at least two columns.");
  if (rows.length < LIMITS.minRows) return fill(gettext("A deck needs %(least)s rows."), { least: LIMITS.minRows });
  if (rows.length > LIMITS.maxRows) return fill(gettext("A deck holds %(most)s rows."), { most: LIMITS.maxRows });
  if (pictures.size <= LIMITS.maxPictures) return "";
  return fill(gettext("A deck holds %(most)s pictures."), { most: LIMITS.maxPictures });
}
