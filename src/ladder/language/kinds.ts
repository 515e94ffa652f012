import type { Term } from "./clauses.ts";
import { BROADER, KINDS } from "./thesaurus.ts";
import { readWords } from "./words.ts";

let broaderThan: Map<string, string[]> | undefined;
const kindsByWord = new Map<string, string[]>();

/** The terms' keys, with the kinds that they are instances of and the words inside their paths. */
export function keysOf(terms: readonly Term[]): Set<string> {
  return new Set(terms.flatMap((term) => [term.key, ...kindsOf(term), ...partsOf(term)]));
}

export function kindsOf({ key, text, kind }: Term): string[] {
  if (kind !== "content") return [];
  const kinds =
    kindsByWord.get(text) ??
    KINDS.flatMap(([name, instance]) => (instance.test(text) || instance.test(key) ? name : []));
  kindsByWord.set(text, kinds);
  return kinds;
}

/** The wider subjects that the terms belong to. */
export function broaderKeys(terms: readonly Term[]): string[] {
  broaderThan ??= readBroader();
  return terms.flatMap(({ key }) => broaderThan?.get(key) ?? []);
}

/** "CHANGELOG.md" speaks of the changelog, and "third_party/yaml" lies in "third_party/". */
function partsOf({ text, key }: Term): string[] {
  if (/^Test\p{Lu}/u.test(text)) return ["test"];
  if (!/^[\w./-]*[a-z][./]/i.test(text)) return [];
  const folders = [...key.matchAll(/\//g)].flatMap(({ index }) => [key.slice(0, index), key.slice(0, index + 1)]);
  const name = text.match(/^([a-z]+)(?:\.md|\.txt|\.rst|\/)$/i)?.[1] ?? "";
  return [...folders, ...readWords(name).map((word) => word.key)];
}

function readBroader(): Map<string, string[]> {
  const table = new Map<string, string[]>();
  const keyOf = (word: string): string => readWords(word)[0]?.key ?? word;
  for (const line of BROADER.trim().split("\n")) {
    const [wide = "", ...narrow] = line.split(/[:,] /).map(keyOf);
    for (const key of narrow) table.set(key, [...(table.get(key) ?? []), wide]);
  }
  return table;
}
