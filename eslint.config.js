// Only holds scripts to the browserslist in package.json. Biome does the rest.

import compat from "eslint-plugin-compat";

export default {
  plugins: { compat },
  settings: { lintAllEsApis: true },
  linterOptions: { reportUnusedDisableDirectives: "error" },
  rules: { "compat/compat": "error" },
};
