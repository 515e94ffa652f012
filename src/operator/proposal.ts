import type { Action, Assessment, Finding } from "../gate/types.ts";
import type { Detail } from "../journal/events/request.ts";
import type { Session } from "../mode/session.ts";
import { redact } from "../support/redact.ts";
import { formatDuration } from "../support/time.ts";
import type { Proposal } from "./confirm.ts";
import { approvalLifetime } from "./decide.ts";
import { HARMS } from "./harms.ts";
import { actionText, readIntent } from "./intent.ts";
import type { PushFacts } from "./push-facts.ts";

const LONGEST_SHOWN = 4000;

export interface Occasion {
  cwd: string;
  stopsRun: boolean;
  /** Why the request is raised, where the findings alone do not say. */
  note?: string;
}

/** The approval screen's rows, and the intent that they describe. */
export function proposeAction(session: Session, action: Action, assessment: Assessment, occasion: Occasion): Proposal {
  const { subject, bindings, pushes } = readIntent(session, action, occasion.cwd, assessment);
  const text = actionText(action);
  const { probe } = session.config.interaction_contract.acceptance;
  const stops = session.run && occasion.stopsRun ? ", the run stops" : "";
  const details: Detail[] = [
    { label: "Folder", text: occasion.cwd },
    ...(action.kind === "argv" && action.stdin ? [{ label: "Input", text: clip(action.stdin) }] : []),
    ...(occasion.note ? [{ label: "Why now", text: occasion.note }] : []),
    ...assessment.findings.flatMap((finding) => findingDetails(finding, text, occasion.cwd, pushes.get(finding))),
    { label: "Verified by", text: probe ? `Its exit status, then: ${probe}` : "Its exit status, which is journalled." },
    { label: "On timeout", text: `Nothing runs${stops}, and this request stays in the inbox.` },
    {
      label: "If approved",
      text: `It runs once, within ${formatDuration(approvalLifetime(session))}, if nothing above changes.`,
    },
  ];
  return { topic: "action", summary: clip(text), details, subject, bindings };
}

function findingDetails(finding: Finding, text: string, cwd: string, push: PushFacts | undefined): Detail[] {
  const harm = HARMS[finding.class];
  const guessed = finding.guessed ? " (guessed: this tool has no rules of its own)" : "";
  const states = push?.details ?? [
    { label: "Now", text: "Not read: nothing is run to find out." },
    { label: "After", text: harm.after },
  ];
  return [
    ...(finding.command === text ? [] : [{ label: "Command", text: clip(finding.command) }]),
    ...(finding.via.length > 0 ? [{ label: "Reached through", text: finding.via.join(" → ") }] : []),
    ...(finding.cwd === cwd ? [] : [{ label: "Runs in", text: finding.cwd }]),
    { label: "Why gated", text: `${finding.class}: ${finding.reason}${guessed}` },
    { label: "Target", text: clip(finding.target) },
    ...states,
    { label: "Worst effect", text: harm.worst },
    { label: "Undo", text: harm.undo },
  ];
}

/** Masks first, so that a cut cannot leave half a secret unrecognised. */
function clip(text: string): string {
  const masked = redact(text);
  const hidden = masked.length - LONGEST_SHOWN;
  return hidden > 0 ? `${masked.slice(0, LONGEST_SHOWN)}\n… and ${hidden} more characters, not shown` : masked;
}
