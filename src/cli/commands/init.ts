import { checkMode } from "../../mode/activation.ts";
import { openSession, operatorName, type Session } from "../../mode/session.ts";
import { usageError } from "../../support/errors.ts";
import { createTask, ensureTask } from "../../workspace/tasks/create.ts";
import { parseTaskId, resemblesTaskId } from "../../workspace/tasks/id.ts";
import { type Task, taskStanding } from "../../workspace/tasks/read.ts";
import { type CommonOptions, warnIfManual } from "../open.ts";
import { print, printJson } from "../output.ts";

export interface InitOptions extends CommonOptions {
  prefix?: string;
  complexity?: string;
  priority?: string;
  nonGoal: string[];
}

export function initCommand(brief: string, options: InitOptions): void {
  const session = openSession();
  // The current task may have a marker of its own. Any other valid marker will do: the new id is no mismatch.
  warnIfManual(session.mode.active ? session.mode : checkMode(session.root, undefined, session.env));
  const task = resemblesTaskId(brief) ? takeUp(session, parseTaskId(brief), options) : create(session, brief, options);
  if (options.json) printJson(task);
  else print(task.id);
}

function create(session: Session, brief: string, { prefix, complexity, priority, nonGoal }: InitOptions): Task {
  const operator = session.config.interaction_contract.human_roles.requester ?? operatorName(session, "operator");
  return createTask(session.root, { brief, prefix, complexity, priority, nonGoals: nonGoal, operator });
}

/** As in Datarim, an id in place of the brief starts that backlog item. */
function takeUp({ root, project }: Session, id: string, { prefix, complexity, priority, nonGoal }: InitOptions): Task {
  const standing = taskStanding(root, project, id);
  if (standing === "unknown")
    throw usageError(`${id} is not in the backlog; give a brief, as in dr-init "add CSV export", and the id is chosen`);
  if (standing !== "backlog")
    throw usageError(`${id} already exists${standing === "archived" ? " and is archived" : ""}`);
  if ([prefix, complexity, priority, ...nonGoal].some((value) => value !== undefined))
    throw usageError(`${id} is in the backlog; --prefix, --complexity, --priority and --non-goal describe a new task`);
  return ensureTask(root, id);
}
