import type { RunEnd } from "../run/supervise.ts";
import { stopFor } from "../run/supervise.ts";
import { EXIT } from "../support/errors.ts";
import type { Stage } from "../workspace/stages.ts";
import { acceptStage, finishStage, isAccepted } from "./acceptance.ts";
import { inspectStage } from "./inspect.ts";
import type { Workbench } from "./workbench.ts";

/** A stage done by a given command. There is nobody to send work back to, so a shortfall fails it. */
export async function runCommandStage(
  bench: Workbench,
  stage: Stage,
  command: string[],
  execute: () => Promise<RunEnd>,
): Promise<RunEnd> {
  const { journal } = bench.session;
  const fail = (end: RunEnd): RunEnd => {
    journal.append({ type: "stage.failed", stage, problem: end.reason });
    return end;
  };
  if (isAccepted(bench, stage, command))
    bench.note(`${stage}: its result was accepted, so the command is not run again`);
  else {
    journal.append({ type: "stage.started", stage });
    const end = await execute();
    bench.signal?.throwIfAborted();
    const requested = journal.state().run?.stop;
    if (requested) return requested;
    if (end.exit !== EXIT.ok) return fail(end);
  }
  const result = await inspectStage(bench, stage);
  if (result && !("cause" in result)) return result;
  // A command may do a stage's work without writing it up; a report that it does write must pass.
  if (result?.cause === `${stage} artefact`) bench.note(result.problem);
  else if (result) {
    bench.note(result.feedback);
    return fail({ exit: EXIT.failed, reason: result.problem });
  }
  const { outcome = "approved" } = (await acceptStage(bench, stage, command)) ?? {};
  if (outcome !== "approved") return stopFor(outcome, `the result of the ${stage} stage`);
  await finishStage(bench, stage);
  return { exit: EXIT.ok, reason: `the ${stage} stage is done` };
}
