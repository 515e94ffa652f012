import { assess } from "../gate/assess.ts";
import { gateContext } from "../gate/context.ts";
import { ACCEPTANCE } from "../journal/state.ts";
import type { Session } from "../mode/session.ts";
import { runShell } from "../support/shell.ts";
import { oneLine } from "../support/text.ts";
import { MINUTE } from "../support/time.ts";

/** Runs a probe of the interaction contract, and says what is wrong if it fails. A probe only looks: a gated one fails unrun. */
async function probeProblem(session: Session, name: string, command: string): Promise<string | undefined> {
  const [finding] = assess({ kind: "shell", text: command }, gateContext(session, session.project)).findings;
  const { exit, output } = finding
    ? { exit: 1, output: `not run, because it is gated as ${finding.class}: ${finding.reason}` }
    : await runShell(command, { cwd: session.project, env: session.env, timeoutMs: MINUTE });
  if (exit !== 0 || name === ACCEPTANCE)
    session.journal.append({ type: "probe.ran", name, passed: exit === 0, output });
  return exit === 0 ? undefined : `the ${name} probe failed with status ${exit}${output && `: ${oneLine(output)}`}`;
}

export async function acceptanceProblem(session: Session): Promise<string | undefined> {
  const { probe } = session.config.interaction_contract.acceptance;
  return probe === undefined ? undefined : probeProblem(session, ACCEPTANCE, probe);
}

export async function pauseProblem(session: Session): Promise<string | undefined> {
  for (const { name, run } of session.config.interaction_contract.intervention.pause_when) {
    const problem = await probeProblem(session, name, run);
    if (problem) return problem;
  }
  return undefined;
}
