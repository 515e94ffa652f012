import { type Changes, install, type Target, uninstall } from "../../hosts/install/install.ts";
import { openSession, refuseInsideRun } from "../../mode/session.ts";
import { findProgram } from "../../support/environment.ts";
import type { HostName } from "../../workspace/config/vocabulary.ts";
import type { CommonOptions } from "../open.ts";
import { inform, print, printJson, warn } from "../output.ts";

export function installCommand(host: HostName, options: CommonOptions): void {
  const target = targetOf(host, "dr install");
  report(host, install(target), "nothing to do: the hooks and skills are installed", options);
  if (!findProgram("dr", target.env, target.project))
    warn("`dr` is not on PATH, and until it is the hooks deny every tool call");
  inform(`dr: ${host} runs a project's hooks only once you trust them in it. \`dr doctor\` tests them.`);
}

export function uninstallCommand(host: HostName, options: CommonOptions): void {
  report(host, uninstall(targetOf(host, "dr uninstall")), "nothing to do: nothing is installed", options);
}

function targetOf(host: HostName, command: string): Target {
  const session = openSession();
  refuseInsideRun(session, command);
  return { host, project: session.project, env: session.env };
}

function report(host: HostName, changes: Changes, unchanged: string, { json }: CommonOptions): void {
  for (const file of changes.kept) warn(`${file} is your own, or was edited, and is left as it is`);
  if (json) printJson({ host, ...changes });
  else print(changes.changed.join("\n") || unchanged);
}
