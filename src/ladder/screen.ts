import type { Evidence } from "../journal/events/question.ts";
import type { Detail } from "../journal/events/request.ts";
import { oneLine } from "../support/text.ts";
import { RUNG_NAMES } from "../views/decisions.ts";
import type { Climb, Finding } from "./climb.ts";
import type { Candidate } from "./types.ts";

const MAX_CANDIDATES = 8;
const MAX_NOTES = 5;

/** The rows of the operator's screen: why the question came, and the homework. */
export function detailsFor(reason: string, { answer, findings }: Climb, fallback: string | undefined): Detail[] {
  return [
    { label: "Why you", text: reason },
    ...(answer ? [{ label: "Suggestion", text: `${describe(answer)} (rung ${answer.rung})` }] : []),
    ...(fallback === undefined ? [] : [{ label: "If unanswered", text: `${oneLine(fallback)} is assumed` }]),
    ...findings
      .filter((finding) => !finding.answer)
      .map((finding) => ({
        label: `Rung ${finding.rung} ${RUNG_NAMES[finding.rung]}`,
        text: linesOf(finding).join("\n") || "nothing found",
      })),
  ];
}

/** All that the rungs found, short enough for a journal record. */
export function evidenceFrom({ answer, findings }: Climb): Evidence[] {
  const all = findings.flatMap(({ candidates, notes }) => [
    ...candidates.slice(0, MAX_CANDIDATES).flatMap(({ evidence }) => evidence.slice(0, 2)),
    ...notes.slice(0, MAX_NOTES),
  ]);
  return [
    ...new Map([...(answer?.evidence ?? []), ...all].map((each) => [`${each.source} ${each.text}`, each])).values(),
  ];
}

export function candidatesFrom({ answer, findings }: Climb): string[] {
  const all = [
    ...(answer ? [answer] : []),
    ...findings.flatMap(({ candidates }) => candidates.slice(0, MAX_CANDIDATES)),
  ];
  return [...new Set(all.map(({ value }) => value))];
}

function linesOf({ candidates, notes }: Finding): string[] {
  const more = candidates.length - MAX_CANDIDATES;
  return [
    ...candidates.slice(0, MAX_CANDIDATES).map((candidate) => `candidate ${describe(candidate)}`),
    ...(more > 0 ? [`and ${more} more`] : []),
    ...notes.slice(0, MAX_NOTES).map(({ source, text }) => `${oneLine(source)}: ${oneLine(text)}`),
  ];
}

function describe({ value, evidence: [first] }: Candidate): string {
  const quoted = first && first.text !== value ? `: ${oneLine(first.text)}` : "";
  return `${oneLine(value)}${first ? `, from ${oneLine(first.source)}${quoted}` : ""}`;
}
