import { existsSync, mkdirSync, rmSync, statSync } from "node:fs";
import { block, SECOND, timestamp } from "../../support/time.ts";
import { datarimPath } from "../layout.ts";
import type { Stage } from "../stages.ts";
import { ensureTask } from "./create.ts";
import { LineFile } from "./line-file.ts";
import { verbatim } from "./markdown.ts";
import { taskFile, withTaskFiles } from "./paths.ts";

export interface Exchange {
  /** Outside any stage, the work counts as `do`. */
  stage?: Stage | null;
  question: string;
  answer: string;
  decidedBy: "operator" | "agent";
  rationale?: string;
}

const DATARIM_LOCK_PATIENCE_MS = 5 * SECOND;
/** Long enough by itself for Datarim, which wants 50 characters of rationale from an agent. */
const AGENT_NOTE = "Decided without the operator; the task's journal (dr log) holds the full record.";

export function appendQa(root: string, task: string, exchange: Exchange): void {
  const file = taskFile(root, task, "init-task");
  if (!existsSync(file)) ensureTask(root, task);
  withTaskFiles(root, () =>
    withDatarimLock(datarimPath(root, "tasks", `.${task}.qa-lock`), () => {
      const log = new LineFile(file);
      const heading = `Q&A by /dr-${exchange.stage ?? "do"}`;
      const round = log.lines.filter((line) => line.startsWith("### ") && line.includes(heading)).length + 1;
      log.appendBlock(`### ${timestamp()} — ${heading} (round ${round})\n\n${bodyOf(exchange)}`).save();
    }),
  );
}

function bodyOf({ question, answer, decidedBy, rationale = "" }: Exchange): string {
  const reasons = [verbatim(rationale), decidedBy === "agent" ? AGENT_NOTE : ""].filter(Boolean);
  return [
    "**Question (verbatim, asked by agent):**",
    verbatim(question),
    `**Answer (verbatim, by ${decidedBy}):**`,
    verbatim(answer),
    `**Decided by:** ${decidedBy}`,
    ...(reasons.length > 0 ? ["**Decision rationale:**", ...reasons] : []),
    "**Summary (how it changes initial conditions):**",
    "The work goes on with this answer.",
    "**Conflict with existing wish:** none",
  ].join("\n\n");
}

/** Datarim's appender holds this folder for an instant. It names no holder, so one that stays is taken as abandoned. */
function withDatarimLock(lock: string, work: () => void): void {
  const since = Math.min(statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now(), Date.now());
  while (mkdirSync(lock, { recursive: true }) === undefined && Date.now() - since < DATARIM_LOCK_PATIENCE_MS) {
    block(50);
  }
  try {
    work();
  } finally {
    rmSync(lock, { recursive: true, force: true });
  }
}
