import type { ActionClass } from "../../workspace/config/vocabulary.ts";
import type { Snapshot } from "../../workspace/snapshot.ts";
import type { Stage } from "../../workspace/stages.ts";

export type RunForm = "pipeline" | "command" | "stage";

/** The project as the task found it. */
export interface Baseline extends Snapshot {
  /** Files with the operator's own uncommitted work. */
  dirty: string[];
}

/** `cost_usd` stays absent until a host reports a cost. */
export interface Spending {
  turns?: number;
  tool_calls?: number;
  wall_ms?: number;
  cost_usd?: number;
}

export interface Limits {
  turns: number;
  tool_calls: number;
  wall_ms: number;
  cost_usd: number;
}

/** How a run was started. */
export interface RunTerms {
  form: RunForm;
  command: string[] | null;
  folder: string;
  limits: Limits;
  /** What the command line set beside the limits, for the command that resumes it. */
  flags: string[];
}

export interface CheckResult {
  command: string;
  exit: number;
  /** The end of the output, for a failure. */
  output: string;
}

export interface ToolCall {
  tool: string;
  action: ActionClass;
  summary: string;
  /** Digest of the tool and its input. */
  digest: string;
  /** The call waits on purpose, as polling does. */
  pauses?: boolean;
  /** The working tree at the time, taken only when calls start to repeat. */
  tree?: string;
}

/** What the operator has agreed to run under, as `key: value` lines. */
export interface Policy {
  settings: string[];
  checks: string[];
}

export type RunEvent =
  | { type: "task.began"; baseline: Baseline }
  | { type: "task.archived"; archive: string; forced: string[] }
  | { type: "policy.accepted"; policy: Policy }
  | ({ type: "run.started"; run: string } & RunTerms)
  | { type: "run.stop_requested"; run: string; exit: number; reason: string }
  | { type: "run.ended"; run: string; exit: number; reason: string; crashed: boolean; snapshot: Snapshot }
  | { type: "stage.started"; stage: Stage }
  | { type: "stage.failed"; stage: Stage; problem: string }
  /** A checkpoint. */
  | { type: "stage.finished"; stage: Stage; snapshot: Snapshot }
  /** A recovery: the work goes back to `stage`, and that stage and the later ones are to be done again. */
  | { type: "stage.sent_back"; stage: Stage; cause: string; feedback: string }
  | { type: "checks.ran"; passed: boolean; results: CheckResult[] }
  | { type: "probe.ran"; name: string; passed: boolean; output: string }
  | { type: "provider.limited"; until: string; message: string }
  | { type: "evidence.disowned"; digests: string[] }
  | { type: "edits.saved"; files: string[]; patch: string }
  | ({ type: "tool.called" } & ToolCall)
  | ({ type: "budget.spent"; source: string } & Spending)
  | { type: "budget.warned"; limit: string }
  | { type: "journal.recovered"; droppedBytes: number }
  | { type: "journal.damaged"; problem: string };
