import type { ProjectResult } from "../../../types.ts";
import { hinted } from "../../binding.ts";
import { evidenceOf, lowest, nothing, preferring, settle } from "../../facts.ts";
import { NEGATED, statesValue } from "../../question/options.ts";
import { type Reading, wantsDefault } from "../../question/reading.ts";
import { squash, vocabulary, words } from "../../question/words.ts";
import { isConfigCode, type Setting } from "../../sources/settings.ts";
import { isCode, isCompose, isDeployment, isDockerfile } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";

export const INTENT: Set<string> = vocabulary(
  "true false enabled disabled turned equal fall fallback hold contain unset initial example sample read name number allow permit mode pass",
);
export const UNITS: Set<string> = vocabulary(
  "millisecond second minute hour day week byte kb mb gb percent percentage",
);

const MAX_NOTES = 3;
const AS_DEPLOYED = /\b(our|the) deployment( in| on| at|\W*$)|\b(deployed|hosted)\b/i;
const YES_OR_NO = /^\W*(is|are|does|do|has|have|will|(can|could|may) (?!you))\b(?!.* or )|\bis\W*$/i;

/** Chooses among the settings that fit a question. */
export function decide(found: Setting[], reading: Reading, tree: Tree): ProjectResult {
  if (isOfSomethingElse(reading)) return nothing();
  const stated = found.filter(({ computed }) => !computed);
  // The current value of a setting is no answer to what it should be.
  if (reading.stance !== "fact") return { candidates: [], notes: stated.slice(0, MAX_NOTES).map(evidenceOf) };
  let chosen = lowest(hinted(found, reading, tree), ({ rank }) => rank);
  if (chosen.some((setting) => setting.computed && (reading.stage || isRival(setting, stated)))) return nothing();
  chosen = chosen.filter(({ computed, value }) => !computed && value !== "");
  if (AS_DEPLOYED.test(reading.core)) chosen = chosen.filter(({ file }) => isDeployment(file));
  if (reading.stage) chosen = preferring(chosen, ({ stage }) => stage === reading.stage);
  if (wantsDefault(reading)) chosen = lowest(chosen, distanceFromDefault);
  if (YES_OR_NO.test(reading.core) && !chosen.every(isSwitch)) return nothing();
  if (isNegated(reading, chosen) || !isInUnit(chosen, reading, tree)) return nothing();
  return settle(chosen, reading, { agree: (a, b) => a.toLowerCase() === b.toLowerCase(), states: statesSetting });
}

/** "What's its URL?" is about something in the preamble, and a key of one word does not say whose it is. */
function isOfSomethingElse({ terms, context, core }: Reading): boolean {
  const isBare = terms.filter((term) => !INTENT.has(term)).length === 1;
  return isBare && context !== "" && /\b(its|their|they)\b/i.test(core);
}

export function isSwitch({ value }: Setting): boolean {
  return /^(true|false)$/i.test(value);
}

/** A constant that is worked out at run time is another definition. A variable that is merely read is not. */
function isRival({ file, keys, value }: Setting, stated: Setting[]): boolean {
  const key = keys.at(-1) ?? "";
  const isConstant = isCode(file) && !file.endsWith(".sh") && /^[A-Z]/.test(key);
  const onlyReads = /env|config|settings|^(joi|z|yup)\.|[{[(]$/i.test(value) || squash(value).includes(squash(key));
  const isPassedOn = !isConfigCode(file) && keys.length > 1 && stated.some((other) => isConfigCode(other.file));
  return isConstant && !onlyReads && !isPassedOn;
}

/** Code states a default; a file for one stage, or for containers, overrides it. */
function distanceFromDefault({ file, stage, isFallback }: Setting): number {
  if (stage) return 3;
  if (isCompose(file) || isDockerfile(file)) return 2;
  return isFallback || (isCode(file) && !file.endsWith(".sh")) ? 0 : 1;
}

/** "Is caching disabled?" cannot be answered with the value of `caching`, nor "enabled?" with that of `disable`. */
function isNegated({ core }: Reading, chosen: Setting[]): boolean {
  if (/ or /.test(core)) return false;
  const isOff = (text: string): boolean => words(text).some((word) => /^(disabl|off|not)$/.test(word));
  return chosen.some(({ keys }) => isOff(core) !== isOff(keys.at(-1) ?? ""));
}

/** An amount that is asked for in one unit is never given in another. */
function isInUnit(chosen: Setting[], { core }: Reading, tree: Tree): boolean {
  const units = words(core).filter((word) => UNITS.has(word) && !word.startsWith("percent"));
  const hasUnits = (setting: Setting): boolean => units.every((unit) => unitsOf(setting, tree).includes(unit));
  return units.length === 0 || chosen.some(hasUnits);
}

/** The units in a setting's key and value, else in the comment above it. */
function unitsOf({ file, line, text }: Setting, tree: Tree): string[] {
  const own = words(text).filter((word) => UNITS.has(word));
  if (own.length > 0) return own;
  const rows = tree.text(file).split("\n", line);
  const start = rows.slice(0, -1).findLastIndex((row) => !/^\s*(#|\/[/*]|\*|\||$)/.test(row));
  return words(rows.slice(start + 1).join(" "));
}

function statesSetting(label: string, value: string): boolean {
  return statesValue(label, value) || (!NEGATED.test(label) && words(label).join() === words(value).join());
}
