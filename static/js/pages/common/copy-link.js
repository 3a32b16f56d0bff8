import { copyOnClick } from "../../lib/copying.js";
import { find } from "../../lib/dom.js";

copyOnClick(find("#copy"), /** @type {HTMLInputElement} */ (find("#link")));
