import type { FixRecord } from "../journal/events/fix.ts";
import { requireTask, type Session } from "../mode/session.ts";
import { confirm } from "../operator/confirm.ts";
import { EXIT, usageError } from "../support/errors.ts";
import { sha256 } from "../support/hash.ts";
import { oneLine } from "../support/text.ts";
import { addBacklogItem } from "../workspace/tasks/backlog.ts";
import { appendInlineLog } from "../workspace/tasks/inline-log.ts";
import { type Measurement, OpenFix, requireGit } from "./open-fix.ts";
import { applyRule, earlierFixes, listFiles, type Ruling } from "./rule.ts";
import { refuseIfCommitted, refuseIfWorkWentOn, savePatch, stillStaged, takeOut } from "./set-aside.ts";

export interface FixResult extends Omit<FixRecord, "what"> {
  /** In manual mode, the request to keep the fix. While it is pending the verdict is `gate` and the fix is in the tree. */
  request: string | null;
  warnings: string[];
  exit: number;
}

const MAX_DESCRIPTION_LENGTH = 500;
const NOT_SET_ASIDE = { backlog: null, patch: null, request: null, warnings: [] };

/** Judges what has changed since `beginFix`. Any verdict but `inline` saves it as a patch and takes it out. */
export async function judgeFix(anySession: Session, description: string): Promise<FixResult> {
  const session = requireTask(anySession);
  const what = describeFix(description);
  requireGit(session);
  const fix = OpenFix.find(session);
  if (!fix)
    throw usageError('no fix has begun; run `dr fix --begin` before you edit, or use dr fix "<what>" -- <command…>');
  const measurement = await fix.measure();
  if (measurement.changes.length === 0) return judgeNothing(fix, what);
  const ruling = await applyRule(fix, measurement.changes);
  if (ruling.verdict === "backlog") refuseIfWorkWentOn(fix, measurement, ruling.rationale);
  if (ruling.verdict !== "inline") return defer(fix, measurement, { what, ...ruling });
  return session.mode.active ? keep(fix, { what, ...ruling }) : offer(fix, measurement, { what, ...ruling });
}

export function describeFix(description: string): string {
  const what = oneLine(description, MAX_DESCRIPTION_LENGTH);
  if (!what) throw usageError('say what the fix does: dr fix "<what>"');
  return what;
}

/** Ends a fix that has nothing to judge. */
export function drop(fix: OpenFix, what: string, reason: string, patch: string | null = null): void {
  fix.session.journal.append({ type: "fix.dropped", what, reason, patch });
  fix.store.remove();
}

type Judged = Ruling & { what: string };

function judgeNothing(fix: OpenFix, what: string): FixResult {
  // A script that starts again makes its fixes again, and finds them made.
  const made = earlierFixes(fix.session).find((earlier) => earlier.verdict === "inline" && earlier.what === what);
  drop(fix, what, "nothing changed");
  if (!made)
    throw usageError(
      "nothing has changed since the fix began, so there is nothing to judge. Edits made before `dr fix --begin`, and files that git ignores, do not count",
    );
  const rationale = "nothing changed, because this task has made that fix already";
  return { verdict: "inline", reason: "ok", files: [], lines: 0, rationale, ...NOT_SET_ASIDE, exit: EXIT.ok };
}

function keep({ session, store }: OpenFix, { what, ...ruling }: Judged): FixResult {
  session.journal.append({ type: "fix.judged", what, ...ruling, backlog: null, patch: null });
  appendInlineLog(session.root, session.task, { at: new Date().toISOString(), what, ...ruling });
  store.remove();
  return { ...ruling, ...NOT_SET_ASIDE, exit: EXIT.ok };
}

async function defer(fix: OpenFix, measurement: Measurement, { what, ...ruling }: Judged): Promise<FixResult> {
  const { session, store } = fix;
  await refuseIfCommitted(fix, measurement, ruling.rationale);
  const patch = await savePatch(fix, measurement);
  const filed = earlierFixes(session).find((earlier) => earlier.patch === patch)?.backlog;
  const backlog = filed ?? addBacklogItem(session.root, { task: session.task, title: what, patch });
  await takeOut(fix, measurement, patch);
  session.journal.append(
    filed
      ? { type: "fix.dropped", what, reason: `it is filed already, as ${filed}`, patch: null }
      : { type: "fix.judged", what, ...ruling, backlog, patch },
  );
  store.remove();
  const staged = await stillStaged(fix, measurement);
  const warnings = staged.length > 0 ? [`the index still holds the fix to ${listFiles(staged)}; do not commit it`] : [];
  const exit = ruling.verdict === "gate" ? EXIT.needsOperator : EXIT.backlogged;
  return { ...ruling, backlog, patch, request: null, warnings, exit };
}

/** Manual mode keeps a fix only on the operator's word. */
async function offer(fix: OpenFix, measurement: Measurement, judged: Judged): Promise<FixResult> {
  const { what, ...ruling } = judged;
  const patch = await fix.store.patch(fix.start.tree, measurement.tree);
  fix.noteOffered(what, measurement);
  const { outcome, request } = await confirm(fix.session, {
    topic: "fix",
    summary: `Keep this fix: ${what}`,
    details: [
      { label: "Measured", text: ruling.rationale },
      { label: "Change", text: patch.toString() },
    ],
    subject: sha256(patch),
  });
  if (outcome === "approved") return { ...keep(fix, judged), request: request.id };
  if (outcome === "pending") {
    const rationale = `auto mode is off, so the operator must agree to keep it; ${ruling.rationale}`;
    return { ...ruling, verdict: "gate", rationale, ...NOT_SET_ASIDE, request: request.id, exit: EXIT.needsOperator };
  }
  const rationale = `the operator declined it${request.reason ? `: ${request.reason}` : ""}`;
  const deferred = await defer(fix, measurement, { ...judged, verdict: "backlog", rationale });
  return { ...deferred, request: request.id, exit: EXIT.denied };
}
