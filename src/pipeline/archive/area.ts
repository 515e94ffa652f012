import path from "node:path";
import { ancestors, readText } from "../../support/files.ts";

const AREAS: Record<string, string> = {
  INFRA: "infrastructure",
  WEB: "web",
  CONTENT: "content",
  RESEARCH: "research",
  AGENT: "agents",
  BENCH: "benchmarks",
  DEV: "development",
  DEVOPS: "devops",
  TUNE: "framework",
  ROB: "framework",
  MAINT: "maintenance",
  FIN: "finance",
  QA: "qa",
  SEC: "security",
  QCK: "quick",
};

const REGISTRY = /^#{2,3} +Task Prefix Registry\s*$([\s\S]*?)(?=^#{1,3} |(?![\s\S]))/im;
const FOLDER_NAME = /^[a-z][a-z\d-]*$/;

/** The folder under `documentation/archive/` where Datarim would look for the task. */
export function archiveArea(project: string, task: string): string {
  const prefix = task.replace(/-.*/, "");
  return AREAS[prefix] ?? registeredArea(project, prefix) ?? "general";
}

function registeredArea(project: string, prefix: string): string | undefined {
  for (const folder of ancestors(project)) {
    const table = readText(path.join(folder, "CLAUDE.md"))?.match(REGISTRY)?.[1] ?? "";
    const rows = table.split("\n").map((row) =>
      row
        .replace(/^\s*\||[`*]/g, "")
        .split("|")
        .map((cell) => cell.trim()),
    );
    const area = rows.find(([name]) => name?.toUpperCase() === prefix)?.[2];
    if (area && FOLDER_NAME.test(area)) return area;
  }
  return undefined;
}
