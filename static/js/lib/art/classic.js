// The classic deck, drawn on a 100 × 140 card. Ranks are strokes, not text, so they look the same on every device.

/** Each is centred on the origin and about 60 units tall. @type {Record<string, string>} */
const GLYPHS = {
  A: "M-21 30 0-30 21 30M-13 13h26",
  2: "M-17-17C-13-36 19-35 18-13 17 1-6 11-18 30h37",
  3: "M-16-22C-7-35 17-32 17-16 17-6 7-2-2-2 25-3 25 30 0 30q-12 0-18-9",
  4: "M10 30v-60l-31 44h42",
  5: "M15-30h-27l-3 27C2-12 19-4 19 12c0 21-27 23-37 10",
  6: "M11-29C-8-31-19-12-19 11a19 19 0 0 0 38 0 19 18 0 0 0-38 0",
  7: "M-19-30h38L-6 30",
  8: "M0-3a15 13.5 0 0 1 0-27A15 13.5 0 0 1 0-3a19 16.5 0 0 0 0 33A19 16.5 0 0 0 0-3",
  9: "M-11 29C8 31 19 12 19-11a19 19 0 0 0-38 0 19 18 0 0 0 38 0",
  T: "m-27-20 9-7v55M0-12a13 16 0 0 1 26 0v24a13 16 0 0 1-26 0z",
  J: "M-3-30h18v42c0 23-30 24-32 4",
  Q: "M0-30c-30 0-30 60 0 60s30-60 0-60M5 10l17 17",
  K: "M-16-30v60M17-30-15 6M-3-5l22 35",
};

/** @type {Record<string, string>} */
const SUITS = {
  C: "M0-10a5 5 0 0 1 4.2 7.7A5 5 0 1 1 1.3 4.5L3.5 10h-7l2.2-5.5A5 5 0 1 1-4.2-2.3 5 5 0 0 1 0-10",
  D: "M0-10.5Q3.5-4.5 8.5 0 3.5 4.5 0 10.5-3.5 4.5-8.5 0-3.5-4.5 0-10.5",
  H: "M0 9.5C-18-3-6-15 0-5 6-15 18-3 0 9.5",
  S: "M0-10.5C17 1 8 10 1.2 4.5L3.5 10h-7l2.3-5.5C-8 10-17 1 0-10.5",
};

/** The court cards wear a cap, a tiara and a crown. @type {Record<string, string>} */
const HATS = {
  J: `<path d="M60 31q1-15 15-16 0 13-15 16" fill="#5fe0b0"/><path d="M39 36q5-16 17-14t15 14z" fill="#6fb9ff"/>`,
  Q: `<path d="m38 35-4-12q11 7 16-5 5 12 16 5l-4 12z" fill="#ffb3dc"/><circle cx="50" cy="15" r="3.2" fill="#ffc933"/>`,
  K: `<path d="m34 35-3-18 11 8 8-12 8 12 11-8-3 18z" fill="#ffc933"/><circle cx="50" cy="28" r="2.6" fill="#d92d3a" stroke="none"/>`,
};

/**
 * @param {string} rank
 * @param {string} suit
 */
export function classicFace(rank, suit) {
  const pip = `<path d="${SUITS[suit]}" transform="translate(17 19)"/>`;
  const hat = HATS[rank] ? `<g stroke="#22203a" stroke-width="2">${HATS[rank]}</g>` : "";
  // Round a shared tablet, somebody sees the card upside down.
  const underline = "69".includes(rank) ? `<path d="M39 119h22" stroke="currentColor" stroke-width="4.5"/>` : "";
  return `<g class="${"DH".includes(suit) ? "card-red" : "card-black"}" fill="currentColor">
    <path d="M33 7h54q6 0 6 6v92q-26 2-26 28H13q-6 0-6-6V35q26-2 26-28" class="card-wash"/>
    ${pip}<g transform="rotate(180 50 70)">${pip}</g>
    <path d="${GLYPHS[rank]}" fill="none" stroke="currentColor" stroke-width="12.5"
      transform="translate(50 ${hat ? 75 : 70}) scale(${hat ? 1 : 1.1})"/>
    ${hat}${underline}</g>`;
}

export const BACK = `<rect class="card-back" x="6" y="6" width="88" height="128" rx="5"/>
  <g fill="none" stroke="#fffdf7">
    <path d="M20 22h61M20 46h61M20 70h61M20 94h61M20 118h61" stroke-width="4" stroke-dasharray="0 20" opacity=".4"/>
    <path d="M30 34h41M30 58h41M30 82h41M30 106h41" stroke-width="4" stroke-dasharray="0 20" opacity=".4"/>
    <rect x="11" y="11" width="78" height="118" rx="3" stroke-width="1.2" opacity=".7"/>
  </g>
  <circle class="card-back" cx="50" cy="70" r="25" stroke="#fffdf7" stroke-width="2.5"/>
  <path d="M54 54 39 73h9l-2 13 15-19h-9z" fill="#ffc933" stroke="#ffc933" stroke-width="2.5"/>`;
