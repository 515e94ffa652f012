import { PURPOSES, type Purpose } from "../catalogue/purposes.ts";
import { knownTools } from "../catalogue/tools/index.ts";
import { lowest } from "../facts.ts";
import { spansOf, spellingsOf } from "./names.ts";
import { NEGATED, optionLabel } from "./options.ts";
import type { Reading } from "./reading.ts";
import { squash, vocabulary, words } from "./words.ts";

interface AskedPurpose {
  purpose: Purpose;
  /** The words that asked for it. */
  phrase: string[];
}

/** Nouns for a tool of any purpose. */
export const KINDS: Set<string> =
  vocabulary(`library package crate gem framework tool module dependency engine runner system solution
  toolkit stack sdk nuget client driver manager provider backend`);

/** The options, or the tools that the question itself sets against each other. */
export function choicesOf({ options, core }: Reading): string[] {
  if (options.length > 0) return options.map(optionLabel);
  if (!/\bor\b/.test(core)) return [];
  const spellings = new Set(knownTools().flatMap(({ name }) => spellingsOf(name)));
  const named = [...spansOf(core)].filter(([squashed]) => spellings.has(squashed)).map(([, span]) => span);
  return named.length > 1 ? named : [];
}

/** Whether a choice is the name, give or take a version, a remark in brackets or a leading "use". */
export function isNameOf(choice: string, spellings: string[]): boolean {
  const bare = choice.replace(/^(use|using|with|the|native|built-in) +/i, "").replace(/ *\(.*\)$| v?\d+(\.\d+)*$/, "");
  return (
    !NEGATED.test(choice) && [choice, bare, ...bare.split(/ [+/] /)].some((form) => spellings.includes(squash(form)))
  );
}

/** The purposes whose longest phrase the question says, looked for first in the noun phrase after "which". */
export function purposesAskedFor({ core }: Reading, choices: string[]): AskedPurpose[] {
  const head =
    /\b(?:which|what)(?:'s| is| are)? (.+?)(?= (?:do|does|is|are|should|did|has|have|will|can|for|to|in)\b|$)/i;
  const matchesIn = (text: string): AskedPurpose[] => {
    const said = new Set(words(choices.reduce((rest, choice) => rest.replace(choice, " "), text)));
    return Object.entries(PURPOSES).flatMap(([purpose, phrases]) =>
      phrases
        .split(", ")
        .map((phrase) => ({ purpose: purpose as Purpose, phrase: words(phrase) }))
        .filter(({ phrase }) => phrase.every((word) => said.has(word))),
    );
  };
  const weight = ({ phrase }: { phrase: string[] }): number =>
    -phrase.reduce((sum, word) => sum + (KINDS.has(word) ? 0.4 : 1), 0);
  const inHead = lowest(matchesIn(head.exec(core)?.[1] ?? ""), weight).filter((match) => weight(match) <= -1);
  // "Which test framework runs the e2e tests?" narrows its own head.
  const narrows = (phrase: string[]): boolean =>
    inHead.some((each) => each.phrase.every((word) => phrase.includes(word)));
  const best = lowest(
    matchesIn(core).filter(({ phrase }) => inHead.length === 0 || narrows(phrase)),
    weight,
  );
  return best.filter(({ purpose }, index) => best.findIndex((other) => other.purpose === purpose) === index);
}
