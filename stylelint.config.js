// Holds styles to the browserslist in package.json, and keeps left and right out of them. Biome does the rest.

// Without these, a page looks a little plainer or does a little more work, and works the same.
const HARMLESS = [
  "at-rules.media.forced-colors",
  "properties.-webkit-tap-highlight-color",
  "properties.-webkit-touch-callout",
  "properties.accent-color",
  "properties.appearance.auto",
  "properties.color-scheme",
  "properties.contain",
  "properties.forced-color-adjust",
  "properties.overscroll-behavior",
  "properties.print-color-adjust",
  "properties.scrollbar-width",
  "properties.text-size-adjust",
  "properties.text-wrap",
  "selectors.backdrop",
  "selectors.backdrop.dialog",
  "selectors.focus-visible",
];
// Each browser has its own names for these, and we give them all.
const VENDORS = [
  "selectors.-moz-progress-bar",
  "selectors.-moz-range-thumb",
  "selectors.-moz-range-track",
  "selectors.-webkit-progress-bar",
  "selectors.-webkit-progress-value",
  "selectors.-webkit-slider-runnable-track",
  "selectors.-webkit-slider-thumb",
];

// One value of several, such as `0` or `calc(var(--gap) * 2)`.
const ONE = String.raw`(?:[^\s()/]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))+`;
// What would stay put on a page that runs from the right. See static/css/common/direction.css.
const ONE_SIDED = {
  "/^(left|right)$/": [/^(?!50%$)/],
  "/-(left|right)(-|$)/": [/./],
  "/^(text-align|float|clear|justify-|background|mask|transform-origin)/": [/(?<![\w-])(left|right)\b/],
  "/^(margin|padding|inset|border-(width|style|color))$/": [new RegExp(`^${ONE}( ${ONE}){3}$`)],
  "border-radius": [
    new RegExp(`^(${ONE}) (?!\\1( |$))${ONE}`),
    new RegExp(`^${ONE} ${ONE} (${ONE}) (?!\\1( |$))${ONE}`),
  ],
  transform: [/translateX\((?!-50%\)|.*--forwards)/],
};

export default {
  plugins: ["stylelint-browser-compat"],
  reportNeedlessDisables: true,
  reportDescriptionlessDisables: true,
  rules: {
    "plugin/browser-compat": [true, { allow: { features: [...HARMLESS, ...VENDORS], partialImplementation: true } }],
    "declaration-property-value-disallowed-list": [
      ONE_SIDED,
      { message: (property, value) => `"${property}: ${value}" does not mirror: use a logical property` },
    ],
  },
  overrides: [
    {
      // These run from the left in every language.
      files: ["static/css/{admin,table,variants}/*.css", "static/css/replays/finish.css"],
      rules: { "declaration-property-value-disallowed-list": null },
    },
  ],
};
