import { existsSync } from "node:fs";
import path from "node:path";
import { readText } from "../../support/files.ts";
import { COMPLEXITIES, type Complexity } from "../stages.ts";
import { IndexFile } from "./index-file.ts";
import { fieldOf, fromVerbatim, type Page, parsePage, sectionOf } from "./markdown.ts";
import { archiveFolder, namesIn, type TaskFileKind, taskFile } from "./paths.ts";

export const PRIORITIES = ["P0", "P1", "P2", "P3"] as const;
export type Priority = (typeof PRIORITIES)[number];

export const DEFAULT_COMPLEXITY: Complexity = "L1";
export const DEFAULT_PRIORITY: Priority = "P2";
export const NO_BRIEF = "No brief was recorded for this task.";
const CLOSED = /^(completed|archived|done)$/i;

export interface Task {
  id: string;
  title: string;
  brief: string;
  complexity: Complexity;
  priority: Priority;
  nonGoals: string[];
}

export type Standing = "open" | "backlog" | "archived" | "unknown";

/** From the task's files, else its line in `tasks.md`. A backlog item is not a task until `ensureTask` takes it up. */
export function readTask(root: string, id: string): Task | undefined {
  const description = readTaskPage(root, id, "task-description");
  const init = readTaskPage(root, id, "init-task");
  const entry = new IndexFile(root, "tasks.md").find(id);
  if (!description && !init && !entry) return undefined;
  const field = (name: "title" | "complexity" | "priority"): string | undefined =>
    (description && fieldOf(description, name)) ?? entry?.[name];
  const brief =
    sectionOf(init?.body ?? "", "Operator brief", "Append-log") ?? sectionOf(description?.body ?? "", "Overview");
  const outOfScope = sectionOf(description?.body ?? "", "Out of Scope") ?? "";
  return {
    id,
    title: field("title") || id,
    brief: brief ? fromVerbatim(brief) : entry?.title || NO_BRIEF,
    ...levelsOf({ complexity: field("complexity"), priority: field("priority") }),
    nonGoals: [...outOfScope.matchAll(/^\s*(?:[-*+]|\d+[.)])\s+(.+)$/gm)].map(([, text = ""]) => text.trim()),
  };
}

export function taskStanding(root: string, project: string, id: string): Standing {
  const entry = new IndexFile(root, "tasks.md").find(id);
  if (entry && !CLOSED.test(entry.status)) return "open";
  const description = readTaskPage(root, id, "task-description");
  // The description outlives the task, and tells of an archive that is in another worktree or on another branch.
  const isClosed = CLOSED.test(entry?.status ?? (description && fieldOf(description, "status")) ?? "");
  if (isClosed || findArchive(project, id) || findArchive(root, id)) return "archived";
  if (new IndexFile(root, "backlog.md").find(id)) return "backlog";
  return description ? "open" : "unknown";
}

export function findArchive(project: string, id: string): string | undefined {
  return ["", ...namesIn(archiveFolder(project))]
    .map((area) => path.join(archiveFolder(project), area, `archive-${id}.md`))
    .find((file) => existsSync(file));
}

export function readTaskPage(root: string, id: string, kind: TaskFileKind): Page | undefined {
  const text = readText(taskFile(root, id, kind));
  return text === undefined ? undefined : parsePage(text);
}

/** The backlog's P4 is P3 in a task. */
export function levelsOf(written: { complexity?: string; priority?: string }): Pick<Task, "complexity" | "priority"> {
  const complexity = `L${written.complexity?.match(/\d/)?.[0]}`;
  const priority = written.priority?.toUpperCase().replace("P4", "P3");
  return {
    complexity: COMPLEXITIES.find((level) => level === complexity) ?? DEFAULT_COMPLEXITY,
    priority: PRIORITIES.find((level) => level === priority) ?? DEFAULT_PRIORITY,
  };
}
