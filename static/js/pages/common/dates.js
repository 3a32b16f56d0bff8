// The server writes in the site's time zone. This rewrites each <time data-local="date"> or "datetime" in the reader's.

import { fill, formats, gettext } from "../../lib/i18n.js";

/** @type {(moment: Date) => string} */
const date = (moment) => fill(formats.days[moment.getMonth()], { day: moment.getDate(), year: moment.getFullYear() });

/** @type {(moment: Date) => string} */
function dateAndTime(moment) {
  const time = [moment.getHours(), moment.getMinutes()].map((part) => String(part).padStart(2, "0")).join(":");
  return fill(gettext("%(date)s at %(time)s"), { date: date(moment), time });
}

for (const element of document.querySelectorAll("time")) {
  const [kind, moment] = [element.dataset.local, new Date(element.dateTime)];
  if (!kind || Number.isNaN(moment.getTime())) continue;
  element.textContent = kind === "datetime" ? dateAndTime(moment) : date(moment);
}
