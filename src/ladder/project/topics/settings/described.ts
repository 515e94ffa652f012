import { atStage, bound } from "../../binding.ts";
import { serviceNamed } from "../../catalogue/services.ts";
import { preferring, type Topic } from "../../facts.ts";
import { entriesOf } from "../../formats/index.ts";
import { verbsIn } from "../../question/grammar.ts";
import { mentions, type Reading } from "../../question/reading.ts";
import { FILLER, synonymsOf, vocabulary, words } from "../../question/words.ts";
import { projectNames } from "../../sources/packages.ts";
import { flagSettings, isConfigCode, RANK, type Setting, settingsIn } from "../../sources/settings.ts";
import { CODE_EXTENSIONS, isCode } from "../../tree/paths.ts";
import { escapePattern, type Tree } from "../../tree/tree.ts";
import { decide, INTENT, isSwitch, UNITS } from "./decide.ts";

const MAX_TERMS = 6;
const MIN_NAMESPACE_KEYS = 5;
const NOT_ABOUT_A_VALUE =
  /^\W*(where|who|why|how (do|does|is|are|can))\b|\b(I|we) (need to |have to )?(run|type|execute)\b|\bthe command\b|\b(which|what) (script|file|command|tool|library|class|function|module|test|job|task)s?\b(?! (size|timeout|limit))/i;
/** Words that a key may have without the question having them. */
const KEY_PADDING = vocabulary("count number enabled enable is http name after next public private vite application");
/** Words that a question may have without the key having them: the "pool size" is `pool`. */
const MEASURES = vocabulary("size count duration period length limit time mode");
/** What a question also says when it has one of the phrases. */
const IMPLICATIONS: [phrases: string, word: string][] = [
  ["limit, how many can, how many allowed, how size can, how many keep, how many retain", "max"],
  ["max", "limit"],
  ["how much need, how many need, how many require", "min"],
];
const OF_A_PAGE = vocabulary("result item record row return show");
const [DATABASE = ""] = words("database");

/** "What is the email client's timeout?": a setting whose key says what the question says. */
export const describedSetting: Topic = (reading, tree) => byKey(reading, tree) ?? pageSize(reading, tree);

/** "How many results does the API return per page?" */
const pageSize: Topic = (reading, tree) => {
  if (!/\bhow many\b.*\bper page\b/i.test(reading.core)) return undefined;
  const terms = [...reading.terms.filter((term) => !OF_A_PAGE.has(term)), ...words("size")];
  return byKey({ ...reading, core: `${reading.core} size`, terms }, tree);
};

const byKey: Topic = (reading, tree) => {
  const terms = reading.terms.filter((term) => !INTENT.has(term) && !UNITS.has(term));
  if (terms.length === 0 || terms.length > MAX_TERMS || NOT_ABOUT_A_VALUE.test(reading.core)) return undefined;
  const implied = IMPLICATIONS.flatMap(([phrases, word]) => (mentions(reading, phrases) ? word : []));
  const said = new Set([...words(reading.core), ...implied]);
  const stems = terms.flatMap((term) => [term.replace(/i$/, ""), ...synonymsOf(term)]).map(escapePattern);
  const found = [...settingsIn(tree, assignmentOf(stems), mayHold(reading, stems, tree)), ...flagSettings(tree)].filter(
    (setting) => isSetting(setting) && isSaid(setting, said, tree),
  );
  // One word is too little to tell a nested key by, unless the question also says where to look.
  const isSpecific = terms.length > 1 || reading.files.length > 0 || mentions(reading, "name, timezone, locale");
  const standsAlone = ({ keys }: Setting): boolean =>
    keys.length === 1 || words(keys.at(-1) ?? "").filter((word) => said.has(word)).length > 1;
  const names = new Set(found.filter(standsAlone).map(({ keys }) => keys.at(-1)));
  const staged = atStage(found, reading).filter(({ keys }) => isSpecific || names.has(keys.at(-1)));
  let chosen = bound(staged, reading, tree, [...INTENT, ...UNITS]);
  if (chosen.length === 0 && terms.length > 2) {
    const amounts = staged.filter(({ value, computed }) => computed || /^\d/.test(value));
    chosen = bound(amounts, reading, tree, [...INTENT, ...UNITS, ...MEASURES]);
  }
  if (chosen.length === 0) {
    // A key of several words is a name, and the question's verb is then only grammar.
    const wordy = staged.filter(
      ({ keys }) => words(keys.at(-1) ?? "").filter((word) => terms.includes(word)).length > 1,
    );
    const bounds = implied.length > 0 ? words("max limit") : [];
    chosen = bound(wordy, reading, tree, [...INTENT, ...UNITS], [...verbsIn(reading.core), ...bounds]);
  }
  if (/\b(what|which|how)\b/i.test(reading.core)) chosen = chosen.filter((setting) => !isSwitch(setting));
  if (/\bhow (many|much|long|large|big|often)\b/i.test(reading.core))
    chosen = chosen.filter(({ value, computed }) => computed || /\d/.test(value));
  if (chosen.length === 0) return undefined;
  // `page_size` answers "the page size" better than a `size` that merely stands in a file about pages.
  chosen = preferring(chosen, ({ labels = [], stage = "" }) =>
    terms.every((term) => [...labels, ...words(stage)].includes(term)),
  );
  if (said.has("default")) chosen = preferring(chosen, ({ keys }) => /default/i.test(keys.at(-1) ?? ""));
  return decide(chosen, reading, tree);
};

