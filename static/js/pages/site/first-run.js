// Offers the browser's own time zone, on a site that has none yet.

const zones = document.querySelector("select[data-guess]");
const own = new Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones instanceof HTMLSelectElement && [...zones.options].some(({ value }) => value === own)) zones.value = own;
