import { chmodSync, cpSync, existsSync, lstatSync, mkdirSync, rmSync, type Stats } from "node:fs";
import path from "node:path";
import type { Environment } from "../../support/environment.ts";
import { ancestors, writeAtomic } from "../../support/files.ts";
import { entriesOf, type Git, gitIn } from "./git.ts";

export interface TreeSnapshot {
  tree: string;
  takenAt: number;
  /** The permission bits of each file for which they are not the usual ones. Git keeps only "executable". */
  permissions: Record<string, number>;
}

export interface FileChange {
  file: string;
  kind: "text" | "binary" | "symlink";
  /** Added plus deleted. */
  lines: number;
  /** The id of its contents on each side, or null where it does not exist. */
  before: string | null;
  after: string | null;
}

const SYMLINK_MODE = "120000";
/** Overrides the project's attributes, so that a snapshot holds each file's own bytes. */
const NO_CONVERSION = "* -text -filter -ident !eol !working-tree-encoding !diff\n";
const COMPARE_TREES = ["diff-tree", "-r", "--no-renames"];

/**
 * Snapshots of a working tree, in a repository of their own: the project's index, stash and settings play no part.
 * It borrows the project's objects, so it stores only the files that the project has not.
 */
export class SnapshotStore {
  private readonly repository: string;
  private readonly startIndex: string;
  private readonly git: Git;

  constructor(
    private readonly folder: string,
    private readonly project: string,
    private readonly env: Environment,
  ) {
    this.repository = path.join(folder, "git");
    this.startIndex = path.join(this.repository, "index");
    this.git = this.gitWith(this.startIndex);
  }

  /** Empties the store, and records these files as the start. */
  async start(files: Set<string>): Promise<TreeSnapshot> {
    const takenAt = Date.now();
    await this.create();
    const found = this.lookUp(files);
    const unusual = [...found].filter(([, stats]) => stats.isFile() && bitsOf(stats) !== usualBits(stats));
    const permissions = Object.fromEntries(unusual.map(([file, stats]) => [file, bitsOf(stats)]));
    return { tree: await writeTree(this.git, [...found.keys()], []), takenAt, permissions };
  }

  /** The start, with these files as they are now. Returns a tree id. */
  async snapshot(files: Set<string>): Promise<string> {
    const index = `${this.startIndex}-${process.pid}`;
    // Git compares the index's own time with a file's to notice an edit made in the same instant.
    if (existsSync(this.startIndex)) cpSync(this.startIndex, index, { preserveTimestamps: true });
    const found = this.lookUp(files);
    const gone = [...files].filter((file) => !found.has(file));
    try {
      return await writeTree(this.gitWith(index), [...found.keys()], gone);
    } finally {
      rmSync(index, { force: true });
    }
  }

  async filesIn(tree: string): Promise<string[]> {
    return entriesOf(await this.git(["ls-tree", "-r", "-z", "--name-only", tree]));
  }

  /** Takes trees or commits, the project's included. */
  async changedFiles(before: string, after: string): Promise<string[]> {
    return entriesOf(await this.git([...COMPARE_TREES, "-z", "--name-only", before, after]));
  }

  async changes(before: string, after: string): Promise<FileChange[]> {
    if (before === after) return [];
    // Two entries for each file, its modes and ids and then its path, and after all of those one count for each.
    const entries = entriesOf(await this.git([...COMPARE_TREES, "-z", "--raw", "--numstat", before, after]));
    const total = entries.length / 3;
    return entries.slice(2 * total).map((counts, position) => {
      const [summary = "", file = ""] = entries.slice(2 * position, 2 * position + 2);
      const [oldMode, newMode, oldId, newId] = summary.slice(1).split(" ");
      const [added, deleted] = counts.split("\t");
      const isBinary = added === "-";
      return {
        file,
        kind: [oldMode, newMode].includes(SYMLINK_MODE) ? "symlink" : isBinary ? "binary" : "text",
        lines: isBinary ? 0 : Number(added) + Number(deleted),
        before: presentId(oldId),
        after: presentId(newId),
      };
    });
  }

