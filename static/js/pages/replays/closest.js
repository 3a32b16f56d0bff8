// The photo finish on My matches. The server can neither draw nor set a style.

import { findAll } from "../../lib/dom.js";
import "../common/sending.js";

for (const face of document.querySelectorAll(".finish [data-cheers] .mascot")) face.setAttribute("data-mood", "cheer");
for (const lane of findAll("[data-behind]")) lane.style.setProperty("--behind", lane.dataset.behind ?? "");
