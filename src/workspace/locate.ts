import { existsSync, statSync } from "node:fs";
import path from "node:path";
import type { Environment } from "../support/environment.ts";
import { usageError } from "../support/errors.ts";
import { ancestors, readText, realPath } from "../support/files.ts";

export interface Place {
  /** The current worktree's top level, else the folder where the run started. */
  project: string;
  /** The folder that holds `datarim/`. */
  root: string;
}

export interface Checkout {
  top: string;
  /** This worktree's own git folder, which holds HEAD and the index. */
  gitFolder: string;
  /** The git folder that all worktrees share, which holds config, refs and hooks. */
  commonFolder: string;
}

/** Reads the file system and starts no git, because every hook call comes through here. */
export function locate(cwd: string, env: Environment): Place {
  const folder = realPath(cwd);
  const checkout = findCheckout(folder);
  const project = checkout?.top ?? folder;
  if (env.DATARIM_ROOT) {
    const root = realPath(path.resolve(folder, env.DATARIM_ROOT));
    if (!existsSync(root)) throw usageError(`DATARIM_ROOT names ${root}, which does not exist`);
    return { project, root };
  }
  const shared = checkout?.commonFolder;
  const main = shared && path.basename(shared) === ".git" ? path.dirname(shared) : project;
  if (checkout && existsSync(path.join(main, "datarim"))) return { project, root: main };
  return { project, root: [...ancestors(folder)].find(holdsIndexes) ?? main };
}

export function findCheckout(folder: string): Checkout | undefined {
  for (const top of ancestors(folder)) {
    const gitFolder = gitFolderOf(top);
    if (!gitFolder) continue;
    const common = readText(path.join(gitFolder, "commondir"))?.trim() ?? ".";
    return { top, gitFolder, commonFolder: realPath(path.resolve(gitFolder, common)) };
  }
  return undefined;
}

function gitFolderOf(top: string): string | undefined {
  const entry = path.join(top, ".git");
  if (!existsSync(entry)) return undefined;
  if (statSync(entry).isDirectory()) return existsSync(path.join(entry, "HEAD")) ? entry : undefined;
  const link = readText(entry)?.match(/^gitdir: (.+)$/m)?.[1];
  return link && path.resolve(top, link);
}

function holdsIndexes(folder: string): boolean {
  return ["tasks.md", "backlog.md"].some((index) => existsSync(path.join(folder, "datarim", index)));
}
