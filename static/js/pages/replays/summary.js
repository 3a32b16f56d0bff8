// The parts of a match's story that stand still: its highlights, and each player's figures.

import { classes, element, icon } from "../../lib/dom.js";
import { fill, gettext } from "../../lib/i18n.js";
import { who } from "../../table/replay/parts.js";
import { cardCount } from "../../table/replay/remarks.js";
import { clock, milliseconds } from "../../table/sentences.js";

/** @import { Reel } from "../../table/replay/reel.js" */

/** @type {{kind: "closest" | "quickest" | "biggest", picture: string, title: string, say: (figure: number) => string}[]} */
const HIGHLIGHTS = [
  {
    kind: "closest",
    picture: "flag",
    title: gettext("The closest race"),
    say: (ms) => fill(gettext("%(time)s apart"), { time: milliseconds(ms) }),
  },
  { kind: "quickest", picture: "bolt", title: gettext("The quickest snap"), say: milliseconds },
  { kind: "biggest", picture: "cards", title: gettext("The biggest haul"), say: cardCount },
];

/** @type {(reel: Reel, seek: (seq: number) => void) => HTMLElement[]} */
export function highlights(reel, seek) {
  return HIGHLIGHTS.flatMap(({ kind, picture, title, say }) => {
    const highlight = reel.story[kind];
    if (!highlight) return [];
    const { seq, seat, figure } = highlight;
    const { name } = reel.players[seat];
    const by = reel.isStandIn(highlight) ? fill(gettext("A bot for %(name)s"), { name }) : name;
    const [time, untimed] = [clock(reel.timeOf(seq)), reel.junior && kind !== "biggest"];
    const button = element(
      "button",
      "replay-highlight panel",
      element("span", `avatar seat-${seat}`, icon(picture)),
      element("span", "muted small", title),
      element("strong", "", untimed ? by : say(figure)),
      element("span", "small", untimed ? time : `${by} · ${time}`),
      icon("right"),
    );
    button.addEventListener("click", () => seek(seq));
    return [element("li", "", button)];
  });
}

/** @type {(reel: Reel) => Reel["telling"]["figures"]} Junior has no times. */
const columns = ({ telling, junior }) => telling.figures.filter(({ say }) => !junior || say !== milliseconds);

/** @type {(reel: Reel, mine: number[]) => HTMLElement[]} Best place first. */
export function figures(reel, mine) {
  const { players, results } = reel;
  const { left } = reel.frame(reel.length).state;
  const seats = [...results.keys()].sort((one, other) => (results[one].place ?? 0) - (results[other].place ?? 0));
  return seats.map((seat) => {
    const { place } = results[seat];
    const rank =
      place && players.length > 1
        ? [element("span", classes("figures-place", { first: place === 1 }), String(place))]
        : [];
    const note = left.includes(seat) ? [element("span", "badge", gettext("Left early"))] : [];
    const name = element("th", "", element("span", "figures-name", ...rank, who(players, seat), ...note));
    name.scope = "row";
    const cells = columns(reel).map(({ of, say = String }) => {
      const figure = of(results[seat]);
      return element("td", "number", figure === null ? "–" : say(figure));
    });
    return element("tr", mine.includes(seat) ? "mine" : "", name, ...cells);
  });
}

/** @type {(reel: Reel) => HTMLElement[]} */
export const figureTitles = (reel) =>
  columns(reel).map(({ title }) => Object.assign(element("th", "number", title), { scope: "col" }));
