// Where a card's text may go on to another line, and which way it runs.
/// <reference lib="es2022.intl" />

import { element } from "../../lib/dom.js";

const SOFT_HYPHEN = "\u00ad";
// A shorter word stays whole, and is made smaller.
const LONG_WORD = /[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{M}]{13,}/gu;
// From this length a word would be too small to read, so a hyphen at a guess does less harm.
const TOO_LONG = 21;
const SHORTEST_PART = 3;
const VOWEL = "aeiouyæøœıαεηιουωаеиоуыэюяіє";
const ONSET = `sch[lmnrw]?|[cpst]h|[bcfgp]l|[bcdfgpt]r|[бвгдкпт][лр]|qu|[^${VOWEL}\\p{M}ьъ]`;
const SYLLABLE = new RegExp(`[${VOWEL}][^${VOWEL}]*?(?=(?:${ONSET})\\p{M}*[${VOWEL}].)`, "giu");
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/u;
const RIGHT_TO_LEFT_LANGUAGES = /^(ar|ckb|fa|he|ug|ur)\b/;

/**
 * The browser's dictionary is open only to CSS. So the word is set in a column of no width, and its lines are read.
 * @type {(word: string, lang: string) => string}
 */
function byDictionary(word, lang) {
  // Some browsers leave a word with a capital alone.
  const text = new Text(word.toLowerCase());
  const column = document.body.appendChild(Object.assign(element("div", "hyphenating", text), { lang }));
  const range = new Range();
  range.selectNodeContents(text);
  const bottoms = word.split("").map((_, at) => {
    range.setEnd(text, at + 1);
    return range.getBoundingClientRect().bottom;
  });
  column.remove();
  const startsLine = (/** @type {number} */ at) =>
    Math.min(at, word.length - at) >= SHORTEST_PART && bottoms[at] > bottoms[at - 1] + 1;
  return word.replace(/./g, (letter, at) => (startsLine(at) ? SOFT_HYPHEN + letter : letter));
}

/** @param {string} word */
const byGuess = (word) =>
  word
    .normalize("NFD")
    .replace(SYLLABLE, (end, at) => (at + end.length >= SHORTEST_PART ? end + SOFT_HYPHEN : end))
    .normalize();

/** @type {(text: string, lang: string) => string} */
export const withSoftHyphens = (text, lang) =>
  text.replace(LONG_WORD, (word) => {
    const known = lang ? byDictionary(word, lang) : word;
    return known === word && word.length >= TOO_LONG ? byGuess(word) : known;
  });

/** @type {(text: string, lang: string) => string[]} The pieces that no line break may part. */
export function piecesOf(text, lang) {
  const pieces =
    withSoftHyphens(text, lang).match(/\S*?(?:\p{L}{3}[-/](?=\p{L}{2})|\u00ad)|\S+(?: [!?:;»]+(?!\S| \d))?\s*/gu) ?? [];
  // Firefox has had this only since version 125.
  if (!(UNSPACED.test(text) && "Segmenter" in Intl)) return pieces;
  // eslint-disable-next-line compat/compat
  const segmenter = new Intl.Segmenter(lang || undefined, { granularity: "word" });
  return pieces.flatMap((piece) => {
    const words = [""];
    for (const { segment, isWordLike } of segmenter.segment(piece)) {
      const last = words.length - 1;
      if (isWordLike && UNSPACED.test(segment) && /[^\p{Ps}\p{Pi}]$/u.test(words[last])) words.push(segment);
      else words[last] += segment;
    }
    return words;
  });
}

/** @type {(line: string) => string} As it is drawn: with a hyphen if it ends inside a word. */
export const asDrawn = (line) =>
  line
    .trim()
    .replace(/\u00ad$/, "-")
    .replaceAll(SOFT_HYPHEN, "");

/** @type {(text: string, lang: string) => "ltr" | "rtl"} A sum runs from the left in any language. */
export function directionOf(text, lang) {
  const telling = RIGHT_TO_LEFT_LANGUAGES.test(lang) ? text : (text.match(/\p{L}/u)?.[0] ?? "");
  return RIGHT_TO_LEFT.test(telling) ? "rtl" : "ltr";
}
