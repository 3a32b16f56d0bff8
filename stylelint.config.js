// Only holds styles to the browserslist in package.json. Biome does the rest.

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

export default {
  plugins: ["stylelint-browser-compat"],
  reportNeedlessDisables: true,
  reportDescriptionlessDisables: true,
  rules: {
    "plugin/browser-compat": [true, { allow: { features: [...HARMLESS, ...VENDORS], partialImplementation: true } }],
  },
};
