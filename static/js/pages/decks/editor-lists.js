// Has the server read a list, and puts its questions: each answer shows what it would make of the list.

import { closeDialog, openDialog } from "../../lib/dialog.js";
import { element, find, setText } from "../../lib/dom.js";
import { submit } from "../../lib/requests.js";

/** @import { Draft } from "./editor-model.js" */
/** @typedef {{field: string, text: string, answers: {value: string, label: string, sample: string[][]}[]}} Question */
/** @typedef {Record<string, string | File>} Fields */

const form = /** @type {HTMLFormElement} */ (find("#editor"));
const dialog = /** @type {HTMLDialogElement} */ (find("#question-dialog"));

/** @type {(url: string, fields: Fields) => ReturnType<typeof submit>} As an upload, which may be the larger. */
export function send(url, fields) {
  const body = new FormData(form);
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  return submit(url, body, String(body.get("csrfmiddlewaretoken")));
}

/** @type {(question: Question, opener: HTMLElement) => Promise<string>} "" if she closes it. */
function ask({ text, answers }, opener) {
  return new Promise((resolve) => {
    const buttons = answers.map(({ value, label, sample }) => {
      const rows = sample.map((row) => element("span", "", ...row.flatMap((cell) => [element("bdi", "", cell), " "])));
      const button = element("button", "", element("strong", "", label), " ", ...rows);
      button.addEventListener("click", () => {
        resolve(value);
        closeDialog(dialog);
      });
      return button;
    });
    setText(find("h2", dialog), text);
    find(".editor-answers", dialog).replaceChildren(...buttons);
    // The last question's closing is told late, and may come when this one is already open.
    dialog.onclose = () => dialog.hasAttribute("open") || resolve("");
    openDialog(dialog, opener);
    buttons[0].focus();
  });
}

/**
 * @param {Fields} fields
 * @param {HTMLElement} opener
 * @returns {Promise<{draft?: Draft, title?: string, separator?: string, message?: string, fields: Fields}>}
 *   A draft, or the message of a refusal, or neither if she gave up. `fields` has her answers too.
 */
export async function readList(fields, opener) {
  const { question, ...rest } = await send(form.dataset.read ?? "", fields);
  if (!question) return { ...rest, fields };
  const answer = await ask(question, opener);
  return answer ? readList({ ...fields, [question.field]: answer }, opener) : { fields };
}
