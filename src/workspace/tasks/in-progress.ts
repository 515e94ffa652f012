import { readText } from "../../support/files.ts";
import { datarimPath } from "../layout.ts";

export function tasksInProgress(root: string): string[] {
  const index = readText(datarimPath(root, "tasks.md")) ?? "";
  const lines = index.matchAll(/^\s*[-*+] +([a-z]{2,10}-\d{4}) +· +in_progress\b/gim);
  return [...new Set([...lines].map(([, id = ""]) => id.toUpperCase()))];
}
