// What every page runs. Other bundles import from this one what it exports: see scripts/build.js.

import "./verbatim.js";
import "./forms.js";
import "./languages.js";
import "./next-player.js";
// From here on, a script needs the translations. Those above work even if these have failed to load.
import "./dates.js";
import { drawAnimals } from "../../lib/animals.js";

export * from "../../lib/animals.js";
export * from "../../lib/art/animals.js";
export * from "../../lib/art/robots.js";
export * from "../../lib/art/shapes.js";
export * from "../../lib/dialog.js";
export * from "../../lib/dom.js";
export * from "../../lib/i18n.js";
export * from "../../lib/mascot.js";
export * from "../../lib/polling.js";
export * from "../../lib/remembered.js";
export * from "../../lib/requests.js";

drawAnimals(document);
