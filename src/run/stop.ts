import { Journal } from "../journal/journal.ts";
import { type RunRecord, readRun } from "../mode/live-run.ts";
import { removeMarker } from "../mode/marker.ts";
import { WAKE_SIGNAL } from "../mode/run-health.ts";
import { voidUnusedApprovals } from "../operator/decide.ts";
import { EXIT } from "../support/errors.ts";
import { isAlive } from "../support/processes.ts";
import { signalProcess } from "../support/shell.ts";
import { SECOND, sleep } from "../support/time.ts";
import { recoverRun } from "./recover.ts";

const PATIENCE_MS = 30 * SECOND;

export interface Stopped {
  run: boolean;
  marker: boolean;
  voided: number;
}

/** Ends the task's run, removes its marker and voids its unused approvals. Pending requests stay. */
export async function stopTask(root: string, task: string): Promise<Stopped> {
  const journal = new Journal(root, task);
  const run = readRun(root, task);
  const live = run && isAlive(run.supervisor) ? run : undefined;
  const stopped = { run: live !== undefined, marker: false, voided: 0 };
  try {
    if (journal.size() > 0) {
      journal.update((state) => {
        const voided = voidUnusedApprovals(state, "the task was stopped");
        stopped.voided = voided.length;
        return live
          ? [...voided, { type: "run.stop_requested", run: live.id, exit: EXIT.stopped, reason: "stopped by dr stop" }]
          : voided;
      });
    }
  } finally {
    // Even where the journal cannot be written, the marker's loss stops the run.
    stopped.marker = removeMarker(root, task);
    if (live) await awaitEnd(root, live);
  }
  return stopped;
}

async function awaitEnd(root: string, run: RunRecord): Promise<void> {
  signalProcess(run.supervisor.pid, WAKE_SIGNAL);
  signalProcess(run.supervisor.pid, "SIGCONT");
  const deadline = Date.now() + PATIENCE_MS;
  while (isAlive(run.supervisor) && readRun(root, run.task)?.id === run.id) {
    if (Date.now() > deadline) signalProcess(run.supervisor.pid, "SIGKILL");
    await sleep(25);
  }
  if (readRun(root, run.task)?.id === run.id) await recoverRun(root, run);
}
