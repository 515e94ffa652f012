import { requireTask } from "../../mode/session.ts";
import { archiveTask } from "../../pipeline/archive/index.ts";
import { type CommonOptions, openWithWarning } from "../open.ts";
import { print, printJson, warn } from "../output.ts";

export async function archiveCommand(
  task: string | undefined,
  options: CommonOptions & { force?: boolean },
): Promise<void> {
  const session = requireTask(openWithWarning({ task: task ?? options.task }));
  const archive = await archiveTask(session, { force: options.force, onCaution: warn });
  if (options.json) printJson({ task: session.task, archive });
  else print(archive);
}
