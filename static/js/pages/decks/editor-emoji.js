// The emoji picker. Its names are fetched when it is first opened: scripts/emoji.py makes them.

import { closeDialog, openDialog } from "../../lib/dialog.js";
import { element, find, findAll, setText } from "../../lib/dom.js";
import { fill, gettext, ngettext } from "../../lib/i18n.js";

/** @typedef {{emoji: string, names: Record<string, string>}} Emoji */
/** @typedef {Emoji & {button: HTMLElement, plainNames: string[], words: string}} Entry */

const dialog = /** @type {HTMLDialogElement} */ (find("#emoji-dialog"));
const search = /** @type {HTMLInputElement} */ (find("input", dialog));
const [list, status] = [find(".editor-emoji", dialog), find("[role=status]", dialog)];
/** @type {{files: Record<string, string>, own: string}} */
const { files, own } = JSON.parse(find("#emoji-names").textContent ?? "");

/** @type {Record<string, string[][]>} By language: each emoji with its name and its other words, all in one order. */
const fetched = {};
/** @type {Entry[]} */
let entries = [];
/** @type {(emoji: Emoji) => void} */
let picked = () => {};

/** @type {(text: string) => string} */
const plain = (text) =>
  text
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[\s\p{P}]+/gu, " ")
    .trim();

/** @type {(languages: string[]) => Promise<Entry[]>} */
async function entriesIn(languages) {
  for (const code of languages) fetched[code] ??= await (await fetch(files[code])).json();
  return fetched[own].map(([emoji, name], at) => {
    const names = Object.fromEntries(languages.map((code) => [code, fetched[code][at][1]]));
    const button = element("button", "", emoji);
    Object.assign(button, { title: name, tabIndex: -1, onclick: () => picked({ emoji, names }) });
    button.setAttribute("aria-label", name);
    const words = ` ${plain(languages.flatMap((code) => fetched[code][at]).join(" "))} `;
    return { emoji, names, button, plainNames: Object.values(names).map(plain), words };
  });
}

function showFound() {
  const sought = plain(search.value);
  const rank = (/** @type {Entry} */ { plainNames, words }) =>
    plainNames.includes(sought) ? 0 : words.includes(` ${sought} `) ? 1 : 2;
  const found = entries.filter(({ words }) => sought.split(" ").every((word) => words.includes(` ${word}`)));
  if (sought) found.sort((one, other) => rank(one) - rank(other));
  for (const [index, { button }] of found.entries()) button.tabIndex = index ? -1 : 0;
  list.replaceChildren(...found.map(({ button }) => button));
  list.scrollTop = 0;
  setText(status, fill(ngettext("%(count)s emoji", "%(count)s emoji", found.length), { count: found.length }));
}

/**
 * @param {HTMLElement} opener
 * @param {(emoji: Emoji) => string | void} onPick If it has something to say, the picker stays open for another.
 * @param {string} [language] That of the column, whose names are wanted besides the reader's.
 */
export async function pickEmoji(opener, onPick, language = own) {
  picked = (emoji) => {
    const said = onPick(emoji);
    if (said) setText(status, said);
    else closeDialog(dialog);
  };
  search.value = "";
  openDialog(dialog, opener);
  search.focus();
  try {
    entries = await entriesIn([own, language].filter((code) => code in files));
    showFound();
  } catch {
    setText(status, gettext("That did not get through. Please try again."));
  }
}

search.addEventListener("input", () => entries.length && showFound());
search.addEventListener("keydown", (press) => {
  if (press.key !== "Enter" || press.isComposing || !search.value) return;
  press.preventDefault();
  list.querySelector("button")?.click();
  search.select();
});

// The list is one stop for Tab, and the arrows move within it.
list.addEventListener("keydown", (press) => {
  const buttons = findAll("button", list);
  const across = getComputedStyle(list).gridTemplateColumns.split(" ").length;
  const right = document.dir === "rtl" ? -1 : 1;
  const step = { ArrowLeft: -right, ArrowRight: right, ArrowUp: -across, ArrowDown: across }[press.key];
  const next = step && buttons[buttons.indexOf(/** @type {HTMLElement} */ (press.target)) + step];
  if (!next) return;
  press.preventDefault();
  for (const button of buttons) button.tabIndex = button === next ? 0 : -1;
  next.focus();
});
