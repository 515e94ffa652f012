import { closeSync, openSync, readdirSync, readSync, statSync } from "node:fs";
import path from "node:path";
import { ancestors, readText } from "../support/files.ts";
import { MAX_BYTES, tooLarge } from "./limits.ts";
import { matchesPattern } from "./shell/pattern.ts";
import { isKnown } from "./unknown.ts";

const MAX_MATCHES = 500;

/** The file system as the command will find it: the real one, under what its earlier steps write. Paths are absolute. */
export class Disk {
  /** A copy or an edit is worked out only when a later step reads it. */
  private readonly written = new Map<string, string | (() => string | undefined)>();
  private readonly origins = new Map<string, string>();
  private readonly stored = new Map<string, string | undefined>();
  private names = 0;

  /** Undefined for a file that is missing, unreadable or too large. */
  read(file: string): string | undefined {
    return this.written.has(file) ? this.pending(file) : this.readStored(file);
  }

  /** `read` for a file that will run, where passing over a large one would hide what it does. */
  readCode(file: string): string | undefined {
    if (this.isOversized(file)) throw tooLarge(file);
    const text = this.read(file);
    return text?.replaceAll("\r\n", "\n");
  }

  /** The start of a file, which is enough to tell a script from a compiled program of any size. */
  head(file: string): string | undefined {
    return this.pending(file) ?? (sizeOf(file) < 0 ? undefined : readHead(file));
  }

  /** What the command itself has put in the file. */
  pending(file: string): string | undefined {
    const entry = this.written.get(file);
    const text = typeof entry === "function" ? entry() : entry;
    if (text !== undefined) this.written.set(file, text);
    if (text !== undefined && text.length > MAX_BYTES) throw tooLarge(file);
    return text;
  }

  /** The file on disk that this one is a copy of, or else itself. */
  origin(file: string): string {
    return this.origins.get(file) ?? file;
  }

  copy(source: string, file: string): void {
    this.origins.set(file, this.origin(source));
    this.written.set(file, this.written.get(source) ?? (() => this.readStored(source)));
  }

  edit(file: string, change: (text: string) => string): void {
    const earlier = this.written.has(file) ? this.pending(file) : undefined;
    this.written.set(file, earlier === undefined ? () => change(this.readStored(file) ?? "") : change(earlier));
  }

  write(file: string, text: string): void {
    this.origins.delete(file);
    this.written.set(file, text);
  }

  isFile(file: string): boolean {
    return this.written.has(file) || sizeOf(file) >= 0;
  }

  exists(file: string): boolean {
    return this.written.has(file) || stat(file) !== undefined;
  }

  isOversized(file: string): boolean {
    return typeof this.written.get(file) !== "string" && sizeOf(this.origin(file)) > MAX_BYTES;
  }

  isFolder(folder: string): boolean {
    return stat(folder)?.isDirectory() ?? false;
  }

  /** The first of `names` in the folder. */
  first(folder: string, names: readonly string[]): string | undefined {
    return names.map((name) => path.resolve(folder, name)).find((file) => this.isFile(file));
  }

  /** The first of `names` in the folder or in its nearest parent that has one. */
  nearest(folder: string, names: readonly string[]): string | undefined {
    for (const parent of ancestors(folder)) {
      const file = this.first(parent, names);
      if (file) return file;
    }
    return undefined;
  }

  /** Part of a file name that no other step of this command uses. */
  freshName(): string {
    return String(++this.names).padStart(6, "X");
  }

  /** The paths that a glob matches, spelled as the glob is. Like a shell, gives the glob itself when there are none. */
  glob(pattern: string, cwd: string): string[] {
    if (!/[*?[]/.test(pattern) || !isKnown(pattern)) return [pattern];
    let found = [""];
    for (const segment of pattern.split("/")) {
      const namesIn = (folder: string): string[] => this.matching(path.resolve(cwd, folder), segment);
      found = found.flatMap((folder) =>
        (/[*?[]/.test(segment) ? namesIn(folder) : [segment]).map((name) => `${folder}${name}/`),
      );
      if (found.length > MAX_MATCHES) return [pattern];
    }
    const paths = found.map((match) => match.slice(0, -1));
    const present = paths.filter((match) => this.exists(path.resolve(cwd, match)));
    return present.length > 0 ? present : [pattern];
  }

  private readStored(file: string): string | undefined {
    if (!this.stored.has(file)) this.stored.set(file, readQuietly(file));
    return this.stored.get(file);
  }

  private matching(folder: string, segment: string): string[] {
    const written = [...this.written.keys()].filter((file) => path.dirname(file) === folder);
    return [...new Set([...listQuietly(folder), ...written.map((file) => path.basename(file))])]
      .filter((name) => (segment.startsWith(".") || !name.startsWith(".")) && matchesPattern(segment, name))
      .sort();
  }
}

function stat(file: string): ReturnType<typeof statSync> {
  try {
    return statSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Negative for anything but a regular file. */
function sizeOf(file: string): number {
  const stats = stat(file);
  return stats?.isFile() ? Number(stats.size) : -1;
}

function readQuietly(file: string): string | undefined {
  try {
    return readText(file, MAX_BYTES);
  } catch {
    return undefined;
  }
}

function listQuietly(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

function readHead(file: string): string | undefined {
  try {
    const descriptor = openSync(file, "r");
    const bytes = new Uint8Array(256);
    const length = readSync(descriptor, bytes);
    closeSync(descriptor);
    return new TextDecoder().decode(bytes.subarray(0, length));
  } catch {
    return undefined;
  }
}
