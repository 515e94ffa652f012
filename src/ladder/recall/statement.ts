import type { MemoryEntry } from "../../memory/types.ts";
import { type Clause, contentOf, readClauses, type Term } from "../language/clauses.ts";
import { type Reading, readQuestion, yesOrNo } from "../language/reading.ts";
import { KINDS } from "../language/thesaurus.ts";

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
  /** The key of every word in the entry, and the kinds that they imply. */
  keys: Set<string>;
}

export function readStatement(entry: MemoryEntry): Statement {
  const prompt = entry.question === undefined ? undefined : readQuestion({ text: entry.question, options: [] });
  const verdict = prompt && ["yes-no", "what"].includes(prompt.form) ? yesOrNo(entry.text) : undefined;
  const clauses = readClauses(entry.text);
  const topic = contentOf(readClauses(entry.topic));
  const terms = [
    ...[...clauses, ...(prompt?.clauses ?? [])].flatMap((clause) => clause.terms),
    ...(prompt?.background ?? []),
    ...topic,
  ];
  return { entry, prompt, verdict, clauses, topic, keys: keysOf(terms) };
}

export function keysOf(terms: readonly Term[]): Set<string> {
  return new Set(terms.flatMap((term) => [term.key, ...kindsOf(term)]));
}

export function kindsOf({ key, text, kind }: Term): string[] {
  if (kind !== "content") return [];
  return KINDS.flatMap(([name, instance]) => (instance.test(text) || instance.test(key) ? name : []));
}

/** What the question brings to a comparison. */
export interface Asking {
  reading: Reading;
  /** It asks how things are. A general rule covers a particular case, but a general fact does not. */
  fact: boolean;
  /** The content words of the question and its preamble. */
  terms: Term[];
  /** Their keys and kinds. */
  keys: Set<string>;
}

export function readAsking(reading: Reading, fact: boolean): Asking {
  const terms = [...reading.focus, ...reading.background];
  return { reading, fact, terms, keys: keysOf(terms) };
}
