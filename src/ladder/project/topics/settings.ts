import type { ProjectResult } from "../../types.ts";
import { atStage, bound, hinted } from "../binding.ts";
import { evidenceOf, lowest, nothing, preferring, settle, type Topic } from "../facts.ts";
import { mentions, type Reading } from "../question/reading.ts";
import { FILLER, squash, synonymsOf, vocabulary, words } from "../question/words.ts";
import { flagSettings, isConfigCode, RANK, type Setting, settingsIn } from "../sources/settings.ts";
import { isCode, isCompose, isDockerfile } from "../tree/paths.ts";
import { escapePattern, type Tree } from "../tree/tree.ts";

const INTENT = vocabulary(
  "true false enabled disabled turned equal fall fallback hold contain unset initial example sample read name number",
);
const UNITS = vocabulary("millisecond second minute hour day week byte kb mb gb percent percentage");
/** Words that a key may have without the question having them. */
const KEY_PADDING = vocabulary("count number enabled enable is http name");

/** "What is DEFAULT_PAGE_SIZE set to?": a setting that the question names. */
export const namedSetting: Topic = (reading, tree) => {
  const names = [
    ...reading.names,
    ...(reading.core.match(/(?<![\w.])(?:[A-Z]{3,}|[a-z]+(?:-[a-z]+)+)(?![\w.])/g) ?? []),
  ];
  if (names.length === 0 || /^\W*(where|who|why)\b|\bwhat (does|do) \S+ (do|mean)\b/i.test(reading.core))
    return undefined;
  const leaves = names.map((name) => escapePattern(name.split(/\.|::|:|#/).at(-1) ?? ""));
  const settings = settingsIn(tree, `(?i)\\b(${leaves.join("|")})\\b`);
  for (const name of names) {
    const found = settings.filter((setting) => isNamed(setting, name));
    if (found.length === 0) continue;
    const exact = preferring(found, ({ keys }) => keys.join(".").endsWith(name.split(/::|#/).at(-1) ?? ""));
    const staged = atStage(
      exact.map((setting) => (/TEST|PROD|DEV/.test(name) ? { ...setting, stage: undefined } : setting)),
      reading,
    );
    const chosen = bound(staged, reading, tree, [...INTENT, ...UNITS, ...words(name)]);
    if (chosen.length > 0 || reading.names.includes(name)) return decide(chosen, reading, tree);
  }
  return undefined;
};

/** "What is the email client's timeout?": a setting whose key says what the question says. */
export const describedSetting: Topic = (reading, tree) => {
  const terms = reading.terms.filter((term) => !INTENT.has(term) && !UNITS.has(term));
  if (terms.length === 0 || terms.length > 6 || /^\W*(where|who|why|how (do|does|is|are|can))\b/i.test(reading.core))
    return undefined;
  const said = new Set(words(reading.core));
  const saysKey = (key: string): boolean => {
    const own = words(key.split(".").at(-1) ?? "").filter((word) => !FILLER.has(word) && !UNITS.has(word));
    return own.some((word) => said.has(word)) && own.every((word) => said.has(word) || KEY_PADDING.has(word));
  };
  const isSetting = ({ file, keys }: Setting): boolean =>
    !isCode(file) || isConfigCode(file) || /^[A-Z]|^default/.test(keys.at(-1) ?? "");
  const found = [...settingsIn(tree, searchFor(reading, terms)), ...flagSettings(tree)].filter(
    (setting) => isSetting(setting) && saysKey(setting.keys.findLast((key) => !/^default$/i.test(key)) ?? ""),
  );
  const units = [...said].filter((word) => UNITS.has(word) && !word.startsWith("percent"));
  const chosen = bound(atStage(found, reading), reading, tree, [...INTENT, ...UNITS]).filter(
    (setting) =>
      setting.rank !== RANK.aside && (terms.length > 1 || setting.keys.length === 1 || reading.files.length > 0),
  );
  if (chosen.length === 0) return undefined;
  const inUnit = chosen.some(
    (setting) => !setting.computed && units.every((unit) => words(describedAs(setting, tree)).includes(unit)),
  );
  const wantsNumber = /\bhow (many|much|long|large|big|often)\b/i.test(reading.core);
  return inUnit || units.length === 0
    ? decide(wantsNumber ? chosen.filter(({ value, computed }) => computed || /\d/.test(value)) : chosen, reading, tree)
    : nothing();
};

/** A setting with the comments around it, which often give the unit that its key leaves out. */
function describedAs({ file, line, text }: Setting, tree: Tree): string {
  const rows = tree.text(file).split("\n", line);
  const start = rows.slice(0, -1).findLastIndex((row) => !/^\s*(#|\/[/*]|\*|\||$)/.test(row));
  const comments = rows.slice(start + 1).join(" ");
  return words(text).some((word) => UNITS.has(word)) ? text : comments;
}

/** Files that may hold such a key: any line with a word of the question and something assigned. */
function searchFor(reading: Reading, terms: string[]): string {
  const spoken = reading.core.toLowerCase().match(/[a-z]{3,}/g) ?? [];
  const stems = [...terms, ...spoken.filter((word) => terms.includes(words(word)[0] ?? ""))].map((word) =>
    escapePattern(word.replace(/i$/, "")),
  );
  stems.push(...terms.flatMap(synonymsOf));
  return `(?i)(${stems.join("|")})[\\w-]*["']?( *:[^=]{0,30})? *(=>?|:|>) *["':]?[\\w/$<]`;
}

function isNamed({ keys, file }: Setting, name: string): boolean {
  const wanted = name.split(/\.|::|:|#|__/).map(squash);
  const own = keys
    .flatMap((key) => key.split(/\.|::|:|__|, */))
    .map(squash)
    .filter(Boolean);
  if (own.at(-1) !== wanted.at(-1)) return false;
  // A constant is not the local variable that differs from it only in case.
  if (/^[A-Z\d_]+$/.test(name) && isCode(file) && !keys.at(-1)?.endsWith(name) && !isConfigCode(file)) return false;
  const scopes = [...file.split(/[/.]/).map(squash), ...own];
  return wanted.every((part) => scopes.includes(part));
}

function decide(found: Setting[], reading: Reading, tree: Tree): ProjectResult {
  // The current value of a setting is no answer to what it should be.
  if (reading.stance !== "fact")
    return {
      candidates: [],
      notes: found
        .filter(({ computed }) => !computed)
        .slice(0, 3)
        .map(evidenceOf),
    };
  let chosen = lowest(hinted(found, reading, tree), ({ rank }) => rank);
  if (reading.stage) chosen = preferring(chosen, ({ stage }) => stage === reading.stage);
  // A constant that is worked out at run time is a rival definition; a variable that is merely read is not.
  const isRival = ({ file, keys, value }: Setting): boolean =>
    Boolean(reading.stage) ||
    (isCode(file) &&
      !file.endsWith(".sh") &&
      /^[A-Z]/.test(keys.at(-1) ?? "") &&
      !/env|config|settings|[{[(]$/i.test(value) &&
      !squash(value).includes(squash(keys.at(-1) ?? "")));
  if (chosen.some((setting) => setting.computed && isRival(setting))) return nothing();
  chosen = chosen.filter(({ computed, value }) => !computed && value !== "");
  if (mentions(reading, "default, fall back, fallback") || /\b(unset|isn't set|not set)\b/i.test(reading.sentence)) {
    chosen = lowest(chosen, ({ file, stage }) =>
      stage ? 3 : isCode(file) && !file.endsWith(".sh") ? 0 : isCompose(file) || isDockerfile(file) ? 2 : 1,
    );
  }
  if (
    /^\W*(is|are|does|do)\b(?!.* or )/i.test(reading.core) &&
    chosen.some(({ value }) => !/^(true|false)$/i.test(value))
  )
    return nothing();
  if (/\b(disabled|off|not)\b/i.test(reading.core) && !/ or /.test(reading.core)) return nothing();
  return settle(chosen, reading, { agree: (a, b) => a.toLowerCase() === b.toLowerCase() });
}
