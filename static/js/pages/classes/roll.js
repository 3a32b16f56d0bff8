// A lesson's roll, for a child to tap their name.

import { copyOf, drawEach, find, setText, showWhen } from "../../lib/dom.js";
import { drawAnimal } from "./drawing.js";
import { follow } from "./following.js";

/** @import { ClassState, Member } from "../../table/types.js" */
/** @typedef {ClassState & {roll: Member[], you: Member[]}} Shown */

/**
 * A name that is taken leaves a gap. If the others closed up, a finger would land on somebody else's.
 * @param {Shown} first
 */
export function callRoll(first) {
  /** @type {Map<number, Member>} */
  const everybody = new Map();

  /** @param {Shown} state */
  function draw({ roll, locked }) {
    for (const child of roll) everybody.set(child.id, child);
    showWhen(find("#roll").parentElement ?? document, { locked });
    drawEach(
      find("#roll"),
      [...everybody.values()],
      () => copyOf("#name-on-roll"),
      (item, { id, name, animal }) => {
        item.classList.toggle("taken", !roll.some((child) => child.id === id));
        find("[name=member]", item).setAttribute("value", String(id));
        drawAnimal(find(".animal", item), animal);
        setText(find("bdi", item), name);
      },
    );
  }

  draw(first);
  follow(
    (state) => (state.status === "ended" || state.you.length !== first.you.length ? location.reload() : draw(state)),
    "roll",
  );
}
