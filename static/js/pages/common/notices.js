// The banner above the page and the connection meter.

import { find, setText } from "../../lib/dom.js";
import { fill, gettext } from "../../lib/i18n.js";
import { milliseconds } from "../../table/sentences.js";

/** @import { Ping } from "../../table/types.js" */
/** @import { Link } from "./connection.js" */

const REFUSAL_MS = 6000;
// The notice stays for a few pings more, so that a connection on the edge does not make the table jump.
const PINGS_TO_FORGIVE = 5;

/** Most urgent first; only one shows at a time. */
const notices = { link: "", refusal: "", stalled: "", far: "", tab: "" };
let refusalTimer = 0;
let nearPings = 0;

/**
 * @param {keyof typeof notices} kind
 * @param {string} text Empty when it no longer holds.
 */
export function notice(kind, text) {
  notices[kind] = text;
  const first = Object.values(notices).find(Boolean) ?? "";
  setText(find("#banner-text"), first);
  find("#banner").hidden = !first;
}

/** @param {string} reason Why the server said no. */
export function refusal(reason) {
  notice("refusal", reason);
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => notice("refusal", ""), REFUSAL_MS);
}

/** @param {Link} link */
export function showLink(link) {
  const texts = {
    open: "",
    closed: "",
    lost: gettext("Connection lost. Trying again…"),
    blocked: gettext("The live connection cannot open. A network filter or proxy may block WebSockets. Still trying…"),
    refused: gettext("Something has changed. One moment…"),
  };
  notice("link", texts[link]);
  if (link !== "open") showMeter(0, gettext("Not connected"));
}

/** @param {boolean} stalled */
export function showStalled(stalled) {
  notice("stalled", stalled ? gettext("The server needs a moment. Play will go on by itself.") : "");
}

/**
 * @param {Ping} ping
 * @param {boolean} racing Distance costs a watcher nothing.
 */
export function showPing({ rtt_ms, too_far }, racing) {
  nearPings = too_far && racing ? 0 : nearPings + 1;
  if (!nearPings) notice("far", gettext("Your connection is very slow. It may cost you close races."));
  else if (nearPings >= PINGS_TO_FORGIVE) notice("far", "");
  if (rtt_ms === null) return showMeter(3, gettext("Connected"));
  const time = milliseconds(rtt_ms);
  showMeter(too_far ? 1 : rtt_ms > 200 ? 2 : 3, fill(gettext("Connection: %(time)s there and back"), { time }));
}

/** @type {(bars: number, label: string) => void} It shows only with fewer than three bars. */
function showMeter(bars, label) {
  const meter = document.getElementById("meter");
  // A class's own page has the banner only.
  if (!meter) return;
  meter.dataset.bars = String(bars);
  meter.title = label;
  meter.setAttribute("aria-label", label);
}
