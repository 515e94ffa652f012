import type { FixRecord } from "../../journal/events/fix.ts";
import type { Baseline } from "../../journal/events/run.ts";
import { plural } from "../../support/text.ts";
import { commitsAdded, type FileChange, filesChanged } from "../../views/changes.ts";
import { bullets, code, firstOf, inline, section } from "../../views/markdown.ts";
import { takeSnapshot } from "../../workspace/snapshot.ts";

const FILES_SHOWN = 100;
const COMMITS_SHOWN = 30;

/** Measured from the project as the task found it to the project as it is now. */
export function workSection(project: string, baseline: Baseline | null, fixes: FixRecord[]): string {
  return section("What changed", ...describeWork(project, baseline, fixes));
}

function describeWork(project: string, baseline: Baseline | null, fixes: FixRecord[]): string[] {
  const now = takeSnapshot(project);
  if (!now.tree && !now.head) return ["Not measured: the project is not a git repository."];
  if (!baseline?.tree) return ["Not measured: the journal has no record of the project as the task found it."];
  const changes = filesChanged(project, baseline, now);
  if (!changes) return ["Not measured: git cannot compare the project with the snapshot taken when the task began."];
  const inlineFiles = new Set(fixes.filter(({ verdict }) => verdict === "inline").flatMap(({ files }) => files));
  const items = changes.map(
    (change) => `${code(change.file)} (${size([change])})${inlineFiles.has(change.file) ? ", with an inline fix" : ""}`,
  );
  const commits = commitsAdded(project, baseline, now).map((commit) => inline(commit, 120));
  const dirty = baseline.dirty.map((file) => code(file));
  const ownWork = inlineFiles.size > 0 ? " Apart from the inline fixes below, this is the task's own work." : "";
  return [
    changes.length > 0 ? `${plural(changes.length, "file")} changed (${size(changes)}).${ownWork}` : "No file changed.",
    bullets(firstOf(items, FILES_SHOWN)),
    ...(commits.length > 0 ? ["Commits:", bullets(firstOf(commits, COMMITS_SHOWN))] : []),
    dirty.length > 0 ? `Edits made before the task began are not counted: ${firstOf(dirty, 10).join(", ")}.` : "",
  ];
}

function size(changes: FileChange[]): string {
  if (changes.every(({ added }) => added === null)) return "binary";
  const total = (side: "added" | "removed"): number => changes.reduce((sum, change) => sum + (change[side] ?? 0), 0);
  return `+${total("added")} -${total("removed")}`;
}
