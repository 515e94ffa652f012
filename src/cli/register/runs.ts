import type { Command } from "commander";
import { usageError } from "../../support/errors.ts";
import { STAGES, type Stage } from "../../workspace/stages.ts";
import { define, repeatable, splitAtDashes } from "./define.ts";

const STAGE_SUMMARIES: Record<Stage, string> = {
  prd: "write the task's requirements",
  plan: "plan the work",
  design: "settle the design",
  do: "do the work, then run the checks",
  qa: "review the work against the task",
  compliance: "make the final audit",
};

export function registerRunCommands(program: Command): void {
  const auto = define(program, {
    signature: "auto [task] [command...]",
    summary: "turn auto mode on and take a task, given as an id or a brief, through the pipeline or a command",
    examples: [
      'dr-auto "add CSV export"',
      'dr-auto "nightly upgrade" -- ./upgrade.sh',
      'eval "$(dr-auto DEV-0007 --env)"',
    ],
    shared: ["wait"],
  });
  withNewTaskOptions(withRunOptions(auto))
    .usage("<task> [options] [-- <command…>]")
    .option("--env", "only write the marker, and print export lines for eval")
    .option("--archive", "archive the task when the run succeeds")
    .action(async () => {
      const [task, command] = splitAtDashes(auto, "brief");
      if (task === undefined) throw usageError('name a task or give a brief, as in dr-auto "add CSV export"');
      await (await import("../commands/auto.ts")).autoCommand(task, command, auto.opts());
    });

  const init = define(program, {
    signature: "init <brief>",
    summary: "create a task, or start a backlog item, and print its id",
    examples: ['dr-init "add CSV export" --complexity L3 --non-goal "Excel files"'],
    shared: ["json"],
  });
  withNewTaskOptions(init)
    .allowExcessArguments()
    .action(async (brief, options) => {
      if (init.args.length > 1) throw usageError("too many arguments: put the brief in quotes");
      (await import("../commands/init.ts")).initCommand(brief, options);
    });

  for (const stage of STAGES) {
    const command = define(program, {
      signature: `${stage} [task] [command...]`,
      summary: STAGE_SUMMARIES[stage],
      examples: [`dr-${stage} DEV-0007`, `dr-${stage} -- ./${stage}.sh`],
      shared: ["task", "wait"],
    });
    withRunOptions(command)
      .usage("[task] [options] [-- <command…>]")
      .action(async () => {
        const [task, argv] = splitAtDashes(command, "task");
        await (await import("../commands/stage.ts")).stageCommand(stage, task, argv, command.opts());
      });
  }

  define(program, {
    signature: "archive [task]",
    summary: "write the task's archive, print its path and close the task",
    examples: ["dr-archive DEV-0007"],
    shared: ["task", "json"],
  })
    .option("--force", "archive despite a pending request, failed checks or a damaged journal")
    .action(async (task, options) => (await import("../commands/archive.ts")).archiveCommand(task, options));
}

function withRunOptions(command: Command): Command {
  return command
    .option("--agent <host>", "claude, codex or gemini, in place of the configured agent")
    .addOption(repeatable("--budget <key=value>", "override a limit, such as turns=100 or wall_time=2h"));
}

function withNewTaskOptions(command: Command): Command {
  return command
    .option("--prefix <letters>", "the new id's prefix (default: DEV)")
    .option("--complexity <level>", "L1 to L4; it decides the stages (default: L1, which is do alone)")
    .option("--priority <level>", "P0 to P3 (default: P2)")
    .addOption(repeatable("--non-goal <text>", "something that the task must leave alone"));
}
