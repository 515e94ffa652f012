import type { MemoryEntry } from "../../memory/types.ts";
import { phrases } from "../../support/phrases.ts";
import { type Clause, contentOf, readClauses, type Term } from "../language/clauses.ts";
import { keysOf } from "../language/kinds.ts";
import { type Reading, readQuestion, yesOrNo } from "../language/reading.ts";
import { contentKeys } from "../language/words.ts";

/** A memory entry, taken apart. */
export interface Statement {
  entry: MemoryEntry;
  /** The question or table key that the entry answers. */
  prompt?: Reading;
  /** What it answers to a yes-or-no prompt. */
  verdict?: boolean;
  clauses: Clause[];
  /** The content words of its headings. */
  topic: Term[];
  /** The key of every word in the entry but its asides, and the kinds that they imply. */
  keys: Set<string>;
}

export const REJECTING: RegExp = phrases(`
  ^(what |things )?(to )?(avoid|stay away from|steer clear of|never|not to|don'ts?|do not|no gos?)( [a-z]+){0,2}:?$, ^* to avoid:?$, ^(banned|forbidden|rejected|anti ?patterns|dislikes|mistakes|pitfalls|dead ends), (did not|didn't|doesn't|does not) work:?$
  ^(нельзя|никогда|запрещ*|избега*|не (делать|использовать)|чего не делать), ^(禁止|不要|避免)`);
/** "Yes, in notebooks" is no yes for anywhere else. */
const LIMITED_YES = /^yes,? (?:but )?(?:in|for|on|if|when|as long as) (?!every|all|any|each|general)/i;
/** "You nested the cases. Use a guard" tells the mistake first, and then the rule. */
export const REPROACH: RegExp =
  /^You (?!need\b)(?:\w+ed|wrote|built|ran|made|left|sent|forgot|broke|chose|kept|took) (?:[^.]|\.\S)+\. (?=\S)/;
const SEVERAL = /\b(?:several|multiple|both|two|three|four)\b/i;
const CONCESSION = new RegExp(`^[^,.;:]*${SEVERAL.source} (\\w+s)\\b[^,.;:]*, but `, "i");
const statements = new WeakMap<MemoryEntry, Statement>();

export function readStatement(entry: MemoryEntry): Statement {
  const statement = statements.get(entry) ?? takeApart(entry);
  statements.set(entry, statement);
  return statement;
}

/** "We ship two clients, but use the React one" opens with the very choice that a question among several puts. */
export function beyondConcession(statement: Statement, { text, options }: Reading): Statement {
  const counted = CONCESSION.exec(statement.entry.text)?.[1];
  const [conceded, ...rest] = statement.clauses;
  if (!counted || !conceded || options.length < 2) return statement;
  const isSameChoice = SEVERAL.test(text) || contentKeys(counted).some((key) => contentKeys(text).includes(key));
  return isSameChoice ? { ...statement, clauses: [{ ...conceded, role: "aside" }, ...rest] } : statement;
}

function takeApart(entry: MemoryEntry): Statement {
  const prompt = entry.question === undefined ? undefined : readQuestion({ text: entry.question, options: [] });
  const givesVerdict = prompt && ["yes-no", "what"].includes(prompt.form) && !LIMITED_YES.test(entry.text);
  const verdict = givesVerdict ? yesOrNo(entry.text) : undefined;
  const clauses = clausesOf(entry);
  const topic = contentOf(readClauses(entry.topic));
  const spoken = [...clauses.filter(({ role }) => role !== "aside"), ...(prompt?.clauses ?? [])];
  const terms = [...spoken.flatMap((clause) => clause.terms), ...(prompt?.background ?? []), ...topic];
  return { entry, prompt, verdict, clauses, topic, keys: keysOf(terms) };
}

/** Under "Things to avoid" or "Never use:", an item that holds no negation of its own is what is rejected. */
function clausesOf({ topic, text }: MemoryEntry): Clause[] {
  const opensWithMistake = REPROACH.test(text);
  const clauses = readClauses(text).map(
    (clause): Clause => (opensWithMistake && clause.sentence === 0 ? { ...clause, role: "aside" } : clause),
  );
  const isBanned = REJECTING.test(topic.split(" / ").at(-1) ?? "") && !clauses[0]?.terms.some(({ negated }) => negated);
  if (!isBanned) return clauses;
  return clauses.map((clause, position) => {
    const isItem = position === 0 || (clause.sentence === 0 && clause.terms.every(({ verb }) => !verb));
    return isItem
      ? { ...clause, role: "main", terms: clause.terms.map((term) => ({ ...term, negated: true })) }
      : clause;
  });
}

/** The main clauses. A yes or no to the entry's own question counts as one, ahead of the rest. */
export function rulingClauses({ prompt, verdict, clauses }: Statement): Clause[] {
  const main = clauses.filter(({ role }) => role === "main");
  if (!prompt || verdict === undefined) return main;
  const terms = prompt.clauses
    .flatMap((clause) => clause.terms)
    .map((term) => ({ ...term, negated: term.negated === verdict }));
  return [{ role: "main", sentence: -1, terms }, ...main];
}

/** The content words of the clauses in the same sentence that have the role. */
export function governing({ clauses }: Statement, clause: Clause, role: Clause["role"]): Term[] {
  return contentOf(clauses.filter((other) => other.role === role && other.sentence === clause.sentence));
}

/** What the entry's own question is about. "I am on billing. Which port?" is told from its neighbours by its preamble. */
export function promptSubject({ prompt }: Statement): Term[] {
  if (!prompt) return [];
  return leansOnPreamble(prompt) ? [...prompt.focus, ...prompt.background] : prompt.focus;
}

export function leansOnPreamble({ focus, asked }: Reading): boolean {
  return focus.length < 2 || /\b(?:it|them|this|that|there)\b(?! (?:ok|okay|fine|alright)\b)/i.test(asked);
}
