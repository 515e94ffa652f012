import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { datarimPath, prepareWorkspace } from "../layout.ts";
import { withLock } from "../lock.ts";

export type TaskFileKind = "task-description" | "init-task" | "expectations" | "auto-inline-log";

export function taskFile(root: string, task: string, kind: TaskFileKind): string {
  return datarimPath(root, "tasks", `${task}-${kind}.md`);
}

export function archiveFolder(project: string): string {
  return path.join(project, "documentation", "archive");
}

export function namesIn(folder: string, options: { recursive?: boolean } = {}): string[] {
  return existsSync(folder) ? readdirSync(folder, { ...options, encoding: "utf8" }) : [];
}

/** One lock covers the indexes and all task files. It is not re-entrant. */
export function withTaskFiles<T>(root: string, work: () => T): T {
  prepareWorkspace(root);
  return withLock(datarimPath(root, ".auto", "tasks.lock"), work);
}
