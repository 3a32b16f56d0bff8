// Where new rows come from: a pasted list, a file, emoji and pictures.

import { closeDialog, openDialog } from "../../lib/dialog.js";
import { find, findAll } from "../../lib/dom.js";
import { fill, gettext, isolated, ngettext } from "../../lib/i18n.js";
import { pickEmoji } from "./editor-emoji.js";
import { readList } from "./editor-lists.js";
import { addDraft, append, isFilled, LIMITS, ticked } from "./editor-model.js";
import { change, grid, keepWork, notify, pasted, title, undo } from "./editor-state.js";
import { upload } from "./uploads.js";

/** @import { Emoji } from "./editor-emoji.js" */
/** @import { Draft } from "./editor-model.js" */
/** @import { Fields } from "./editor-lists.js" */

const pasteDialog = /** @type {HTMLDialogElement} */ (find("#paste-dialog"));
const [file, pictures] = /** @type {HTMLInputElement[]} */ ([find("[name=file]"), find("#pictures")]);

let isReading = false;

/** @type {(draft: Draft) => string} */
function summary({ rows, columns }) {
  const count = rows.length;
  const isLong = rows.filter(({ note }) => !note).length > LIMITS.maxRows;
  const tooMany = fill(gettext("A deck holds %(most)s rows."), { most: LIMITS.maxRows });
  return [
    fill(ngettext("%(count)s row added.", "%(count)s rows added.", count), { count }),
    isLong ? `${tooMany} ${gettext("Choose a part below.")}` : "",
    [...rows, ...columns].some(({ note }) => note) ? gettext("What does not look like cards is unticked.") : "",
  ].join(" ");
}

/** @type {(fields: Fields, opener: HTMLElement, instead?: boolean) => Promise<boolean>} Whether rows were added. */
async function addList(fields, opener, instead = false) {
  if (isReading) return false;
  isReading = true;
  find("#editor").setAttribute("aria-busy", "true");
  const { draft, message, ...read } = await readList(fields, opener);
  isReading = false;
  find("#editor").removeAttribute("aria-busy");
  if (message) notify(message, "error");
  if (!draft) return false;
  // The button goes at any other change, which may have come while the list was being read.
  if (instead && !find("#split-again").hidden) undo();
  const had = grid.rows.filter((row) => row.cells.some(isFilled)).length;
  if (!draft.rows.length || had + draft.rows.length > LIMITS.maxListRows) {
    const full = fill(gettext("The grid holds %(most)s rows."), { most: LIMITS.maxListRows });
    notify(draft.rows.length ? full : gettext("There is nothing in this list."), "error");
    return false;
  }
  change(() => {
    addDraft(grid, draft);
    title.value ||= read.title ?? "";
  });
  notify(summary(draft));
  const again = Object.assign(find("#split-again"), { hidden: !read.separator });
  again.onclick = () => addList({ ...read.fields, separator: "ask" }, again, true);
  find("#notice").focus();
  find("#notice").scrollIntoView();
  return true;
}

/** @type {(rows: string, opener: HTMLElement) => Promise<void>} It waits in its box until it is in the grid. */
export async function addText(rows, opener) {
  pasted.value = rows;
  if (await addList({ rows }, opener)) pasted.value = "";
  keepWork();
}

/** @type {(several: boolean, take: (picture: {key: string, text: string}) => void) => void} */
export function choosePictures(several, take) {
  pictures.multiple = several;
  pictures.onchange = async () => {
    const files = [...(pictures.files ?? [])];
    const progress = (/** @type {number} */ done) =>
      notify(fill(gettext("Adding pictures: %(done)s of %(count)s"), { done, count: files.length }));
    let taken = 0;
    pictures.value = "";
    progress(0);
    const { errors } = await upload(files, (soFar) => {
      while (taken < soFar.pictures.length) take(soFar.pictures[taken++]);
      progress(taken + soFar.errors.length);
    });
    const refusals = errors.map(({ name, message }) => `${isolated(name)}: ${message}`).join("\n");
    const added = fill(ngettext("%(count)s picture added.", "%(count)s pictures added.", taken), { count: taken });
    notify(refusals || added, refusals ? "error" : "info");
  };
  pictures.click();
}

find("#paste").addEventListener("click", () => {
  openDialog(pasteDialog, find("#paste"));
  pasted.focus();
});
pasted.addEventListener("input", () => keepWork());
find("#read-rows").addEventListener("click", () => {
  closeDialog(pasteDialog);
  addText(pasted.value, find("#paste"));
});

find("#choose-file").addEventListener("click", () => file.click());
file.addEventListener("change", () => {
  const chosen = file.files?.[0];
  file.value = "";
  if (chosen) addList({ file: chosen }, find("#choose-file"));
});

find("#add-emoji").addEventListener("click", () => {
  const language = grid.columns[ticked(grid)[1]]?.lang || document.documentElement.lang;
  /** @param {Emoji} picked */
  const add = ({ emoji, names }) => {
    const isThere = grid.rows.some((row) => row.cells.some(({ text }) => text === emoji));
    // Where there is no name in the column's language, she writes it.
    if (!isThere) change(() => append(grid, [{ text: emoji }, { text: names[language] ?? "" }]));
    return fill(gettext("%(emoji)s is in your deck. Pick another, or close this."), { emoji });
  };
  pickEmoji(find("#add-emoji"), add, language);
});

for (const button of findAll("#add-pictures")) {
  button.addEventListener("click", () =>
    choosePictures(true, ({ key, text }) => change(() => append(grid, [{ text, picture: key }, { text }]))),
  );
}
