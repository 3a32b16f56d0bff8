// Somebody who was kept out is taken in as soon as they are let back.

import { find } from "../../lib/dom.js";
import { poll } from "../../lib/polling.js";

const EVERY_MS = 2000;

const path = find("[data-wait-at]").dataset.waitAt ?? "";

poll(
  EVERY_MS,
  (signal) => fetch(path, { method: "HEAD", headers: { Accept: "application/json" }, signal }),
  (answer) => {
    if (!answer?.ok && answer?.status !== 404) return;
    location.replace(path);
    return "done";
  },
);
