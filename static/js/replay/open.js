// A file that is too large is refused before it is sent: the server would cut it off, with no page to say why.

import { gettext } from "../i18n.js";
import { find } from "../live/parts.js";

const field = /** @type {HTMLInputElement} */ (find("[name=log]"));
field.addEventListener("change", () => {
  const tooLarge = (field.files?.[0]?.size ?? 0) > Number(field.dataset.maxBytes);
  field.setCustomValidity(tooLarge ? gettext("This file is too large: a match log is at most 20 MB.") : "");
  field.reportValidity();
});
