import type { ChildProcess } from "node:child_process";
import { DrError, errorCode } from "../support/errors.ts";
import { processInfo } from "../support/processes.ts";
import { exitStatus } from "../support/shell.ts";

export interface ChildEnd {
  exit: number;
  signal: NodeJS.Signals | null;
}

const ENDING_SIGNALS = ["SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP", "SIGUSR1"] as const;

export function hasTerminal(): boolean {
  return processInfo(process.pid)?.terminal !== undefined;
}

/** Rejects, with the status that a shell would give, when the program cannot start. */
export function waitForChild(child: ChildProcess): Promise<ChildEnd> {
  return new Promise((resolve, reject) => {
    child.once("exit", (code, signal) => resolve({ exit: exitStatus(code, signal), signal }));
    child.once("error", (error) => {
      const isAbsent = errorCode(error) === "ENOENT";
      reject(
        new DrError(
          `${child.spawnfile}: ${isAbsent ? "command not found" : "cannot be executed"}`,
          isAbsent ? 127 : 126,
        ),
      );
    });
  });
}

/** Takes over the signals that would end this process. Returns the function that gives them back. */
export function onEndingSignal(handle: (signal: NodeJS.Signals) => void): () => void {
  for (const signal of ENDING_SIGNALS) process.on(signal, handle);
  return () => {
    for (const signal of ENDING_SIGNALS) process.off(signal, handle);
  };
}

/** A terminal sends these to the whole foreground group, so a child there has had them already. */
export function reachedChildToo(signal: NodeJS.Signals): boolean {
  return (signal === "SIGINT" || signal === "SIGQUIT") && processInfo(process.pid)?.foreground === true;
}

/** A calling shell leaves its loop at Ctrl-C only if its child died of the signal; status 130 is not enough. */
export function endLike({ exit, signal }: ChildEnd): void {
  process.exitCode = exit;
  if (signal === "SIGINT" && hasTerminal()) process.kill(process.pid, signal);
}
