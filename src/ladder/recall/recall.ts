import type { Evidence } from "../../journal/events/question.ts";
import type { MemoryEntry } from "../../memory/types.ts";
import { MASK } from "../../support/redact.ts";
import { shorten } from "../../support/text.ts";
import { contentOf } from "../language/clauses.ts";
import { optionSaying, type Reading, sameText, yesOrNo } from "../language/reading.ts";
import { grantsGatedAction } from "../triage/gated-words.ts";
import type { Candidate, RungResult } from "../types.ts";
import { type Option, readOptions, stanceOn } from "./choice.ts";
import { answerOpenly, type Reply } from "./open.ts";
import { fitsTopic, qualifiersAgree } from "./scope.ts";
import { type Asking, readAsking, readStatement, type Statement } from "./statement.ts";
import { verdictOn } from "./yes-no.ts";

export interface Recollection extends RungResult {
  /** The wrong answer that the answering entry was written to correct. */
  corrects?: string;
  /** The entries that speak against a value which another source proposes. */
  objections(value: string): Evidence[];
}

interface Match extends Partial<Reply> {
  statement: Statement;
  rejected: string[];
  firm: boolean;
}

const DEADLINE_MS = 2000;
const MAX_NOTES = 3;
const UNSETTLED =
  /\b(?:used to|previously|formerly|maybe|perhaps|probably|might|tbd|undecided|not (?:sure|decided)|(?:have|has)n['’]t decided|considering|thinking (?:about|of)|evaluating|someday|eventually|(?:plan|planning|hope) to|depends|case by case|ask me|check with me)\b|раньше|возможно|может быть|не реш[её]н|не решил|спроси меня|спрашивай меня|以前|曾经|也许|可能|待定|先问我/iu;
const ELSEWHERE =
  /\b(?:other|another|different|previous|old|side|last) (?:project|repo(?:sitory)?|job|company|client|team)\b|\b(?:nothing to do with|unrelated to|not (?:for|in)) this\b|друго\p{L}+ (?:проект|репозитор)|(?:另一个|其他|别的)(?:项目|仓库)/iu;

/** Rung 3. An answer needs an entry that is about this very question, and no entry that says otherwise. */
export function recall(reading: Reading, entries: readonly MemoryEntry[], fact: boolean): Recollection {
  const asking = readAsking(reading, fact);
  const deadline = Date.now() + DEADLINE_MS;
  const statements: Statement[] = [];
  for (const entry of entries) {
    if (Date.now() > deadline) return tooLarge(entries.length);
    if (!ELSEWHERE.test(`${entry.topic} ${entry.text}`) || entry.remembered) statements.push(readStatement(entry));
  }
  const options = readOptions(reading.options.length > 0 ? reading.options : alternativesIn(reading));
  const relevant = statements.filter((statement) => fitsTopic(asking, statement));
  const matches = relevant.flatMap((statement) => match(asking, statement, options) ?? []);
  const objections = (value: string): Evidence[] => objectionsTo(value, asking, relevant, matches);
  const usable = matches.filter(
    (each) => each.firm && each.value !== undefined && maySettle(each.statement.entry, fact),
  );
  const winner =
    usable.findLast(({ statement }) => statement.entry.remembered) ??
    usable.find(({ statement }) => statement.entry.author === "operator") ??
    usable[0];
  if (!winner) return { candidates: [], notes: nearest(asking, statements), objections };
  const { remembered, corrects } = winner.statement.entry;
  const rivals = remembered ? [] : rivalsOf(winner, matches, relevant, asking);
  if (rivals.length === 0) return { answer: candidateOf(winner), candidates: [], notes: [], corrects, objections };
  return { candidates: [winner, ...rivals].map(candidateOf), notes: [], objections };
}

function match(asking: Asking, statement: Statement, options: Option[]): Match | undefined {
  const { reading } = asking;
  const { entry } = statement;
  const firmly = (value: string, gist: string[]): Match => ({ statement, value, gist, rejected: [], firm: true });
  if (entry.question !== undefined && sameText(entry.question, reading.text)) {
    const value =
      reading.options.length === 0 ? entry.text : reading.options.find((option) => sameText(option, entry.text));
    if (value !== undefined && (entry.remembered || reading.options.length > 0)) return firmly(value, [value]);
  }
  if (reading.form === "yes-no") {
    const verdict = verdictOn(asking, statement);
    if (verdict !== undefined) {
      const spoken =
        yesOrNo(entry.text) === verdict && statement.verdict === verdict
          ? entry.text
          : `${verdict ? "Yes" : "No"}: ${entry.text}`;
      const value =
        reading.options.length === 0
          ? yesOrNo(entry.text) === !verdict
            ? verdict
              ? "Yes"
              : "No"
            : spoken
          : optionSaying(reading.options, verdict);
      if (value !== undefined) return firmly(value, [reading.options.length === 0 ? String(verdict) : value]);
    }
    if (reading.options.every((option) => yesOrNo(option) !== undefined)) return undefined;
  }
  if (options.length === 0) {
    const reply = answerOpenly(asking, statement);
    return reply && firmly(reply.value, reply.gist);
  }
  const stance = stanceOn(asking, statement, options);
  if (!stance) return undefined;
  const { chosen, rejected, firm } = stance;
  const value = chosen !== undefined && reading.options.length === 0 ? entry.text : chosen;
  return { statement, value, gist: chosen === undefined ? undefined : [chosen], rejected, firm };
}

/** The two sides of "tabs or spaces?", for a question that came with no options. */
function alternativesIn({ form, asked }: Reading): string[] {
  return form === "either" ? asked.replace(/[?？]/g, "").split(/,? (?:or|vs\.?|или) |还是/i) : [];
}

function maySettle({ author, question, text, remembered }: MemoryEntry, fact: boolean): boolean {
  if (author === "host" && !fact) return false;
  return (
    !text.includes(MASK) &&
    !grantsGatedAction(`${question ?? ""} ${text}`) &&
    (remembered === true || !UNSETTLED.test(text))
  );
}

function rivalsOf(winner: Match, matches: Match[], statements: Statement[], asking: Asking): Match[] {
  const gist = winner.gist ?? [];
  const agrees = (other: string[]): boolean =>
    other.every((key) => gist.includes(key)) || gist.every((key) => other.includes(key));
  const counts = ({ entry }: Statement): boolean =>
    entry.author === "operator" || winner.statement.entry.author === "host";
  const opposed = matches.filter(
    (other) =>
      counts(other.statement) && (other.rejected.includes(gist[0] ?? "") || (other.gist && !agrees(other.gist))),
  );
  const twins = statements
    .filter(
      (statement) =>
        counts(statement) &&
        !matches.some((each) => each.statement === statement && (each.firm || opposed.includes(each))),
    )
    .filter((statement) => contradicts(statement, winner.statement, asking))
    .map((statement) => ({ statement, rejected: [], firm: false }));
  return [...opposed, ...twins];
}

/** An entry that could not answer may still be the winner's twin with another value, or its denial. */
function contradicts(other: Statement, winner: Statement, asking: Asking): boolean {
  const termsOf = ({ clauses, prompt }: Statement): ReturnType<typeof contentOf> => [
    ...(prompt?.focus ?? []),
    ...contentOf(clauses.filter(({ role }) => role !== "aside")),
  ];
  const [ours, theirs] = [termsOf(winner), termsOf(other)];
  const asked = [...new Set(ours.flatMap(({ key }) => (asking.keys.has(key) ? key : [])))];
  if (
    asked.length === 0 ||
    !asked.every((key) => other.keys.has(key)) ||
    !qualifiersAgree(asking, [...theirs, ...other.topic])
  )
    return false;
  const shared = theirs.filter(({ key }) => ours.some((term) => term.key === key));
  if (shared.some(({ key, negated }) => ours.every((term) => term.key !== key || term.negated !== negated)))
    return shared.length > Math.min(ours.length, theirs.length) / 2;
  const swapsValue =
    ours.some(({ key }) => !other.keys.has(key)) &&
    theirs.length - shared.length <= ours.length - shared.length + 1 &&
    shared.length < theirs.length;
  return swapsValue && shared.length >= 2 && shared.length >= theirs.length * 0.6 && asking.reading.options.length > 0;
}

function objectionsTo(value: string, asking: Asking, statements: Statement[], matches: Match[]): Evidence[] {
  const options = readOptions([value]);
  const keys = options.flatMap(({ marks }) => marks.map(({ key }) => key));
  const rejecting = statements.filter(
    (statement) => statement.keys.has(keys[0] ?? "") && stanceOn(asking, statement, options)?.rejected.length === 1,
  );
  const differing = matches.filter(({ firm, value: own, rejected, statement }) => {
    if (rejected.includes(value)) return true;
    if (!firm || own === undefined) return false;
    return asking.reading.options.length > 0 ? own !== value : !keys.every((key) => statement.keys.has(key));
  });
  const against = new Set([...rejecting, ...differing.map(({ statement }) => statement)]);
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

function tooLarge(count: number): Recollection {
  const note = { source: "memory", text: `skipped: ${count} entries could not be read in 2 s` };
  return { candidates: [], notes: [note], objections: () => [] };
}
