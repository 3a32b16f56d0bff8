// The server does not keep an opened file. So this tab does, and sends it again when the reader comes back to its
// address: after changing the language, signing in or reloading.

import { find } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";

const KEPT = "snap.opened";

const field = /** @type {HTMLInputElement} */ (find("[name=log]"));
const form = /** @type {HTMLFormElement} */ (field.form);
const query = new URLSearchParams(location.search);

/** @type {(file: File) => string} Tells one file from another in the address, without giving its name away. */
const markOf = (file) => `${file.size.toString(36)}-${file.lastModified.toString(36)}`;

/** @type {(file: File) => Promise<void>} Never fails: a file that cannot be kept can still be watched. */
function keep(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.addEventListener("loadend", () => {
      try {
        sessionStorage.removeItem(KEPT);
        sessionStorage.setItem(KEPT, `${markOf(file)},${String(reader.result).split(",").pop()}`);
      } catch {
        // It is too large for the browser's storage, or there is none.
      }
      resolve();
    });
    reader.readAsDataURL(file);
  });
}

/** @type {(mark: string) => FileList | null} */
function kept(mark) {
  try {
    const [keptMark, base64] = (sessionStorage.getItem(KEPT) ?? "").split(",");
    if (keptMark !== mark) return null;
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], "match.json"));
    return transfer.files;
  } catch {
    return null;
  }
}

// A file that is too large is refused before it is sent: the server would cut it off, with no page to say why.
field.addEventListener("change", () => {
  const tooLarge = (field.files?.[0]?.size ?? 0) > Number(field.dataset.maxBytes);
  field.setCustomValidity(tooLarge ? gettext("This file is too large: a match log is at most 20 MB.") : "");
  field.reportValidity();
});

form.addEventListener("submit", async (submit) => {
  const file = field.files?.[0];
  if (!file) return;
  submit.preventDefault();
  await keep(file);
  form.action = markOf(file) === query.get("file") ? location.search : `?file=${markOf(file)}`;
  form.submit();
});

// There is no such notice under a file that was refused, which would otherwise be sent for ever.
const again = document.getElementById("again");
if (again) {
  const files = kept(query.get("file") ?? "");
  again.hidden = Boolean(files);
  if (files) {
    field.files = files;
    form.action = location.search;
    // While the page is still loading, this takes its place in the history, so Back is not caught here.
    form.submit();
  }
}
