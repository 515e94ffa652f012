import { execa } from "execa";
import type { CheckResult } from "../journal/events/run.ts";
import type { Stop } from "../mode/run-health.ts";
import type { TaskSession } from "../mode/session.ts";
import { authorise, finishCall } from "../operator/authorise.ts";
import { checkLines, findChecks } from "../run/check-commands.ts";
import { acceptPolicy } from "../run/policy.ts";
import { stopFor } from "../run/supervise.ts";
import { randomHex } from "../support/hash.ts";
import { redact } from "../support/redact.ts";
import { exitStatus } from "../support/shell.ts";
import type { Shortfall, Workbench } from "./workbench.ts";

const KEPT_CHARACTERS = 6000;

/** Runs the task's checks ourselves, whatever the agent said of them. */
export async function runChecks(bench: Workbench): Promise<Shortfall | Stop | undefined> {
  const { session, note } = bench;
  const checks = findChecks(session.config, session.project);
  const accepted = await acceptPolicy(session, "checks", checkLines(checks));
  if (accepted !== "approved") return stopFor(accepted, "the changed check command");
  if (checks.length === 0) {
    note("this project has no checks, so nothing has tested the work; list some under `checks` in datarim/auto.yaml");
    return undefined;
  }
  const results: CheckResult[] = [];
  for (const { command } of checks) {
    const call = randomHex(12);
    const { outcome } = await authorise(
      session,
      { kind: "shell", text: command },
      { call, cwd: session.project, shimmed: bench.shimmed },
    );
    if (outcome === "denied" || outcome === "pending") return stopFor(outcome, `the check \`${command}\``);
    const result = await runCheck(session, command);
    bench.signal?.throwIfAborted();
    await finishCall(session, call, result.exit);
    note(`check ${result.exit === 0 ? "passed" : `failed with status ${result.exit}`}: ${command}`);
    results.push(result);
  }
  const failed = results.filter(({ exit }) => exit !== 0);
  session.journal.append({ type: "checks.ran", passed: failed.length === 0, results });
  if (failed.length === 0) return undefined;
  const feedback = failed
    .map(({ command, exit, output }) => `\`${command}\` exited with status ${exit}:\n${output}`)
    .join("\n\n");
  return { cause: "checks", problem: "the checks failed", feedback, returnsTo: "do" };
}

async function runCheck({ project, env }: TaskSession, command: string): Promise<CheckResult> {
  const options = {
    cwd: project,
    env,
    extendEnv: false,
    stdin: "ignore",
    all: true,
    buffer: false,
    reject: false,
  } as const;
  const check = execa("sh", ["-c", command], options);
  let output = "";
  check.all.setEncoding("utf8").on("data", (text: string) => {
    output = (output + text).slice(-2 * KEPT_CHARACTERS);
  });
  // A server that the check left running would hold its output open for ever.
  check.once("exit", () =>
    setTimeout(() => [check.stdout, check.stderr].map((stream) => stream.destroy()), 1000).unref(),
  );
  const { exitCode, signal } = await check;
  const exit = exitStatus(check.exitCode ?? exitCode, signal as NodeJS.Signals | undefined);
  return { command, exit, output: exit === 0 ? "" : redact(output).slice(-KEPT_CHARACTERS).trim() };
}
