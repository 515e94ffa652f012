import { readdirSync } from "node:fs";
import path from "node:path";
import { isGuardFile } from "../gate/rules/files/index.ts";
import type { TaskSession } from "../mode/session.ts";
import { isWithin } from "../support/files.ts";
import { datarimPath } from "../workspace/layout.ts";
import { namesIn, taskFile } from "../workspace/tasks/paths.ts";

/** The guard's files in the project, relative to it, whether git ignores them or not. Some may not exist. */
export function guardFiles(session: TaskSession): string[] {
  const { root, project, task } = session;
  const state = [datarimPath(root, "auto.yaml"), taskFile(root, task, "auto-inline-log")];
  const settings = readdirSync(project, { withFileTypes: true }).flatMap((entry) => {
    const isHostFolder = entry.isDirectory() && entry.name.startsWith(".") && entry.name !== ".git";
    const names = isHostFolder ? namesIn(path.join(project, entry.name)) : [""];
    return names.map((name) => path.join(project, entry.name, name));
  });
  const found = [...state, ...settings.filter((file) => isGuardFile(file, session))];
  return [...insideProject(project, found), ...markerFiles(session)];
}

export function markerFiles({ root, project, task }: TaskSession): string[] {
  return insideProject(project, [datarimPath(root, ".auto-mode-active"), datarimPath(root, ".auto", `${task}.mode`)]);
}

/** Journals, indexes and task files move on while a fix is made, and are no part of it even where git tracks them. */
export function isTaskState({ root, project }: TaskSession, file: string): boolean {
  return isWithin(datarimPath(root), path.join(project, file));
}

function insideProject(project: string, files: string[]): string[] {
  return files.filter((file) => isWithin(project, file)).map((file) => path.relative(project, file));
}
