import path from "node:path";
import { type RunRecord, readRun } from "../mode/live-run.ts";
import { openSession } from "../mode/session.ts";
import { EXIT } from "../support/errors.ts";
import { isAlive } from "../support/processes.ts";
import { sleep } from "../support/time.ts";
import { taskFolder } from "../workspace/layout.ts";
import { tryLock } from "../workspace/lock.ts";
import { concludeRun } from "./conclude.ts";
import { stopTree } from "./stop-tree.ts";

/** Does what a killed supervisor could not. Returns the report, or undefined when another command got there first. */
export async function recoverRun(root: string, run: RunRecord): Promise<string | undefined> {
  const lock = path.join(taskFolder(root, run.task), "recovery.lock");
  let release = tryLock(lock);
  for (; !release; release = tryLock(lock)) await sleep(50);
  try {
    if (readRun(root, run.task)?.id !== run.id || isAlive(run.supervisor)) return undefined;
    const orphans = await stopTree(run);
    const session = { ...openSession({ task: run.task }), task: run.task, project: run.project };
    await concludeRun(session, run, { exit: EXIT.failed, reason: "the supervisor crashed or was killed" }, true);
    const ended =
      orphans > 0 ? ` Ended ${orphans === 1 ? "1 process" : `${orphans} processes`} that it left behind.` : "";
    return `the last run of ${run.task} crashed: its supervisor is gone.${ended} \`dr handoff ${run.task}\` shows how to go on`;
  } finally {
    release();
  }
}
