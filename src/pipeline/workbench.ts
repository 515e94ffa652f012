import type { TaskSession } from "../mode/session.ts";
import type { ActiveRun } from "../run/active-run.ts";
import type { Stage } from "../workspace/stages.ts";
import type { Task } from "../workspace/tasks/read.ts";

/** What a stage needs, whether its process is the supervisor or a command inside a run. */
export interface Workbench {
  session: TaskSession;
  task: Task;
  shimmed: ReadonlySet<string>;
  signal?: AbortSignal;
  note(text: string): void;
}

/** Why a stage's work is not good enough yet. */
export interface Shortfall {
  /** Send-backs are counted by cause. */
  cause: string;
  problem: string;
  /** For whoever does the work again. */
  feedback: string;
  returnsTo: Stage;
}

export function workbenchOf({ session, shimmed, signal, progress }: ActiveRun, task: Task): Workbench {
  return { session, task, shimmed, signal, note: (text) => progress.note(text) };
}
