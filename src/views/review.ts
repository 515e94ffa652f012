import type { Journal } from "../journal/journal.ts";
import { usageError } from "../support/errors.ts";
import { oneLine } from "../support/text.ts";
import { columns } from "./columns.ts";
import {
  type DecisionView,
  describeAnswer,
  describeDecider,
  evidenceOf,
  questionKey,
  readDecisions,
  withoutRepeats,
} from "./decisions.ts";
import { journalName } from "./journals.ts";
import type { Proposal } from "./proposals.ts";

/** Ids are short, so two tasks may share one. */
export function findDecision(journals: Journal[], id: string): DecisionView {
  const wanted = `D-${id.trim().toLowerCase().replace(/^d-/, "")}`;
  const found = journals.flatMap(
    (journal) => readDecisions(journal).findLast((decision) => decision.id === wanted) ?? [],
  );
  const [decision] = found;
  const [only] = journals;
  const place = only && journals.length === 1 ? ` in ${journalName(only)}` : "";
  if (!decision) throw usageError(`there is no decision ${oneLine(id)}${place}; \`dr review\` lists them`);
  if (found.length > 1)
    throw usageError(`${wanted} is in ${found.map(({ task }) => task).join(" and ")}; name the task with --task`);
  return decision;
}

/** Answers and assumptions that no person has given or judged. */
export function awaitingReview(decisions: DecisionView[]): DecisionView[] {
  const keyOf = (question: string, answer: string | null): string => `${questionKey(question)}\n${answer}`;
  const corrections = new Set(
    decisions.flatMap(({ question, review }) => (review?.correction ? keyOf(question, review.correction) : [])),
  );
  const isOperatorsOwn = ({ question, answer, rung }: DecisionView): boolean =>
    rung === 5 || (rung === 3 && corrections.has(keyOf(question, answer)));
  return withoutRepeats(decisions).filter(
    (decision) => decision.answer !== null && !decision.review && !isOperatorsOwn(decision),
  );
}

export function decisionText(decision: DecisionView): string {
  const { id, task, question, options, triage, review } = decision;
  const verdict = review?.right ? "right" : `wrong: ${oneLine(review?.correction ?? "", 1000)}`;
  return columns([
    ["Decision", `${id}${task ? ` in ${task}` : ""}`],
    ["Question", oneLine(question, 1000)],
    ["Options", ...options.map((option) => oneLine(option))],
    ["Answer", `${oneLine(describeAnswer(decision), 1000)} (${oneLine(describeDecider(decision))})`],
    ["Why", oneLine(triage.reason, 500)],
    ["Evidence", ...evidenceOf(decision).map(({ source, text }) => oneLine(`${source}: ${text}`))],
    ["Review", ...(review ? [`${verdict} (${oneLine(review.by)})`] : [])],
  ]);
}

export function proposalText({ summary, because, change }: Proposal): string {
  return columns([
    ["Proposal", summary],
    ["Because", because],
    ["To apply", ...change.split("\n")],
  ]);
}
