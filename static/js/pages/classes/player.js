// A child's page: joining, and waiting to be taken to a table.

import { find, findAll, setText, showWhen } from "../../lib/dom.js";
import { takeOverForms } from "../common/actions.js";
import { stayAwake } from "../common/awake.js";
import { Escort } from "../common/escort.js";
import { showLink } from "../common/notices.js";
import { drawRounds, factsOf, firstState } from "./drawing.js";
import { callRoll } from "./roll.js";

/** @import { Standing } from "../../table/types.js" */

/** @type {Standing} */
const first = firstState();
const idsIn = (/** @type {Standing} */ { you }) => you.map(({ id }) => id).join();

/** @param {Standing} standing */
function draw(standing) {
  const { status, match, at_table, you } = standing;
  if (idsIn(standing) !== idsIn(first)) return location.reload();
  const played = Boolean(match) || you.some(({ stars }) => stars > 0);
  const late = ["playing", "between"].includes(status) && !match;
  const done = status !== "waiting" && !late && !at_table;
  // Practice is for one who has a whole round to wait. The others would only miss what the teacher says.
  showWhen(document, {
    ...factsOf(standing),
    played,
    late,
    done,
    seated: at_table,
    practice: late && status === "playing",
  });
  drawRounds(standing);
  you.forEach(({ name, stars }, index) => {
    setText(findAll("[data-name]")[index], name);
    setText(findAll("[data-stars]")[index], String(stars));
  });
  for (const face of document.querySelectorAll(".pupil-faces .mascot"))
    face.setAttribute("data-mood", done ? "cheer" : "");
  stayAwake(status !== "ended");
}

const reload = () => location.reload();
takeOverForms({ reload, removed: reload, go: (url) => location.replace(url) });
if (document.querySelector(".roll-call")) callRoll(firstState());
for (const second of findAll(".roll-second")) {
  const details = second.closest("details");
  details?.addEventListener("toggle", () => callRoll(firstState()), { once: true });
  find("[data-cancel]", second).addEventListener("click", () => location.reload());
}
if (first.you.length) {
  const escort = new Escort(find("#room").dataset.code ?? "", null, { standing: draw, link: showLink });
  escort.follow(first);
  escort.listen();
} else addEventListener("pageshow", (event) => event.persisted && location.reload());
