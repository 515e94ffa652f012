import { INDEX_NAMES, IndexFile } from "./index-file.ts";
import { LineFile } from "./line-file.ts";
import { taskFile, withTaskFiles } from "./paths.ts";

/** Datarim has no finished status: a closed task has no index line. Its files stay. */
export function closeTask(root: string, id: string): void {
  withTaskFiles(root, () => {
    const description = new LineFile(taskFile(root, id, "task-description"));
    const end = description.lines.findIndex((line, position) => position > 0 && line.trim() === "---");
    const status = description.lines.findIndex((line, position) => position < end && /^status\s*:/i.test(line));
    if (status >= 0) description.splice(status, 1, ["status: completed"]).save();
    for (const name of INDEX_NAMES) new IndexFile(root, name).drop(id);
  });
}
