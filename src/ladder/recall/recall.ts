import type { Evidence } from "../../journal/events/question.ts";
import type { MemoryEntry } from "../../memory/types.ts";
import { phrases } from "../../support/phrases.ts";
import { MASK } from "../../support/redact.ts";
import { shorten } from "../../support/text.ts";
import { broaderKeys, keysOf } from "../language/kinds.ts";
import { type Reading, sameText, yesOrNo } from "../language/reading.ts";
import { contentKeys, mayMention, readWords, type Word } from "../language/words.ts";
import { alternativesTo } from "../project/catalogue/tools/index.ts";
import { isLocalWork } from "../triage/going-on.ts";
import { grantsGatedAction, reachesOutside, waivesAsking } from "../triage/leave.ts";
import type { Candidate, RungResult } from "../types.ts";
import { type Asking, type Rigour, readAsking } from "./asking.ts";
import { type Match, match } from "./match.ts";
import { rejects, reserves, rivalsOf, wantingAlternative } from "./rivals.ts";
import { fitsTopic, isIncidental, strangers } from "./scope.ts";
import { isDecision } from "./standing.ts";
import { beyondConcession, readStatement, type Statement } from "./statement.ts";

export interface Recollection extends RungResult {
  /** The wrong answer that the answering entry was written to correct. */
  corrects?: string;
  /** The entries that speak against a value which another source proposes. */
  objections(value: string): Evidence[];
}

const DEADLINE_MS = 2000;
const MAX_NOTES = 3;
const ELSEWHERE = phrases(`
  (other|another|different|separate|sibling|previous|old|side|last) (project|repo|repository|job|company|client|team|codebase)
  (?<=\\(|\\x2c )(a |an |in )?(other|another|different|separate) (solution|workspace|app|application|product|system|stack)
  (nothing to do with|unrelated to|(not|*n't) (for|in|to|from|part of|used (by|in))) this, not ours, belongs? to (my|another)
  друго* (проект|репозитор)*, (另一个|其他|别的)(项目|仓库)`);

/** Rung 3. An answer needs an entry that is about this very question, and no entry that says otherwise. */
export function recall(reading: Reading, entries: readonly MemoryEntry[], rigour: Rigour): Recollection {
  const asking = readAsking(reading, rigour);
  const statements = readNear(asking, entries, wordsOf(asking));
  if (!statements) return tooLarge(entries.length);
  const relevant = statements.filter((statement) => fitsTopic(asking, statement));
  const matches = relevant
    .flatMap((statement) => match(asking, statement) ?? [])
    .filter(({ statement: { entry } }) => !grantsGatedAction(`${entry.question ?? ""} ${entry.text}`));
  const naming = (value: string): Statement[] =>
    (
      readNear(
        asking,
        entries,
        readWords(value).filter(({ kind }) => kind === "content"),
      ) ?? []
    ).filter((statement) => fitsTopic(asking, statement));
  const objections = (value: string): Evidence[] =>
    objectionsTo(value, asking, [...relevant, ...naming([value, ...alternativesTo(value)].join(" "))], matches);
  const usable = matches.filter(
    ({ firm, value, statement }) =>
      firm && value !== undefined && maySettle(statement.entry, asking) && !givesLeave(asking, statement.entry, value),
  );
  // The operator's latest word on this very question ends any dispute.
  const decisive = usable.findLast(
    ({ statement }) =>
      statement.entry.remembered &&
      strangers(reading.focus, new Set([...statement.keys, ...asking.offered])).length === 0,
  );
  const winner = decisive ?? usable.find(({ statement }) => statement.entry.author === "operator") ?? usable[0];
  if (!winner) return { candidates: [], notes: nearest(asking, statements), objections };
  const rivals = decisive
    ? []
    : rivalsOf(winner, asking, [...new Set([...relevant, ...naming(winner.gist.join(" "))])], matches);
  if (rivals.length > 0) return { candidates: [winner, ...rivals].map(candidateOf), notes: [], objections };
  return {
    answer: candidateOf(winner),
    candidates: [],
    notes: [],
    corrects: winner.statement.entry.corrects,
    objections,
  };
}

