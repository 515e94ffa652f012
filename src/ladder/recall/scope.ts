import { type Clause, contentOf, phrasesOf, type Term } from "../language/clauses.ts";
import type { Asking, Statement } from "./statement.ts";

/** Words that a rule may hold, or a question add, without narrowing it. */
const INCIDENTAL = new Set([
  "contact",
  "existing",
  "separate",
  "first",
  "message",
  "server",
  "service",
  "default",
  "config",
  "real",
]);

export function isIncidental({ key }: Term): boolean {
  return INCIDENTAL.has(key);
}

/**
 * Whether an entry and a question agree on environment, data store, platform and the like.
 * `own` are the entry's terms that say where it applies, and `offered` the keys of the options, which narrow nothing.
 */
export function qualifiersAgree(
  asking: Asking,
  own: readonly Term[],
  offered: ReadonlySet<string> = new Set(),
): boolean {
  const { focus, background } = asking.reading;
  const groups = new Set([...own, ...asking.terms].flatMap(({ qualifier }) => qualifier ?? []));
  return [...groups].every((group) => {
    const members = (terms: readonly Term[]): string[] =>
      terms.flatMap(({ qualifier, key }) => (qualifier === group && !offered.has(key) ? key : []));
    const stated = members(own.filter(({ negated }) => !negated));
    const inFocus = members(focus);
    const asked = inFocus.length > 0 ? inFocus : members(background);
    if (stated.length > 0 && asked.length > 0) return asked.every((key) => stated.includes(key));
    if (group !== "environment") return asking.fact ? inFocus.length === 0 || stated.length > 0 : true;
    // Work is local unless something says otherwise, and "CI is green" in a preamble narrows nothing.
    return [...stated, ...asked].every(
      (key) => key === "local" || (key === "ci" && inFocus.length + stated.length === 0),
    );
  });
}

/** Whether the two put different words before one noun: "admin pages" and "public pages". */
export function swapsModifier(
  asking: Asking,
  own: readonly Term[],
  statement: Statement,
  known: ReadonlySet<string>,
): boolean {
  const theirs = modifiedBy(asking.terms, (term) => !statement.keys.has(term.key));
  return [...modifiedBy(own, (term) => !known.has(term.key) && !term.qualifier)].some((noun) => theirs.has(noun));
}

/** The keys of the words that follow an unmatched word in their phrase. */
export function modifiedBy(terms: readonly Term[], unmatched: (term: Term) => boolean): Set<string> {
  const nouns = new Set<string>();
  for (const phrase of phrasesOf(terms)) {
    const first = phrase.findIndex((term) => unmatched(term) && !isIncidental(term));
    if (first >= 0) for (const term of phrase.slice(first + 1)) if (!unmatched(term)) nouns.add(term.key);
  }
  return nouns;
}

/** The phrases of which the question names nothing. One that "and" or "or" joins to a named phrase is only a list item. */
export function unmatchedPhrases(terms: readonly Term[], known: ReadonlySet<string>): Term[][] {
  const lists: Term[][] = [];
  for (const phrase of phrasesOf(terms)) {
    const last = lists.at(-1);
    if (last && ["and", "or"].includes(phrase[0]?.lead ?? "")) last.push(...phrase);
    else lists.push(phrase);
  }
  return lists.filter((list) => !list.some(({ key }) => known.has(key)) && !list.every(isIncidental));
}

/** The terms of the labels and conditions that govern a clause. */
export function conditionsOn(clause: Clause, { clauses }: Statement): Term[] {
  const governing = clauses.filter(
    ({ role, sentence }) => (role === "label" || role === "condition") && sentence === clause.sentence,
  );
  return contentOf(governing);
}

/** The headings that narrow where an entry applies, as "Staging" or "Billing service" does. */
export function fitsTopic(asking: Asking, statement: Statement): boolean {
  const narrowing = phrasesOf(statement.topic).filter(
    (phrase) => phrase.length > 1 && phrase.at(-1)?.key === "service",
  );
  return narrowing.every((phrase) => phrase.every(({ key }) => key === "service" || asking.keys.has(key)));
}
