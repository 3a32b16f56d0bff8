// Which of a device's voices speaks a language plainly.

// Apple lists its joke voices first. Safari gives them URIs of their own, and Chrome only their names.
const ODD_URI = /eloquence|speech\.synthesis\.voice\.[A-Z]/;
const ODD_NAME =
  /^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Deranged|Eddy|Flo|Fred|Good News|Grandma|Grandpa|Hysterical|Jester|Junior|Kathy|Organ|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)( \(|$)/;
/** @type {Record<string, string>} Older codes, which devices still use. */
const SAME = { no: "nb", iw: "he", in: "id" };

/** @param {string} tag Android writes "en_GB". */
function partsOf(tag) {
  const [language, ...rest] = tag.toLowerCase().split(/[-_]/);
  return { language: SAME[language] ?? language, region: rest.find((part) => part.length === 2) };
}

/**
 * @param {SpeechSynthesisVoice[]} voices
 * @param {string} wanted
 * @param {readonly string[]} liked The reader's own languages, which say whether English is British.
 */
export function ordinaryVoice(voices, wanted, liked) {
  const { language } = partsOf(wanted);
  const own = wanted.includes("-") ? [] : liked.map(partsOf).filter((each) => each.language === language);
  const home = partsOf(new Intl.Locale(wanted).maximize().toString());
  const region = own.find((each) => each.region)?.region ?? home.region;
  /** @param {SpeechSynthesisVoice} voice Safari calls every voice the default, so that counts least. */
  const merit = (voice) =>
    (ODD_URI.test(voice.voiceURI) || ODD_NAME.test(voice.name) ? 0 : 4) +
    (partsOf(voice.lang).region === region ? 2 : 0) +
    (voice.default ? 1 : 0);
  const fitting = voices.filter((voice) => partsOf(voice.lang).language === language);
  return /** @type {SpeechSynthesisVoice | undefined} */ (fitting.sort((one, other) => merit(other) - merit(one))[0]);
}
