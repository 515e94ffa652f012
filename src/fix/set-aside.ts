import path from "node:path";
import { DrError, errorMessage, usageError } from "../support/errors.ts";
import { writeAtomic } from "../support/files.ts";
import { sha256 } from "../support/hash.ts";
import { taskFolder } from "../workspace/layout.ts";
import type { Measurement, OpenFix } from "./open-fix.ts";
import { listFiles } from "./rule.ts";
import { entriesOf, gitIn } from "./tree/git.ts";

/** Returns the patch's path, relative to the workspace root. The same change always has the same path. */
export async function savePatch({ session, store, start }: OpenFix, { tree }: Measurement): Promise<string> {
  const patch = await store.patch(start.tree, tree);
  const file = path.join(taskFolder(session.root, session.task), "patches", `fix-${sha256(patch).slice(0, 12)}.patch`);
  writeAtomic(file, patch, 0o600);
  return path.relative(session.root, file);
}

/** Puts the working tree back as it was when the fix began. Call only once the fix is saved as `patch`. */
export async function takeOut(fix: OpenFix, { tree }: Measurement, patch: string): Promise<void> {
  try {
    await fix.store.restore(tree, fix.start);
  } catch (error) {
    throw new DrError(`the fix is saved as ${patch}, but could not be taken out of the tree: ${errorMessage(error)}`);
  }
}

/** Taking a change out of the working tree would leave it in the history, and could undo a merge or a checkout. */
export async function refuseIfCommitted(fix: OpenFix, measurement: Measurement, problem: string): Promise<void> {
  const files = await fix.committed(measurement);
  if (files.length === 0) return;
  const undo = fix.start.head ? `git reset --soft ${fix.start.head.slice(0, 12)}` : "git update-ref -d HEAD";
  throw usageError(
    `the fix cannot stay (${problem}), but a commit or checkout since it began changed ${listFiles(files)}, so nothing was taken out. ` +
      `If you committed the fix, undo that with \`${undo}\` and run dr fix again; otherwise it counts as the task's own work`,
  );
}

/** A fix that was left open while the task went on has the task's own work in it, which must not leave the tree. */
export function refuseIfWorkWentOn({ session, start }: OpenFix, { tree }: Measurement, problem: string): void {
  let since: string | undefined;
  for (const record of session.journal.records()) {
    if (record.type === "fix.begun") since = undefined;
    if (record.type === "stage.finished") since = `the ${record.stage} stage has finished since the fix began`;
  }
  if (start.offered && start.offered.tree !== tree)
    since = `the tree has changed since "${start.offered.what}" was put to the operator`;
  if (!since) return;
  throw usageError(
    `the fix cannot stay (${problem}), but ${since}, so it may hold other work and nothing was taken out. ` +
      "These changes count as the task's own work; run `dr fix --begin` before the next fix",
  );
}

/** The files whose rejected contents are still staged, since the index is never ours to change. */
export async function stillStaged({ session }: OpenFix, { changes }: Measurement): Promise<string[]> {
  const index = new Set(
    entriesOf(await gitIn(session.project, session.env)(["ls-files", "--stage", "-z"])).map(withoutMode),
  );
  return changes
    .filter(({ file, before, after }) => after !== before && index.has(`${after} 0\t${file}`))
    .map(({ file }) => file);
}

function withoutMode(entry: string): string {
  return entry.slice(entry.indexOf(" ") + 1);
}
