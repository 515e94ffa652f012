import path from "node:path";
import type { Environment } from "../support/environment.ts";
import { usageError } from "../support/errors.ts";
import type { Config } from "../workspace/config/schema.ts";
import { HOSTS, type HostName } from "../workspace/config/vocabulary.ts";
import { runCommandAgent } from "./command-agent.ts";
import type { AgentJob, AgentOutcome } from "./job.ts";

export type { AgentJob, AgentOutcome };

export type Agent =
  { name: string; host: undefined; command: string } | { name: string; host: HostName; program: string };

export async function chooseAgent(config: Config, _env: Environment, _cwd: string): Promise<Agent> {
  if (typeof config.agent === "string") throw usageError('set agent: { command: "…" } in datarim/auto.yaml');
  return { name: config.agent.command, host: undefined, command: config.agent.command };
}

/** Holds one stage's whole conversation. */
export async function runAgent(agent: Agent, job: AgentJob): Promise<AgentOutcome> {
  if (agent.host) throw usageError(`${agent.name} has no adapter`);
  return runCommandAgent(agent.command, job);
}

/** The host that a command line starts, if it starts one. */
export function hostOf(argv: readonly string[]): HostName | undefined {
  return HOSTS.find((host) => host === path.basename(argv[0] ?? ""));
}

export async function wireInteractive(
  _session: unknown,
  _argv: string[],
  _env: Environment,
): Promise<{ argv: string[]; env: Environment } | undefined> {
  return undefined;
}
