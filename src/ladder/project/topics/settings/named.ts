import { atStage, bound } from "../../binding.ts";
import { serviceNamed } from "../../catalogue/services.ts";
import { preferring, type Topic } from "../../facts.ts";
import { descriptionIn, properNamesIn, verbsIn } from "../../question/grammar.ts";
import type { Reading } from "../../question/reading.ts";
import { squash, words } from "../../question/words.ts";
import { isConfigCode, type Setting, settingsIn } from "../../sources/settings.ts";
import { isCode } from "../../tree/paths.ts";
import { escapePattern } from "../../tree/tree.ts";
import { decide, INTENT, UNITS } from "./decide.ts";
import { behindVariable } from "./variables.ts";

const SEPARATOR = /\.|::|:|#|__|, */;
/** `DEBUG` and `ddl-auto` may be keys, or only words. */
const MAYBE_A_KEY = /(?<![\w.])(?:[A-Z]{3,}|[a-z]+(?:-[a-z]+)+)(?![\w.])/g;
/** "Which MariaDB tag…?" asks for a tag, and not for the key `mariadb`. */
const MODIFIER = /^\W*(?:[Ww]hich|[Ww]hat) ([A-Z][A-Za-z]+) (?!value|setting|default)[a-z]+ (?:do|does|is|are)\b/;
const WANTED = /^\W*(?:which|what|how many) ((?:\w+ ){1,2}?)(?:do|does|is|are|will|gets?)\b/i;
const NOT_ABOUT_THE_VALUE =
  /^\W*(where|who|why)\b|\bwhat (does|do) \S+ (do|mean|control|return)\b|\b(what|which) (type|file|format|unit|function|class|module|test|code|component|script|command)s?\b|\b(max(imum)?|min(imum)?|valid|allowed|possible|accepted|recommended|safe) values?\b|\b(happens|purpose|uses|reads|called|chang\w+|differ\w*)\b|\bfor\W*$/i;

/** "What is DEFAULT_PAGE_SIZE set to?": a setting that the question names. */
export const namedSetting: Topic = (reading, tree) => {
  const modifier = MODIFIER.exec(reading.core)?.[1];
  const names = [...reading.names, ...(reading.core.match(MAYBE_A_KEY) ?? [])].filter((name) => name !== modifier);
  if (names.length === 0 || NOT_ABOUT_THE_VALUE.test(reading.core)) return undefined;
  const leaves = names.map((name) => escapePattern(name.split(SEPARATOR).at(-1)?.replace(/^@/, "") ?? ""));
  const settings = settingsIn(tree, `(?i)\\b(${leaves.join("|")})\\b["']?( *[:=,()>}\\]]|[ \\t]+[\\w"':?{])`);
  for (const name of names) {
    const assigned = settings.filter((setting) => isNamed(setting, name));
    const found = assigned.some(({ computed }) => !computed) ? assigned : [...assigned, ...behindVariable(name, tree)];
    const exact = preferring(found, ({ keys }) => keys.join(".").endsWith(name.split(/::|#/).at(-1) ?? ""));
    // The stage in TEST_DATABASE_URL is part of the name that was asked for.
    const staged = /test|prod|dev/i.test(name) ? exact.map((setting) => ({ ...setting, stage: undefined })) : exact;
    const tolerated = toleratedBeside(name, reading);
    const chosen = bound(
      atStage(staged, reading),
      reading,
      tree,
      [...INTENT, ...UNITS, ...words(`${name} module flag`)],
      tolerated,
    );
    if (chosen.length > 0) return decide(chosen, reading, tree);
  }
  return undefined;
};

/** "What does DB_CLIENT default to?" is about that variable, whatever topics the words of its name belong to. */
export const bareVariable: Topic = (reading, tree) => {
  const [name = "", ...others] = reading.names;
  const isAlone = others.length === 0 && reading.terms.every((term) => INTENT.has(term) || words(name).includes(term));
  const isVariable = /^[A-Z\d]+(_[A-Z\d]+)+$/.test(name);
  return isVariable && isAlone && /^\W*what\b/i.test(reading.core) ? namedSetting(reading, tree) : undefined;
};

/** "How many threads does Puma get when MAX_THREADS is unset?" asks for what the variable's own name says. */
export const unsetVariable: Topic = (reading, tree) => {
  const [name, ...others] = new Set(reading.sentence.match(/\b[A-Z\d]+(?:_[A-Z\d]+)+\b/g));
  const wanted = words(WANTED.exec(reading.core)?.[1] ?? "");
  if (!name || others.length > 0 || wanted.length === 0 || reading.stage) return undefined;
  const isUnset = new RegExp(`${name}\`? (?:is(?:n't| not) (?:set|given|defined)|(?:is )?(?:left )?unset)`).test(
    reading.sentence,
  );
  if (!isUnset || !wanted.every((word) => words(name).includes(word))) return undefined;
  return namedSetting({ ...reading, core: `What is the default of ${name}?`, names: [name], terms: words(name) }, tree);
};

function toleratedBeside(name: string, { core, terms }: Reading): string[] {
  if (!/_|\.|[a-z][A-Z]/.test(name)) return verbsIn(core);
  // "The size of the pool, POOL_SIZE, by default": the words before the name are that name in prose.
  const gloss =
    new RegExp(`^(.+?)(?:, (?:i\\.e\\.,? )?| \\(| [—–-] )\`?${escapePattern(name)}\\b`).exec(core)?.[1] ?? "";
  const glossed = words(gloss).filter((word) => terms.includes(word));
  const isGloss =
    glossed.some((word) => words(name).includes(word)) &&
    !serviceNamed(glossed.filter((word) => !words(name).includes(word)));
  const names = properNamesIn(gloss);
  return [
    ...descriptionIn(core.replace(name, "it")),
    ...(isGloss ? glossed.filter((word) => !names.includes(word)) : []),
  ];
}

function isNamed({ keys, file }: Setting, name: string): boolean {
  const wanted = name.split(SEPARATOR).map(squash);
  const own = keys.flatMap((key) => key.split(SEPARATOR).map(squash)).filter(Boolean);
  if (own.at(-1) !== wanted.at(-1)) return false;
  // A constant is not the local variable that differs from it only in case.
  if (/^[A-Z\d_]+$/.test(name) && isCode(file) && !keys.at(-1)?.endsWith(name) && !isConfigCode(file)) return false;
  const scopes = [...file.split(/[/.]/).map(squash), ...own];
  return wanted.every((part) => scopes.includes(part));
}
