// The picture deck, each picture on a 100 × 100 square. No two share an outline or a main colour, and the first six,
// which Junior uses, differ the most, in lightness too.

/**
 * Two eyes and a smile.
 * @param {number} x
 * @param {number} y
 * @param {number} [spread] from the nose to each eye
 */
const face = (x, y, spread = 9) =>
  `<path d="M${x - spread} ${y}v1.5M${x + spread} ${y}v1.5" stroke-width="5.5"/>
   <path d="M${x - 4.5} ${y + 7}q4.5 5 9 0" fill="none" stroke-width="2.6"/>`;

/** @type {Record<string, {wash: string, drawing: string}>} */
const PICTURES = {
  A: {
    wash: "#fff3c2",
    drawing: `<path d="m50 5 14 27 30 5-21 22 4 31-27-14-27 14 4-31L6 37l30-5z" fill="#ffc61f"/>
      <path d="M34 57h.1M66 57h.1" stroke="#ff8f5a" stroke-width="7"/>${face(50, 48)}`,
  },
  2: {
    wash: "#d9efff",
    drawing: `<path d="M34 32q10-18 28-12l-3 16M42 70q6 13 18 11l-3-15M70 52l25-20q-7 20 0 40z" fill="#1d55c4"/>
      <path d="M5 52c14-33 56-31 72 0C61 83 19 85 5 52" fill="#3d9bff"/>
      <path d="M48 40q7 12 0 24M59 44q4 8 0 16" fill="none" stroke="#d9efff"/>
      <circle cx="26" cy="47" r="7" fill="#fff" stroke-width="2.5"/><path d="M25 47h.1" stroke-width="6"/>
      <path d="M16 59q6 5 12 2" fill="none" stroke-width="2.6"/>
      <g fill="#fff" stroke="#3d9bff" stroke-width="2"><circle cx="13" cy="22" r="4"/><circle cx="22" cy="8" r="5.5"/></g>`,
  },
  3: {
    wash: "#ffe2de",
    drawing: `<path d="M50 30q0-13-7-21" fill="none" stroke-width="5"/><path d="M52 21Q56 3 76 6 72 24 52 21" fill="#4cc05a"/>
      <path d="M50 30C26 16 7 33 11 58s22 41 39 33c17 8 35-8 39-33S74 16 50 30" fill="#ee3340"/>
      <path d="M21 51q0-11 9-14" fill="none" stroke="#ffc4c0" stroke-width="4.5"/>${face(50, 58, 12)}`,
  },
  4: {
    wash: "#dff6d9",
    drawing: `<path d="M42 82h16v21H42z" fill="#a5652f"/>
      <path d="M50-6 71 25h-9l19 29H70l20 31H10l20-31H19l19-29h-9z" fill="#27ad55"/>${face(50, 57)}
      <path d="m43 18 6-9" stroke="#b4f0b0"/>`,
  },
  5: {
    wash: "#f0e4ff",
    drawing: `<path d="M48 53C8 42 6 88 27 88q16 0 23-25 7 25 23 25c21 0 19-46-21-35" fill="#e59bff"/>
      <path d="M50 50C36 8 3 8 5 30s20 31 45 24c25 7 43-2 45-24S64 8 50 50" fill="#9350ee"/>
      <path d="M22 34h.1M78 34h.1" stroke="#fff3c2" stroke-width="13"/><path d="M28 72h.1M72 72h.1" stroke="#fff" stroke-width="9"/>
      <path d="M50 42v32" stroke-width="10"/><path d="M47 28q-1-12-8-17M53 28q1-12 8-17" fill="none" stroke-width="2.6"/>
      <circle cx="50" cy="35" r="8.5" fill="#ffd9b0" stroke-width="2.6"/><path d="M47 34h.1M53 34h.1" stroke-width="2.8"/>`,
  },
  6: {
    wash: "#ebe9ef",
    drawing: `<path d="M78 64c20-10-1-30 10-48" fill="none" stroke-width="11"/><path d="M78 64c20-10-1-30 10-48" fill="none" stroke="#413e58" stroke-width="4.5"/>
      <path d="M23 52v42c0 7 13 7 13 0V81q16 4 33-1v14c0 7 13 7 13 0V70q0-18-24-18z" fill="#413e58"/>
      <path d="M29.5 94h.1M75.5 94h.1" stroke="#fff" stroke-width="9"/>
      <path d="M9 28V3l17 12q8-2 16 0L59 3v25c10 21-5 32-25 32S-1 49 9 28" fill="#413e58"/>
      <path d="m14 13 5 4-5 4zM54 13l-5 4 5 4zM31.5 43h5L34 45.5z" fill="#ffa3bd" stroke="#ffa3bd" stroke-width="2.6"/>
      <path d="M22 34v1M46 34v1" stroke="#e9f76b" stroke-width="12"/><path d="M22 33v3M46 33v3" stroke-width="5"/>
      <path d="M27 50q5 4 7-2 2 6 7 2M19 46l-8-1m9 5-6 2M49 46l8-1m-9 5 6 2" fill="none" stroke="#fff" stroke-width="1.8"/>`,
  },
  7: {
    wash: "#ffe8cc",
    drawing: `<path d="M5 70V56q0-9 13-10l8-18q2-5 8-5h24q6 0 9 5l10 18q18 1 18 13v11z" fill="#ff8a1f"/>
      <path d="m29 46 6-14h9v14zM53 32h6l8 14H53z" fill="#d9efff" stroke-width="2.6"/><path d="M87 57h.1" stroke="#fff3c2" stroke-width="7"/>
      <g fill="#fff" stroke-width="8"><circle cx="27" cy="71" r="8.5"/><circle cx="73" cy="71" r="8.5"/></g>`,
  },
  8: {
    wash: "#2d3a80",
    drawing: `<path d="M60 6A45 45 0 1 0 90 74C50 84 28 34 60 6" fill="#fff3c2" stroke="#fff3c2"/>
      <path d="M20 48q6 6 12 0M30 69q6 5 12 2" fill="none" stroke-width="2.8"/><path d="M21 60h.1" stroke="#ffb9a0" stroke-width="8"/>
      <path d="M74 30v12m-6-6h12M88 12v6m-3-3h6M86 54h.1" stroke="#c5d0ff" stroke-width="3"/>`,
  },
  9: {
    wash: "#dde3ff",
    drawing: `<g transform="rotate(35 50 50)"><path d="M41 78q-3 16 9 28 12-12 9-28" fill="#ffc61f"/>
      <path d="M36 50Q18 60 21 86l29-16 29 16q3-26-15-36" fill="#5a55d9"/>
      <path d="M50-8C26 14 29 52 37 78h26C71 52 74 14 50-8" fill="#fff"/><path d="M50-8Q39 2 35 18h30Q61 2 50-8" fill="#5a55d9"/>
      <circle cx="50" cy="39" r="8.5" fill="#8fd5ff"/></g>`,
  },
  T: {
    wash: "#d3f7f3",
    drawing: `<path d="M50 5v82c0 14-19 14-19 0" fill="none" stroke-width="5.5"/>
      <path d="M5 54C6-3 94-3 95 54q-13-11-27 0-18-11-36 0-14-11-27 0" fill="#12b5b0"/>
      <path d="M32 54q-1-31 18-43 19 12 18 43-18-11-36 0" fill="#9af0e4"/>${face(50, 32, 7)}
      <path d="M14 68v6M72 70v6M86 64v6M80 86v6" stroke="#12b5b0"/>`,
  },
  J: {
    wash: "#f5e8d5",
    drawing: `<path d="m16 22-6-19m16 19 6-19" fill="none"/><path d="M10 3h.1M32 3h.1" stroke-width="8"/>
      <path d="M7 33c0-19 29-19 29 0q-3 30 4 49h38q10 11 18 15H34C6 97 9 62 7 33" fill="#f3d08a"/>
      <circle cx="64" cy="64" r="26" fill="#9a5a2e"/><path d="M64 65c7 1 7-10-1-10-13 1-12 21 2 21 12 0 16-12 12-21" fill="none" stroke="#ffe8cc"/>
      <path d="M16 33v1M27 33v1" stroke-width="4.5"/><path d="M18 41q3.5 4 7 0" fill="none" stroke-width="2.4"/>`,
  },
  Q: {
    wash: "#ffe4f2",
    drawing: `<path d="M50 60v44" stroke-width="4.5"/><path d="M50 99q2-22 27-21-3 22-27 21Q48 80 26 81q2 19 24 18" fill="#7ccf5a"/>
      <path d="M38 17c-8-28 32-28 24 0 25-17 37 22 8 22 23 18-10 42-20 14-10 28-43 4-20-14-29 0-17-39 8-22" fill="#ff6fb5"/>
      <circle cx="50" cy="33" r="14.5" fill="#fff3c2"/>${face(50, 29, 6)}`,
  },
  K: {
    wash: "#ecf7c4",
    drawing: `<path d="M50 66V0l17 6-17 7" fill="#ee3340"/><path d="M43 17Q22 36 12 61h31zM50 15q30 16 37 46H50z" fill="#fff"/>
      <path d="M6 69h88q-5 16-18 22H24Q11 85 6 69" fill="#1c4a8c"/><path d="M34 79h.1M50 79h.1M66 79h.1" stroke="#fff" stroke-width="6"/>
      <path d="M10 100q7 6 13 0 7 6 14 0 6 6 13 0 7 6 13 0 7 6 14 0 6 6 13 0" fill="none" stroke="#3d9bff"/>`,
  },
};

/** @param {string} rank */
export function pictureFace(rank) {
  const { wash, drawing } = PICTURES[rank];
  return `<rect x="4" y="4" width="92" height="132" rx="6" fill="${wash}"/>
    <g transform="translate(5 25) scale(.9)" stroke="#22203a" stroke-width="3.4">${drawing}</g>`;
}
