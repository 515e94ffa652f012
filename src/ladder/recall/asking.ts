import { readClauses, type Term } from "../language/clauses.ts";
import { broaderKeys, keysOf } from "../language/kinds.ts";
import { bareOption, type Form, type Reading } from "../language/reading.ts";

/**
 * How closely an entry must fit. A general rule covers a particular `routine` choice. A `weighty` decision needs an
 * entry about that very matter, and a `fact` one that binds every word.
 */
export type Rigour = "routine" | "weighty" | "fact";

export interface Option {
  text: string;
  terms: Term[];
  /** The words that tell it from the other options. */
  marks: Term[];
}

/** What the question brings to a comparison. */
export interface Asking {
  reading: Reading;
  rigour: Rigour;
  /** The caller's options, else the sides of "tabs or spaces?". */
  options: Option[];
  /** The content words of the question and its preamble. */
  terms: Term[];
  /** The keys of the options' words. */
  offered: Set<string>;
  /** Everything that the question, its preamble and its options name or imply. */
  known: Set<string>;
}

/** The nouns that a question word says by itself: "where" is "in which folder". */
export const IMPLIED: Partial<Record<Form, string[]>> = {
  where: ["folder", "url", "host", "channel", "tracker", "bucket", "region", "server", "branch"],
  when: ["day", "time"],
  who: ["team", "person", "contact", "report", "pr"],
  how: ["command"],
  amount: ["limit", "size", "length", "count"],
};

export function readAsking(reading: Reading, rigour: Rigour): Asking {
  const options = readOptions(reading.options.length > 0 ? reading.options : alternativesIn(reading));
  const terms = [...reading.focus, ...reading.background];
  const inOptions = options.flatMap((option) => option.terms);
  const all = [...reading.clauses.flatMap((clause) => clause.terms), ...reading.background, ...inOptions];
  const known = new Set([
    ...keysOf(all),
    ...(IMPLIED[reading.form] ?? []),
    ...(rigour === "fact" ? [] : broaderKeys(all)),
  ]);
  return { reading, rigour, options, terms, offered: new Set(inOptions.map(({ key }) => key)), known };
}

export function readOptions(options: readonly string[]): Option[] {
  const all = options.map((text) => ({ text, terms: termsOfOption(text) }));
  const isShared = (term: Term): boolean =>
    all.length > 1 &&
    all.every(({ terms }) => terms.some(({ key, negated }) => key === term.key && negated === term.negated));
  return all.map((option) => ({ ...option, marks: option.terms.filter((term) => !isShared(term)) }));
}

function termsOfOption(option: string): Term[] {
  const text = bareOption(option)
    .replace(/^(?:yes|no|да|нет)\s*[,:.—–-]\s*/i, "")
    .replace(/^on$/i, "enabled");
  return readClauses(text)
    .filter(({ role }, position) => role !== "aside" || position === 0)
    .flatMap(({ terms }) => terms);
}

/** Only the words next to "or" are the alternatives; the rest of the sentence is what they are about. */
function alternativesIn({ form, asked }: Reading): string[] {
  if (form !== "either") return [];
  const sides = asked
    .replace(/[?？]/g, "")
    .replace(/\bon or off\b/i, "enabled or off")
    .split(/,? (?:or|vs\.?|или) |还是/i);
  return sides.map((side, position) =>
    position === 0
      ? side.replace(/^.*(?:[:,.，] ?|\b(?:be|use|to|in|as|with|want|prefer|go) |用)/i, "")
      : side.replace(/(?<=\S) (?:for|in|on|when|here|для|в)\b.*$/i, ""),
  );
}