  async contents(id: string | null): Promise<Buffer> {
    return id === null ? Buffer.alloc(0) : this.git(["cat-file", "blob", id]);
  }

  patch(before: string, after: string): Promise<Buffer> {
    return this.git([...COMPARE_TREES, "--patch", "--binary", before, after]);
  }

  /** Takes the working tree from `current` back to the start. It changes nothing if the two no longer fit. */
  async restore(current: string, start: TreeSnapshot): Promise<void> {
    const [undo, changes] = await Promise.all([this.patch(current, start.tree), this.changes(start.tree, current)]);
    // Git removes each folder that it leaves empty, even one that was there before the fix.
    const folders = new Set(changes.flatMap(({ file }) => [...ancestors(path.dirname(file))]));
    const older = [...folders].sort().flatMap((name) => {
      const stats = this.statsOf(name);
      return stats?.isDirectory() && stats.birthtimeMs < start.takenAt ? [{ name, mode: stats.mode }] : [];
    });
    await this.git(["apply", "--whitespace=nowarn"], undo);
    for (const { name, mode } of older)
      if (!this.statsOf(name)) mkdirSync(this.pathOf(name), { mode, recursive: true });
    const permissions = new Map(Object.entries(start.permissions));
    for (const [file, stats] of this.lookUp(changes.map((change) => change.file)))
      if (stats.isFile()) chmodSync(this.pathOf(file), permissions.get(file) ?? usualBits(stats));
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }

  private async create(): Promise<void> {
    const facts = await gitIn(this.project, this.env)(["rev-parse", "--show-object-format", "--git-path", "objects"]);
    const [format, objects = ""] = facts.toString().split("\n");
    this.remove();
    mkdirSync(this.repository, { recursive: true, mode: 0o700 });
    await this.git(["init", `--object-format=${format}`]);
    writeAtomic(path.join(this.repository, "objects/info/alternates"), `${path.resolve(this.project, objects)}\n`);
    writeAtomic(path.join(this.repository, "info/attributes"), NO_CONVERSION);
  }

  private gitWith(index: string): Git {
    return gitIn(this.project, this.env, {
      GIT_DIR: this.repository,
      GIT_WORK_TREE: this.project,
      GIT_INDEX_FILE: index,
      GIT_CONFIG_GLOBAL: "/dev/null",
      GIT_CONFIG_NOSYSTEM: "1",
    });
  }

  /** Those of the paths that are a file or a symlink, and are not reached through a symlink. */
  private lookUp(files: Iterable<string>): Map<string, Stats> {
    const folders = new Map<string, boolean>([[".", true]]);
    const isFolder = (name: string): boolean => {
      const answer = folders.get(name) ?? (isFolder(path.dirname(name)) && !!this.statsOf(name)?.isDirectory());
      folders.set(name, answer);
      return answer;
    };
    const found = new Map<string, Stats>();
    for (const file of files) {
      const stats = isFolder(path.dirname(file)) ? this.statsOf(file) : undefined;
      if (stats?.isFile() || stats?.isSymbolicLink()) found.set(file, stats);
    }
    return found;
  }

  private statsOf(name: string): Stats | undefined {
    return existsSync(this.pathOf(`${path.dirname(name)}/`))
      ? lstatSync(this.pathOf(name), { throwIfNoEntry: false })
      : undefined;
  }

  private pathOf(name: string): string {
    return path.join(this.project, name);
  }
}

async function writeTree(git: Git, present: string[], gone: string[]): Promise<string> {
  const update = async (action: string, files: string[]): Promise<void> => {
    if (files.length > 0) await git(["update-index", action, "--verbose", "-z", "--stdin"], `${files.join("\0")}\0`);
  };
  await update("--force-remove", gone);
  await update("--add", present);
  return (await git(["write-tree"])).toString().trim();
}

function presentId(id: string | undefined): string | null {
  return id === undefined || /^0+$/.test(id) ? null : id;
}

function bitsOf({ mode }: Stats): number {
  return mode & 0o7777;
}

function usualBits({ mode }: Stats): number {
  return mode & 0o100 ? 0o755 : 0o644;
}
