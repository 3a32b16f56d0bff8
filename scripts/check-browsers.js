// Holds scripts and styles to the oldest browsers that we support, going by MDN's compatibility data.
//   node scripts/check-browsers.js [FOLDER]
// Something newer may stand in an @supports block, or on a line that follows a comment with "newer:" and the reason
// why older browsers do well without it. Names are matched, not types, so a member passes if any interface had it.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { safari_ios: 15, chrome: 93, firefox: 92 };
// Without these, a page looks a little plainer and works the same.
const HARMLESS =
  /^:*(-webkit-|-moz-|cursor|text-wrap|scrollbar-width|accent-color|forced-color-adjust|color-scheme|hyphens|overscroll-behavior|text-size-adjust|focus-visible|backdrop$)/;
const SYNTAX = {
  js: { "a static block": /\bstatic\s*\{/, "a lookbehind": /\(\?<[=!]/, "#name in": /#\w+ in\b/ },
  css: {
    "a range query": /@media[^{]*[<>=]/,
    nesting: /&/,
    "a newer unit": /\d(?:[dsl]v(?:[hwib]|min|max)|cq\w+|r?lh)\b/,
  },
};

/** @type {(feature: any) => string[]} The browsers that lack it. One that never had it is lacking too. */
function lacking(feature) {
  /** @type {(version: number) => (each: any) => boolean} */
  const hasIn = (version) => (each) =>
    !(each.flags || each.prefix || each.alternative_name) &&
    Number.parseFloat(String(each.version_added).replace("≤", "")) <= version &&
    !(Number.parseFloat(each.version_removed) <= version);
  const support = feature?.__compat?.support;
  return Object.entries(support ? OLDEST : {})
    .filter(([browser, version]) => ![support[browser]].flat().some(hasIn(version)))
    .map(([browser]) => browser);
}

/** @type {(owners: any[]) => Map<string, any[]>} */
function membersOf(owners) {
  const members = new Map();
  for (const [key, feature] of owners.flatMap(Object.entries)) {
    const name = key.replace(/_static$/, "");
    members.set(name, [...(members.get(name) ?? []), feature]);
  }
  return members;
}

const globals = { ...api, ...javascript.builtins };
const members = membersOf(Object.values(globals));
const functions = membersOf([css.types, ...Object.values(css.types), ...Object.values(css.properties)]);

/** @type {(line: string, ours: Set<string>) => [string, any[]][]} Each name, and the features that it could mean. */
function usedInScript(line, ours) {
  const code = line.replace(/"[^"]*"|\.dataset\.\w+/g, "");
  return [...code.matchAll(/\b([A-Z]\w+)\.(\w+)|(\.)?(?<![\w#$])([a-zA-Z]\w*)/g)].map(
    ([all, owner, own, dot, name]) => {
      if (owner) return [all, [globals[owner]?.[`${own}_static`] ?? globals[owner]?.[own]]];
      if (ours.has(name)) return [all, []];
      return [all, dot ? (members.get(name) ?? []) : [Object.hasOwn(globals, name) ? globals[name] : null]];
    },
  );
}

/** @type {(line: string, before: string) => [string, any[]][]} */
function usedInStyle(line, before) {
  const [, property, value = line] = line.match(/^\s*([\w-]+):(?: (.*[;,(])|$)/) ?? [];
  /** @type {(pattern: RegExp, features: (name: string) => any[]) => [string, any[]][]} */
  const each = (pattern, features) => [...value.matchAll(pattern)].map(([all, name]) => [all, features(name)]);
  if (line.endsWith("{") || (!property && /,$/.test(line) && !line.startsWith("    "))) {
    return [
      ...each(/@([\w-]+)/g, (name) => [css["at-rules"][name]]),
      ...each(/::?([\w-]+)/g, (name) => [css.selectors[name]]),
    ];
  }
  if (HARMLESS.test(property) || before.includes(`-webkit-${property}:`)) return [];
  return [
    [property, [css.properties[property]]],
    ...each(/([\w-]+)\(/g, (name) => functions.get(name) ?? []),
    ...each(/([\w-]+)(?![\w(-])/g, (name) => [css.properties[property]?.[name]]),
  ];
}

const folder = process.argv[2] ?? "static";
const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => /\.(js|css)$/.test(name));
const texts = files.map((name) => readFileSync(join(folder, name), "utf8"));
const scripts = texts.filter((_, index) => files[index].endsWith(".js")).join("\n");
// The names that our own scripts declare: variables, methods, fields, keys and documented properties.
const declared =
  /(?:const|let|function|class|get|import \{|@property \{.*\}) \[?(\w+)|^ {2}(?:async )?(\w+)(?:\(.*\{$| =|;)|(\w+)\??: /gm;
const ours = new Set([...scripts.matchAll(declared)].map((found) => found[1] ?? found[2] ?? found[3]));

for (const [index, name] of files.entries()) {
  const kind = name.endsWith(".js") ? "js" : "css";
  const blank = (/** @type {string} */ part) => part.replace(/[^\n]/g, "");
  const written = texts[index].split("\n");
  const bare = texts[index].replace(/^( *)@supports[\s\S]*?^\1\}|\/\*[\s\S]*?\*\/|(?<!:)\/\/.*/gm, blank);
  for (const [number, line] of bare.split("\n").entries()) {
    if (written[number - 1]?.includes("newer:")) continue;
    const used = kind === "js" ? usedInScript(line, ours) : usedInStyle(line, written[number - 1] ?? "");
    const faults = [
      ...Object.entries(SYNTAX[kind]).flatMap(([what, pattern]) => (pattern.test(line) ? [`${what} is too new`] : [])),
      ...used
        .filter(([what]) => !HARMLESS.test(what))
        .filter(([, features]) => features.length && features.every((feature) => lacking(feature).length))
        .map(([what, [feature]]) => `${what} is too new for ${lacking(feature).join(", ")}`),
    ];
    for (const fault of faults) console.error(`${join(folder, name)}:${number + 1}: ${fault}`);
    if (faults.length) process.exitCode = 1;
  }
}
