import { existsSync } from "node:fs";
import path from "node:path";
import { type Environment, homeFolder } from "../support/environment.ts";
import { MARKER_LIFETIME_MS, markerFile, readMarker, timeProblem } from "./marker.ts";
import { isTracked } from "./tracked.ts";

export interface Mode {
  active: boolean;
  /** Why the mode is on or off. */
  reason: string;
  /** `DATARIM_AUTO_MODE=1` is set, so an inactive mode deserves a warning. */
  requested: boolean;
  expires: string | null;
}

/** With no task, the marker is checked for everything but its id. */
export function checkMode(root: string, task: string | undefined, env: Environment): Mode {
  const requested = env.DATARIM_AUTO_MODE === "1";
  const off = (reason: string): Mode => ({ active: false, reason, requested, expires: null });
  if (!requested) return off(env.DATARIM_AUTO_MODE ? "DATARIM_AUTO_MODE is not 1" : "DATARIM_AUTO_MODE is not set");
  const marker = readMarker(markerFile(root, task));
  if (typeof marker === "string") return off(marker);
  if (task && marker.task !== task) return off(`marker is for another task: ${marker.task} does not match ${task}`);
  const problem = timeProblem(marker) ?? (isTracked(marker.file) ? "marker is tracked by git" : undefined);
  if (problem) return off(problem);
  const expires = new Date(marker.activatedAt + MARKER_LIFETIME_MS).toISOString();
  return { active: true, reason: "marker is valid", requested, expires };
}

/** Datarim's kill switch, when it exists. */
export function haltFile(env: Environment): string | undefined {
  const file = env.DATARIM_CLI_HALT_PATH || path.join(homeFolder(env), ".config", "datarim-cli", "HALT");
  return existsSync(file) ? file : undefined;
}
