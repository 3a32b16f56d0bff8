import { copyOnClick } from "../copying.js";

copyOnClick(
  /** @type {HTMLElement} */ (document.querySelector("#copy")),
  /** @type {HTMLInputElement} */ (document.querySelector("#link")),
);
