import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { isMissing } from "../support/files.ts";
import { identify, isAlive } from "../support/processes.ts";
import type { RunRecord } from "./live-run.ts";

// A pending request may have nobody waiting for it, so waiters sign in: only then does the run's clock stop.

/** Returns the function that signs out. */
export function signInAsWaiting(run: RunRecord, request: string): () => void {
  const { pid, started } = identify(process.pid);
  const file = path.join(run.folder, "waiting", `${pid}_${started}_${request}`);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, "");
  return () => rmSync(file, { force: true });
}

export function awaitedRequests(run: RunRecord): string[] {
  try {
    return readdirSync(path.join(run.folder, "waiting")).flatMap((name) => {
      const [pid, started = "", request = ""] = name.split("_");
      return isAlive({ pid: Number(pid), started }) ? [request] : [];
    });
  } catch (error) {
    if (isMissing(error)) return [];
    throw error;
  }
}
