// A row's dialog: its cards as they will be drawn, a picture for any of them, and merging, adding and deleting rows.

import { closeDialog, openDialog } from "../../lib/dialog.js";
import { copyOf, element, find, findAll, setText } from "../../lib/dom.js";
import { fill, gettext } from "../../lib/i18n.js";
import { faceOf } from "../../table/decks/faces.js";
import { pickEmoji } from "./editor-emoji.js";
import { focusCell, pictureUrl } from "./editor-grid.js";
import { addRow, merge, textOf, ticked } from "./editor-model.js";
import { choosePictures } from "./editor-sources.js";
import { change, grid, say } from "./editor-state.js";

/** @import { Cell, Row } from "./editor-model.js" */

const dialog = /** @type {HTMLDialogElement} */ (find("#row-dialog"));

/** @type {(into: Row, from: Row) => void} */
export function mergeRows(into, from) {
  change(() => merge(grid, into, from));
  focusCell(grid.rows.indexOf(into), ticked(grid)[0]);
  say(gettext("The rows have been merged."));
}

/** @type {(row: Row, column: number, opener: HTMLElement) => HTMLElement} */
function cardOf(row, column, opener) {
  const card = copyOf("#card");
  const { picture } = row.cells[column];
  const text = textOf(row.cells[column]);
  const deck = { title: "", cards: { shown: { group: 0, text, lang: grid.columns[column].lang } } };
  const put = (/** @type {Cell} */ cell) => change(() => row.cells.splice(column, 1, cell));
  /** @type {Record<string, () => void>} */
  const acts = {
    "data-emoji": () => pickEmoji(opener, ({ emoji }) => put({ text: emoji })),
    "data-upload": () => choosePictures(false, (made) => put({ text: text || made.text, picture: made.key })),
    "data-text-only": () => put({ text }),
  };
  if (picture) find(".picture", card).append(Object.assign(element("img", ""), { src: pictureUrl(picture), alt: "" }));
  else if (text) find(".picture", card).append(faceOf("shown", deck));
  find("[data-text-only]", card).hidden = !picture;
  for (const [name, act] of Object.entries(acts)) {
    for (const button of findAll(`[${name}]`, card)) {
      const where = fill(gettext("Column %(column)s"), { column: column + 1 });
      button.setAttribute("aria-label", `${button.textContent}: ${where}`);
      button.onclick = () => {
        closeDialog(dialog);
        act();
      };
    }
  }
  return card;
}

/** @type {(index: number, opener: HTMLElement) => void} */
export function openRow(index, opener) {
  const row = grid.rows[index];
  /** @type {Record<string, () => void>} */
  const acts = {
    "#merge-row": () => mergeRows(grid.rows[index - 1], row),
    "#insert-row": () => {
      change(() => addRow(grid, index + 1));
      focusCell(index + 1, ticked(grid)[0]);
    },
    "#delete-row": () => {
      change(() => grid.rows.splice(index, 1));
      findAll("[data-menu]")[Math.min(index, grid.rows.length - 1)].focus();
      say(gettext("The row has been deleted."));
    },
  };
  for (const [selector, act] of Object.entries(acts)) {
    find(selector).onclick = () => {
      closeDialog(dialog);
      act();
    };
  }
  setText(find("h2", dialog), fill(gettext("Row %(row)s"), { row: index + 1 }));
  find(".editor-cards").replaceChildren(...ticked(grid).map((column) => cardOf(row, column, opener)));
  find("#merge-row").hidden = !index;
  openDialog(dialog, opener);
}
