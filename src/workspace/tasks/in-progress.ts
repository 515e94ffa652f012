import { TASK_ID } from "./id.ts";
import { IndexFile } from "./index-file.ts";

export function tasksInProgress(root: string): string[] {
  const entries = new IndexFile(root, "tasks.md").entries();
  return [
    ...new Set(entries.filter(({ id, status }) => status === "in_progress" && TASK_ID.test(id)).map(({ id }) => id)),
  ];
}
