import { copyFileSync, existsSync, rmSync, statSync, utimesSync } from "node:fs";
import path from "node:path";
import { gitOutput } from "../support/git.ts";
import { findCheckout } from "./locate.ts";

export interface Snapshot {
  /** Null outside git and before the first commit. */
  head: string | null;
  /** The working tree, untracked files included and ignored ones not, as a git tree id. Null outside git. */
  tree: string | null;
}

export function takeSnapshot(project: string): Snapshot {
  const head = gitOutput(project, ["rev-parse", "--verify", "--quiet", "HEAD"]) ?? null;
  return { head, tree: workingTreeId(project) ?? null };
}

/** Works on a copy of the index, so the user's staging is untouched. `leftOut` are untracked files. */
export function workingTreeId(folder: string, leftOut: readonly string[] = []): string | undefined {
  const checkout = findCheckout(folder);
  if (!checkout) return undefined;
  const index = path.join(checkout.gitFolder, "index");
  const copy = `${index}.dr-auto-${process.pid}`;
  try {
    if (existsSync(index)) {
      // Git compares the index's own time with a file's to notice an edit made in the same instant.
      const { atime, mtime } = statSync(index);
      copyFileSync(index, copy);
      utimesSync(copy, atime, mtime);
    }
    const env = { ...process.env, GIT_INDEX_FILE: copy };
    // Unreadable files and embedded repositories with no commit make `add` fail, after it has added the rest.
    const paths = [".", ...leftOut.map((file) => `:(exclude,literal)${file}`)];
    gitOutput(checkout.top, ["-c", "core.safecrlf=false", "add", "--all", "--ignore-errors", "--", ...paths], { env });
    return existsSync(`${copy}.lock`) ? undefined : gitOutput(checkout.top, ["write-tree"], { env });
  } finally {
    for (const file of [copy, `${copy}.lock`]) rmSync(file, { force: true });
  }
}

/** Paths, relative to the top level, that differ between two trees or commits. */
export function changedBetween(project: string, before: string, after: string): string[] {
  return splitPaths(gitOutput(project, ["diff-tree", "-r", "-z", "--name-only", "--no-renames", before, after]));
}

/** Paths, relative to the top level, that are edited, staged or untracked. */
export function uncommittedFiles(project: string): string[] {
  const status = gitOutput(project, ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"]);
  return splitPaths(status).map((entry) => entry.slice(3));
}

/** Paths, relative to the top level, that git neither tracks nor ignores. */
export function untrackedFiles(project: string): string[] {
  return splitPaths(gitOutput(project, ["ls-files", "-z", "--others", "--exclude-standard"]));
}

function splitPaths(output: string | undefined): string[] {
  return (output ?? "").split("\0").filter(Boolean);
}
