import { type Clause, contentOf, readClauses, type Term } from "../language/clauses.ts";
import { bareOption, sameText, yesOrNo } from "../language/reading.ts";
import { samePrompt } from "./open.ts";
import { conditionsOn, isIncidental, qualifiersAgree, swapsModifier, unmatchedPhrases } from "./scope.ts";
import { type Asking, keysOf, type Statement } from "./statement.ts";

export interface Option {
  text: string;
  /** The words that tell it from the other options. */
  marks: Term[];
  terms: Term[];
}

export interface Stance {
  /** The option that the entry asks for. */
  chosen?: string;
  rejected: string[];
  /** False when the entry is only near the question: enough to cast doubt, not to answer. */
  firm: boolean;
}

/** An option that brings in nothing new, and so is what remains when the other is ruled out. */
const DOES_NOTHING =
  /^(?:keep|leave|stay|skip|no\b|not\b|don['’]t|do not|without|by hand|manual|hand-|write .* (?:by hand|myself)|inline|остав|не |без |вручную|保持|保留|不)/i;

export function readOptions(options: readonly string[]): Option[] {
  const all = options.map((text) => {
    const clauses = readClauses(
      bareOption(text)
        .replace(/^(?:yes|no|да|нет)\s*[,:.—–-]\s*/i, "")
        .replace(/^on$/i, "enabled"),
    );
    return {
      text,
      terms: clauses.filter(({ role }, position) => role !== "aside" || position === 0).flatMap(({ terms }) => terms),
    };
  });
  return all.map((option) => {
    const shared = (term: Term): boolean =>
      all.every(({ terms }) => terms.some(({ key, negated }) => key === term.key && negated === term.negated));
    const own = option.terms.filter((term) => all.length === 1 || !shared(term));
    const content = own.filter(({ kind }) => kind === "content");
    return { ...option, marks: content.length > 0 ? content : own };
  });
}

/** Which of the options the entry asks for or rules out. */
export function stanceOn(asking: Asking, statement: Statement, options: Option[]): Stance | undefined {
  const offered = keysOf(options.flatMap(({ terms }) => terms.filter(({ kind }) => kind === "content")));
  const known = new Set([...asking.keys, ...offered]);
  const { prompt, entry } = statement;
  const verbatim = options.find(({ text }) => sameText(text, entry.text));
  if (prompt && verbatim && yesOrNo(entry.text) === undefined)
    return samePrompt(asking, statement, prompt, offered)
      ? { chosen: verbatim.text, rejected: [], firm: true }
      : undefined;
  const clauses = rulingClauses(statement);
  const speaking = clauses.filter((clause) => options.some((option) => Math.abs(agreement(option, [clause])) >= 0.5));
  const [first] = speaking;
  if (!first) return undefined;
  const scores = (among: Clause[]): number[] => options.map((option) => agreement(option, among));
  const opening = speaking.filter(({ sentence }) => sentence === first.sentence);
  const stance = decide(options, scores(opening), scores(speaking));
  const own = [...conditionsOn(first, statement), ...contentOf([first]), ...statement.topic, ...(prompt?.focus ?? [])];
  const foreign = own.filter(
    (term) => term.qualifier === "environment" || asking.terms.some(({ qualifier }) => qualifier === term.qualifier),
  );
  if (!qualifiersAgree(asking, foreign, offered)) return undefined;
  const marks = new Set(options.flatMap((option) => option.marks.map(({ key }) => key)));
  const anchors = [
    ...new Set(
      [...asking.terms, ...options.flatMap(({ terms }) => terms)]
        .filter(({ kind }) => kind === "content")
        .map(({ key }) => key),
    ),
  ].filter((key) => statement.keys.has(key) && !marks.has(key));
  if (swapsModifier(asking, own, statement, known)) return undefined;
  const bothWays =
    stance.chosen !== undefined &&
    scores(speaking).some((score) => score <= -0.5) &&
    scores(speaking).some((score) => score >= 0.5);
  const firm =
    prompt && statement.verdict === undefined
      ? samePrompt(asking, statement, prompt, offered)
      : applies(asking, statement, first, known, anchors.length, bothWays) &&
        !hasException(statement, speaking, opening, options, asking);
  return firm || anchors.length > 0 ? { ...stance, firm } : undefined;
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

/** From 1, when the clauses say all that the option does, to -1, when they say the opposite. */
function agreement({ marks }: Option, clauses: readonly Clause[]): number {
  const terms = clauses.flatMap((clause) => clause.terms);
  const votes = marks.map((mark) => {
    const same = terms.filter(({ key }) => key === mark.key);
    if (same.length === 0) return 0;
    return same.some(({ negated }) => negated === mark.negated)
      ? same.every(({ negated }) => negated === mark.negated)
        ? 1
        : 0
      : -1;
  });
  // "Node 20" and "Node 22", or "2 spaces" and "4 spaces": a number that is not there is not half there.
  if (marks.some((mark, position) => /^\d/.test(mark.key) && votes[position] === 0)) return 0;
  return marks.length === 0 ? 0 : votes.reduce<number>((sum, vote) => sum + vote, 0) / marks.length;
}

function decide(options: Option[], opening: number[], overall: number[]): Omit<Stance, "firm"> {
  const rejected = options.filter(
    (_, position) => (opening[position] ?? 0) <= -0.5 || (overall[position] ?? 0) <= -0.5,
  );
  const leader = (scores: number[]): Option | undefined => {
    const [best = 0, second = 0] = scores.toSorted((first, next) => next - first);
    const clear = best >= 0.5 && (second <= 0 || (best === 1 && second <= 0.5));
    return clear ? options[scores.indexOf(best)] : undefined;
  };
  const remaining = options.filter((option) => !rejected.includes(option));
  const [left] = remaining;
  const byElimination =
    left &&
    remaining.length === 1 &&
    rejected.length > 0 &&
    (DOES_NOTHING.test(left.text) || (overall[options.indexOf(left)] ?? 0) > 0)
      ? left
      : undefined;
  const chosen = Math.max(...opening) >= 0.5 ? leader(opening) : (leader(overall) ?? byElimination);
  return {
    chosen: chosen && !rejected.includes(chosen) ? chosen.text : undefined,
    rejected: rejected.map(({ text }) => text),
  };
}

/** Whether a clause that names an option is about the matter in hand. */
function applies(
  asking: Asking,
  statement: Statement,
  clause: Clause,
  known: ReadonlySet<string>,
  anchors: number,
  bothWays: boolean,
): boolean {
  const terms = contentOf([clause]);
  if (unmatchedPhrases(conditionsOn(clause, statement), known).length > 0 && anchors < 2) return false;
  const unmatched = unmatchedPhrases(terms, known);
  // An unasked subject, or "for the mobile app", confines the rule to something else.
  if (
    unmatched.some(
      ([head]) =>
        head && (["for", "in", "on"].includes(head.lead) || (head === clause.terms[0] && !head.negated && anchors < 2)),
    )
  )
    return false;
  const foreign = terms.filter((term) => !known.has(term.key) && !isIncidental(term) && !term.qualifier).length;
  const unanswered = asking.reading.focus.filter((term) => !statement.keys.has(term.key) && !isIncidental(term)).length;
  if (bothWays) return foreign <= terms.length / 2 + anchors;
  if (foreign === 0) return anchors > 0 || terms.length > 1 || unanswered <= 2;
  return (
    anchors > 0 && (foreign <= anchors || unanswered === 0) && foreign <= terms.length / 2 + (unanswered === 0 ? 1 : 0)
  );
}

/** "Tabs, except in YAML" and "Use tabs. For YAML use spaces" do not settle a question about YAML. */
function hasException(
  statement: Statement,
  speaking: Clause[],
  opening: Clause[],
  options: Option[],
  asking: Asking,
): boolean {
  const marks = new Set(options.flatMap((option) => option.marks.map(({ key }) => key)));
  const said = new Set(contentOf(opening).map(({ key }) => key));
  const later = speaking.filter(
    (clause) =>
      !opening.includes(clause) &&
      options.some(
        (option) =>
          agreement(option, [clause]) === 1 &&
          agreement(option, opening) < 0.5 &&
          options.some((other) => agreement(other, opening) >= 0.5),
      ),
  );
  const exceptions = statement.clauses.filter(({ role }) => role === "exception");
  const circumstances = [
    ...contentOf([...exceptions, ...later]),
    ...later.flatMap((clause) => conditionsOn(clause, statement)),
  ];
  return circumstances.some(({ key }) => asking.keys.has(key) && !marks.has(key) && !said.has(key));
}
