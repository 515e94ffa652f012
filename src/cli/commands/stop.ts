import { liveRuns } from "../../mode/live-run.ts";
import { markerFile, readMarker } from "../../mode/marker.ts";
import { stopTask } from "../../run/stop.ts";
import { usageError } from "../../support/errors.ts";
import { plural } from "../../support/text.ts";
import { locate } from "../../workspace/locate.ts";
import { parseTaskId, TASK_ID } from "../../workspace/tasks/id.ts";
import { tasksInProgress } from "../../workspace/tasks/in-progress.ts";
import type { CommonOptions } from "../open.ts";
import { inform, printJson, warn } from "../output.ts";

/** Reads no configuration: a broken file must not keep anyone from stopping a run. */
export async function stopCommand(named: string | undefined, options: CommonOptions): Promise<void> {
  const { root } = locate(process.cwd(), process.env);
  const given = named ?? options.task ?? (process.env.DATARIM_TASK_ID || undefined);
  const task = given === undefined ? onlyTaskToStop(root) : parseTaskId(given);
  const { run, marker, voided } = task ? await stopTask(root, task) : { run: false, marker: false, voided: 0 };
  if (options.json) printJson({ task: task ?? null, run, marker, voided });
  const done = [
    run && "ended its run",
    (marker || run) && "turned auto mode off",
    voided > 0 && `voided ${plural(voided, "unused approval")}`,
  ].filter(Boolean);
  inform(
    done.length > 0
      ? `${task}: ${done.join(", ")}`
      : `nothing to stop${task ? ` for ${task}` : ""}: no run, and auto mode is off`,
  );
  for (const other of liveRuns(root)) warn(`${other.task} is still running; \`dr stop ${other.task}\` ends it`);
}

function onlyTaskToStop(root: string): string | undefined {
  const marked = (task?: string): string[] => {
    const marker = readMarker(markerFile(root, task));
    return typeof marker !== "string" && TASK_ID.test(marker.task) ? [marker.task] : [];
  };
  const open = tasksInProgress(root);
  const running = liveRuns(root).map(({ task }) => task);
  const active = [...new Set([...running, ...marked(), ...open.flatMap(marked)])];
  if (active.length > 1)
    throw usageError(`several tasks are in auto mode (${active.join(", ")}); name the one to stop`);
  return active[0] ?? (open.length === 1 ? open[0] : undefined);
}