/** In ordinary code only a constant is a setting. */
function isSetting({ file, keys, rank }: Setting): boolean {
  if (rank === RANK.aside) return false;
  const declaresFlags = /(^|\/)(main|root|cli|args)\.\w+$/.test(file);
  return (
    !isCode(file) ||
    isConfigCode(file) ||
    declaresFlags ||
    file.endsWith(".ex") ||
    /^[A-Z]|^default/.test(keys.at(-1) ?? "")
  );
}

/** Whether the question has every word of the setting's own key. */
function isSaid({ keys, file }: Setting, said: Set<string>, tree: Tree): boolean {
  const parts = keys.flatMap((key) => key.split("."));
  // A version is the version of what stands before it.
  const key =
    parts.at(-1) === "version"
      ? parts.slice(-2).join(" ")
      : (parts.findLast((part) => !/^(default|root)$/i.test(part)) ?? "");
  const own = words(key).filter((word) => !FILLER.has(word) && !UNITS.has(word));
  const isImplied = (word: string): boolean =>
    KEY_PADDING.has(word) ||
    projectNames(tree).has(word) ||
    (said.has(DATABASE) && Boolean(serviceNamed([word])?.labels.includes(DATABASE)));
  const unsaid = own.filter((word) => !said.has(word) && !isImplied(word));
  if (unsaid.length === 0) return own.some((word) => said.has(word));
  return own.length > 2 && unsaid.join() === own[0] && isNamespace(unsaid.join(), file, tree);
}

/** A first word that many keys of a file share, as `AUTH` in `AUTH_REFRESH_TOKEN_TTL`, and that names no service. */
function isNamespace(word: string, file: string, tree: Tree): boolean {
  const sharing = entriesOf(tree, file).filter(({ keys }) => keys.at(-1)?.toLowerCase().startsWith(word.slice(0, 4)));
  return sharing.length >= MIN_NAMESPACE_KEYS && !serviceNamed([word]) && !/^(max|min|test|admin|database)/.test(word);
}

/** A ripgrep pattern for a line that gives a value to a key with one of the stems. */
function assignmentOf(stems: string[]): string {
  return String.raw`(?i)(${stems.join("|")})[\w-]*["']?(( *:[^=]{0,30}| [\w.]+)? *(=>?|:|>|,|\.setDefault\() *(["':]?[\w/$<{]|$)| \d)`;
}

/** Spares the parsing of files that were not named, and of code that has no constant with one of the stems. */
function mayHold({ files }: Reading, stems: string[], tree: Tree): (file: string) => boolean {
  const anyStem = stems.join("|");
  const leading = stems.flatMap((stem) => [stem.toUpperCase(), stem.replace(/^./, (letter) => letter.toUpperCase())]);
  const declarations = [
    String.raw`\b(([A-Z]|default)\w*(?i:${anyStem})|${leading.join("|")})\w*( *:[^=]{0,30}| [\w.]+)? *= *[\w"'(]`,
    String.raw`^\s*@\w*(${anyStem})\w* [\d"]`,
    String.raw`[Ff]lags?(\(\))?\.[A-Z]|SetDefault|add_argument|default_value`,
  ];
  const holders = new Set(tree.filesWith(declarations.join("|"), `*.{${CODE_EXTENSIONS}}`));
  const isNamed = (file: string): boolean => files.some((name) => file.toLowerCase().includes(name.toLowerCase()));
  return (file) => (files.length > 0 ? isNamed(file) : !isCode(file) || isConfigCode(file) || holders.has(file));
}