/** The entries that may hold one of the words, taken apart. Undefined when the time runs out. */
function readNear({ reading }: Asking, entries: readonly MemoryEntry[], words: Word[]): Statement[] | undefined {
  const deadline = Date.now() + DEADLINE_MS;
  const isNear = mayMention(words);
  const statements: Statement[] = [];
  for (const entry of entries) {
    if (Date.now() > deadline) return undefined;
    const { topic, question = "", text, remembered } = entry;
    if (!isNear(`${topic} ${question} ${text}`) && !(question && sameText(question, reading.text))) continue;
    if (remembered || !ELSEWHERE.test(`${topic} ${text}`))
      statements.push(beyondConcession(readStatement(entry), reading));
  }
  return statements;
}

function wordsOf({ terms, options }: Asking): Word[] {
  const named = [...terms, ...options.flatMap((option) => option.terms.filter(({ kind }) => kind === "content"))];
  const telling = named.filter((term) => !isIncidental(term));
  const implied = [...broaderKeys(named), ...keysOf(telling)].map((key): Word => ({ key, text: key, kind: "content" }));
  return [...(telling.length > 0 ? telling : named), ...implied];
}

function maySettle(entry: MemoryEntry, { reading, rigour }: Asking): boolean {
  if (entry.author === "host" && rigour !== "fact") return false;
  return !entry.text.includes(MASK) && (entry.remembered === true || isDecision(entry, reading));
}

/** A yes to touching DNS or a cluster, or a blanket one, may be leave for a gated action that triage has no words for. */
function givesLeave({ reading, rigour }: Asking, { text }: MemoryEntry, value: string): boolean {
  if (yesOrNo(value) === false) return false;
  if (waivesAsking(text) && !isLocalWork(reading.asked)) return true;
  return rigour !== "fact" && reading.form === "yes-no" && reachesOutside(reading.asked);
}

function objectionsTo(value: string, asking: Asking, statements: Statement[], matches: Match[]): Evidence[] {
  const keys = contentKeys(value);
  const saysOtherwise = ({ firm, value: own, rejected, statement }: Match): boolean => {
    if (rejected.includes(value)) return true;
    if (!firm || own === undefined) return false;
    return asking.reading.options.length > 0 ? own !== value : !keys.every((key) => statement.keys.has(key));
  };
  const against = new Set([
    ...statements.filter(
      (statement) =>
        reserves(statement, asking) || (asking.reading.options.length === 0 && rejects(statement, value, asking)),
    ),
    ...(asking.rigour === "fact" ? [] : wantingAlternative(statements, value, asking)),
    ...matches.filter(saysOtherwise).map(({ statement }) => statement),
  ]);
  return [...against].flatMap(({ entry }) => (entry.author === "operator" ? evidenceOf(entry) : []));
}

/** The entries that share most words with the question, for the operator to glance at. */
function nearest(asking: Asking, statements: Statement[]): Evidence[] {
  const wanted = [...new Set(asking.terms.map(({ key }) => key))];
  return statements
    .map((statement) => ({ statement, shared: wanted.filter((key) => statement.keys.has(key)).length }))
    .filter(({ shared }) => shared >= Math.min(2, Math.max(1, wanted.length)))
    .sort((first, second) => second.shared - first.shared)
    .slice(0, MAX_NOTES)
    .map(({ statement }) => evidenceOf(statement.entry));
}

function candidateOf({ value, statement: { entry } }: Match): Candidate {
  return { value: value ?? entry.text, evidence: [evidenceOf(entry)] };
}

function evidenceOf({ source, question, text }: MemoryEntry): Evidence {
  return { source, text: shorten(question === undefined ? text : `${shorten(question, 200)} → ${text}`, 500) };
}

/** Unread memory might contradict any convention, so none may stand. */
function tooLarge(count: number): Recollection {
  const note = { source: "memory", text: `skipped: ${count} entries could not be read in 2 s` };
  return { candidates: [], notes: [note], objections: () => [note] };
}
