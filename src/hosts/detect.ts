import { execa } from "execa";
import semver from "semver";
import { type Environment, findProgram, withoutShims } from "../support/environment.ts";
import { oneLine } from "../support/text.ts";
import { MINUTE } from "../support/time.ts";
import type { HostName } from "../workspace/config/vocabulary.ts";
import { claudeDriver } from "./claude/driver.ts";
import { codexDriver } from "./codex/driver.ts";
import type { Driver, Installation } from "./driver.ts";
import { geminiDriver } from "./gemini/driver.ts";

export const DRIVERS: Record<HostName, Driver> = { claude: claudeDriver, codex: codexDriver, gemini: geminiDriver };

export type Inspection =
  | { status: "ready"; program: string; version: string }
  | { status: "signed-out"; program: string; version: string; problem: string }
  | { status: "missing" | "broken" | "too-old"; problem: string };

/** Whether a host can serve a run, and if not, what to do about it. */
export async function inspectHost(host: HostName, env: Environment, cwd: string): Promise<Inspection> {
  const { title, npmPackage, isSignedIn, signInAdvice } = DRIVERS[host];
  const program = findProgram(host, env, cwd);
  if (!program)
    return { status: "missing", problem: `${title} is not installed; run \`npm install -g ${npmPackage}\`` };
  const installation = { program, env: withoutShims(env), cwd };
  const inspection = await inspectVersion(host, installation);
  if (inspection.status !== "ready" || (await isSignedIn(installation))) return inspection;
  return { ...inspection, status: "signed-out", problem: `${title} is signed out; ${signInAdvice}` };
}

export async function inspectVersion(host: HostName, { program, env, cwd }: Installation): Promise<Inspection> {
  const { title, npmPackage, oldestVersion } = DRIVERS[host];
  const options = { env, cwd, extendEnv: false, reject: false, stdin: "ignore", timeout: 2 * MINUTE } as const;
  const { stdout, stderr } = await execa(program, ["--version"], options);
  const version = semver.coerce(stdout.match(/\d+\.\d+\.\d+/)?.[0])?.version;
  const upgrade = `run \`npm install -g ${npmPackage}@latest\``;
  if (!version)
    return {
      status: "broken",
      problem: `${program} --version gave no version (${oneLine(stderr || stdout)}); ${upgrade}`,
    };
  if (semver.gte(version, oldestVersion)) return { status: "ready", program, version };
  const problem = `${title} ${version} is too old: its hooks are known to fail closed only from ${oldestVersion}; ${upgrade}`;
  return { status: "too-old", problem };
}
