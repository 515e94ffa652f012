import path from "node:path";
import { DrError } from "../support/errors.ts";
import { readJson, writeAtomic } from "../support/files.ts";
import type { RunRecord } from "./live-run.ts";

/** What a run reads once, when it starts, so that its agent cannot write its own evidence. */
export type PinName = "config" | "memory" | "instructions";

export function writePin(run: RunRecord, name: PinName, value: unknown): void {
  writeAtomic(path.join(run.folder, `${name}.json`), JSON.stringify(value), 0o600);
}

export function readPin<T>(run: RunRecord, name: PinName): T {
  const value = readJson<T>(path.join(run.folder, `${name}.json`));
  if (value === undefined)
    throw new DrError(`the ${name} that run ${run.id} pinned is gone from ${run.folder}; start the run again`);
  return value;
}
