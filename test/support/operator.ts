import fs from "node:fs";
import path from "node:path";
import { processInfo } from "../../src/support/processes.ts";
import { sandbox, until, writeFiles } from "./sandbox.ts";

export const isRunning = (pid) => processInfo(Number(pid)) !== undefined;

/** Waits for a pending request other than those in `seen`. */
export const nextRequest = (box, ...seen) =>
  until(async () => (await box.dr("inbox", "--json")).json?.find(({ id }) => !seen.includes(id)));

/** A project whose main has been rewritten, so that only a forced push can publish it. */
export function divergedProject(files = {}) {
  const box = sandbox(files);
  box.write({ "shared.txt": "a colleague's work\n" });
  box.git("add", "shared.txt");
  box.git("commit", "-qm", "colleague's commit");
  const remote = box.addRemote();
  const before = remote.tip();
  box.git("reset", "-q", "--hard", "HEAD~");
  box.git("commit", "-qm", "rewritten", "--allow-empty");
  return { ...box, remote, isUntouched: () => remote.tip() === before };
}

/** Installs a tool that only records its arguments, and returns the function that lists its calls. */
export function fakeTool(box, name, { folder = box.bin, body = "" } = {}) {
  const log = path.join(box.base, `${name}.calls`);
  writeFiles(folder, { [name]: `#!/bin/sh\necho "$*" >> '${log}'\n${body}\n` });
  return () => (fs.existsSync(log) ? fs.readFileSync(log, "utf8").trimEnd().split("\n") : []);
}

/** Writes a script outside the project, where it is no part of what a command ships. */
export function script(box, body, name = "task.sh") {
  writeFiles(box.base, { [name]: `#!/bin/sh\n${body}\n` });
  return path.join(box.base, name);
}

export const hook = (box, command, env = {}) =>
  box.run(["dr", "hook", "claude"], { env, input: JSON.stringify(bashPayload(box.project, command)) });

let calls = 0;
export const bashPayload = (cwd, command) => ({
  session_id: "session",
  hook_event_name: "PreToolUse",
  tool_name: "Bash",
  tool_use_id: `call-${++calls}`,
  tool_input: { command },
  cwd,
});
