import path from "node:path";
import { oneLine } from "../../support/text.ts";
import { timestamp } from "../../support/time.ts";
import { frontMatter, verbatim, yamlText } from "./markdown.ts";
import type { Task } from "./read.ts";

export interface Origin {
  operator: string;
  fromBacklog: boolean;
}

/** Datarim allows a description 250 lines; the whole brief is in the init-task. */
const OVERVIEW_LINES = 100;

export function descriptionPage(root: string, task: Task): string {
  const front = frontMatter({
    id: task.id,
    title: yamlText(task.title),
    status: "in_progress",
    priority: task.priority,
    complexity: task.complexity,
    type: "task",
    project: yamlText(oneLine(path.basename(root))),
    started: today(),
    parent: "null",
    related: "[]",
    prd: "null",
    plan: "null",
  });
  return page(front, {
    Overview: verbatim(task.brief.split("\n").slice(0, OVERVIEW_LINES).join("\n")),
    "Acceptance Criteria": "- [ ] AC-1: The brief is carried out, and the project's checks pass.",
    Constraints: "None stated.",
    "Out of Scope": task.nonGoals.map((nonGoal) => `- ${nonGoal}`).join("\n") || "None stated.",
    Related: `- tasks/${task.id}-init-task.md`,
  });
}

export function initTaskPage(task: Task, origin: Origin): string {
  const front = frontMatter({
    ...captured(task, "init-task", 1),
    operator: yamlText(oneLine(origin.operator)),
    status: "canonical",
    ...(origin.fromBacklog
      ? { source: "backlog", source_backlog_ref: `backlog.md#${task.id}` }
      : { source: "/dr-init" }),
  });
  return page(front, { "Operator brief (verbatim)": verbatim(task.brief), "Append-log (operator amendments)": "" });
}

/** Datarim's checks match the Russian headings literally. */
export function expectationsPage(task: Task): string {
  const wish = [
    `- **1. ${task.title}**`,
    "  - wish_id: brief",
    "  - evidence_type: empirical",
    "  - #### История статусов",
    `    - ${timestamp()} · /dr-init · pending → pending · reason: created`,
    "  - #### Текущий статус",
    "    - pending",
  ];
  return page(frontMatter({ ...captured(task, "expectations", 2), status: "canonical" }), {
    Ожидания: wish.join("\n"),
  });
}

export function today(): string {
  return timestamp().slice(0, "YYYY-MM-DD".length);
}

function captured(task: Task, artifact: string, version: number): Record<string, string> {
  return { task_id: task.id, artifact, schema_version: String(version), captured_at: today(), captured_by: "/dr-init" };
}

function page(front: string, sections: Record<string, string>): string {
  const blocks = Object.entries(sections).flatMap(([heading, text]) => [`## ${heading}`, text]);
  return `${[front, ...blocks].filter(Boolean).join("\n\n")}\n`;
}
