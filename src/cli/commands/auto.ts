import { chooseAgent } from "../../hosts/agent.ts";
import { openSession, refuseInsideRun, requireTask, type Session, type TaskSession } from "../../mode/session.ts";
import { acceptanceProblem } from "../../operator/probe.ts";
import { confirmStep, drivePipeline, pauseFor } from "../../pipeline/drive.ts";
import { workbenchOf } from "../../pipeline/workbench.ts";
import { assertStartable, recordBeginning, turnModeOn } from "../../run/begin.ts";
import { type RunResult, supervise } from "../../run/supervise.ts";
import { assertRunnable, runWrapped, workerOf } from "../../run/wrapped.ts";
import { EXIT, usageError } from "../../support/errors.ts";
import { shellQuote } from "../../support/text.ts";
import { changesSincePause } from "../../views/pause.ts";
import { ROUTES } from "../../workspace/stages.ts";
import { createTask, ensureTask } from "../../workspace/tasks/create.ts";
import { parseTaskId, resemblesTaskId } from "../../workspace/tasks/id.ts";
import { type Task, taskStanding } from "../../workspace/tasks/read.ts";
import { inform, print } from "../output.ts";
import { configFor, type RunOptions } from "../run-options.ts";
import { reportRun } from "../run-report.ts";

export interface AutoOptions extends RunOptions {
  env?: boolean;
  archive?: boolean;
  prefix?: string;
  complexity?: string;
  priority?: string;
  nonGoal: string[];
}

export async function autoCommand(words: string, command: string[], options: AutoOptions): Promise<void> {
  const id = resemblesTaskId(words) ? parseTaskId(words) : undefined;
  // The shell may still export an earlier task, which has no bearing on this one.
  const env = { ...process.env, DATARIM_TASK_ID: undefined };
  const place = openSession({ env, task: id, wait: options.wait });
  refuseInsideRun(place, "dr-auto");
  if (options.env && (command.length > 0 || options.archive || options.agent || options.budget.length > 0)) {
    throw usageError(
      "--env starts no run, so it takes no command, --archive, --agent or --budget; give those to a stage command",
    );
  }
  const config = configFor(place.config, options);
  assertStartable(place, id);
  if (command.length > 0) assertRunnable(command, env, place.cwd);
  const drives = !options.env && command.length === 0;
  if (drives && id && taskStanding(place.root, place.project, id) === "unknown") {
    throw usageError(`there is no task ${id} here; give a brief in its place to start one`);
  }
  const agent = drives ? await chooseAgent(config, env, place.project) : undefined;
  const task = takeUpTask(place, id, words, options);
  const session = requireTask(openSession({ env, task: task.id, wait: options.wait }));
  if (options.env) return exportMode(session, options.wait);

  const news = changesSincePause(session);
  const plan = agent
    ? ({
        form: "pipeline",
        command: null,
        worker: "agent",
        host: agent.host ? { name: agent.host, interactive: false } : null,
        config,
      } as const)
    : ({ form: "command", command, ...workerOf(command), config } as const);
  const result = await supervise(session, plan, async (run) => {
    const bench = workbenchOf(run, task);
    const route = agent
      ? ` with ${agent.name}; complexity ${task.complexity}, stages: ${ROUTES[task.complexity].join(", ")}`
      : "";
    bench.note(`${task.id} is in auto mode${route}`);
    const end = agent ? await drivePipeline(run, agent, bench, news) : await runWrapped(run, command);
    if (end.exit !== EXIT.ok || run.session.journal.state().run?.stop) return end;
    const unaccepted = agent ? undefined : pauseFor(await acceptanceProblem(run.session));
    return unaccepted ?? (options.archive ? await confirmStep(bench, "archive") : undefined) ?? end;
  });
  await finish(session, result, options);
}

function takeUpTask(
  { root, project, config, env }: Session,
  id: string | undefined,
  brief: string,
  options: AutoOptions,
): Task {
  const { prefix, complexity, priority, nonGoal: nonGoals } = options;
  const describes = [prefix, complexity, priority, ...nonGoals].some((value) => value !== undefined);
  if (id && !describes) return ensureTask(root, id);
  if (id && taskStanding(root, project, id) !== "unknown") {
    throw usageError(`${id} already exists; --prefix, --complexity, --priority and --non-goal describe a new task`);
  }
  const operator = config.interaction_contract.human_roles.requester ?? env.USER;
  return createTask(root, { brief, id, prefix, complexity, priority, nonGoals, operator });
}

function exportMode(session: TaskSession, wait: string | undefined): void {
  recordBeginning(session);
  turnModeOn(session);
  const variables = {
    DATARIM_AUTO_MODE: "1",
    DATARIM_TASK_ID: session.task,
    ...(wait === undefined ? {} : { DATARIM_WAIT: wait }),
  };
  for (const [name, value] of Object.entries(variables)) print(`export ${name}=${shellQuote(value)}`);
  inform(`dr-auto: ${session.task} is in auto mode for 24 hours, or until \`dr stop\` or \`dr-archive\``);
}

async function finish(session: TaskSession, result: RunResult, { archive }: AutoOptions): Promise<void> {
  reportRun(session, result, archive ? undefined : `dr-archive ${session.task}`);
  if (!archive || result.exit !== EXIT.ok || session.journal.state().archive) return;
  const { archiveTask } = await import("../../pipeline/archive/index.ts");
  print(await archiveTask(session, { force: false }));
}
