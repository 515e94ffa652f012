import { checkMode } from "../../mode/activation.ts";
import { openSession, operatorName } from "../../mode/session.ts";
import { createTask } from "../../workspace/tasks/create.ts";
import { type CommonOptions, warnIfManual } from "../open.ts";
import { print, printJson } from "../output.ts";

export interface InitOptions extends CommonOptions {
  prefix?: string;
  complexity?: string;
  priority?: string;
  nonGoal?: string[];
}

export function initCommand(brief: string, options: InitOptions): void {
  const session = openSession();
  warnIfManual(checkMode(session.root, undefined, session.env));
  const { prefix, complexity, priority, nonGoal: nonGoals } = options;
  const operator = operatorName(session, "operator");
  const task = createTask(session.root, { brief, prefix, complexity, priority, nonGoals, operator });
  if (options.json) printJson(task);
  else print(task.id);
}
