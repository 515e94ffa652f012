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
const KIND_NOUNS = `library lib package crate gem framework tool tooling module dependency engine runner system solution
  toolkit stack sdk client driver manager provider backend`;
/** Nouns that name a kind of tool by themselves. */
const TOOL_NOUNS = `orm linter formatter bundler router logger mapper mediator preprocessor builder checker analyzer
  analyser parser generator runtime tracker editor kit processor server language queue adapter libraries convention`;
export const KINDS: Set<string> = vocabulary(KIND_NOUNS);

const ASKS_WHICH = /\b(what|which)\b|\b(have|use|there)( already)? (an?|any|some)\b/i;
const ASKS_WHAT_IS_USED =
  /\bwhat('s| is| are| do| does)? (\w+ ){0,3}us(ed?|ing) (for|to|as)\b|\bwhat (handles|manages|generates|renders|bundles|lints|formats)\b|\bwhat runs the (\w+ ){0,2}tests\b|\bwhat (do|should) (I|we) \w+ .+ with\W*$|\bwhat (is|are) .+ (written|built|drawn|rendered) with\W*$/i;
/** After these, a noun is where something happens or who does it, and not what is asked for. */
const NOT_THE_HEAD = /\b(of|in|on|for|by|with|from|do|does|is|are) (the|this|our|my) ([\w-]+ ){0,2}$/i;
const ENDS_THE_PHRASE =
  /^(\W*$|[,:?]| (do|is|are|has|have|should|can|will|to|for|in|on|of|and|or|that|what|which|we|i|use|run|already|here|set|\w+(s|ed))\b)/i;

/** Whether what is asked for is a tool: "which HTTP client?", but not "the HTTP client's timeout". */
export function asksForTool({ core, sentence }: Reading): boolean {
  if (!ASKS_WHICH.test(sentence)) return false;
  const nouns = new RegExp(`\\b(${`${KIND_NOUNS} ${TOOL_NOUNS}`.split(/\s+/).join("|")})s?\\b`, "gi");
  const isHead = ({ 0: noun, index }: RegExpExecArray): boolean =>
    !NOT_THE_HEAD.test(core.slice(0, index).replace(/^\W*(what|which) (is|are) /i, "")) &&
    (/^(lib|crate|gem|framework|tool)/i.test(noun) || ENDS_THE_PHRASE.test(core.slice(index + noun.length)));
  return ASKS_WHAT_IS_USED.test(core) || [...core.matchAll(nouns)].some(isHead);
}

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
  const bare = choice
    .replace(/^(use|using|with|the|native|built-in) +/i, "")
    .replace(/ *\(.*\)$| v?\d+(\.\d+)*$|(?<=JUnit) Jupiter$/, "");
  return (
    !NEGATED.test(choice) && [choice, bare, ...bare.split(/ [+/] /)].some((form) => spellings.includes(squash(form)))
  );
}

/** The purposes whose longest phrase the question says, looked for first in the noun phrase after "which". */
export function purposesAskedFor({ core }: Reading, choices: string[]): AskedPurpose[] {
  const head =
    /\b(?:which|what)(?:'s| is| are)? (.+?)(?= (?:do|does|is|are|should|did|has|have|will|can|for|to|in|\w+s the)\b|$)/i;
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
  const usedFor = /\bus(?:e|ed|ing) for (\w+)(?= in\b)/i.exec(core)?.[1];
  const inHead = lowest(matchesIn(usedFor ?? head.exec(core)?.[1] ?? ""), weight).filter(
    (match) => weight(match) <= -1 || match.phrase.length > 1,
  );
  // "Which test framework runs the e2e tests?" narrows its own head.
  const narrows = (phrase: string[]): boolean =>
    inHead.some((each) => each.phrase.every((word) => phrase.includes(word)));
  const best = lowest(
    matchesIn(core).filter(({ phrase }) => inHead.length === 0 || narrows(phrase)),
    weight,
  );
  return best.filter(({ purpose }, index) => best.findIndex((other) => other.purpose === purpose) === index);
}
