import { existsSync } from "node:fs";
import path from "node:path";
import type { Arguments } from "../arguments.ts";
import type { Change } from "./change.ts";
import { expandGlob, isGlob, matchesWildcard } from "./globs.ts";
import { isFolder, isUnknown, resolveWord } from "./paths.ts";

export interface Transfer {
  /** As it is written. */
  source: string;
  destination: string;
}

const FOLDER_OF_OURS = /(?:^|\/)(?:datarim(?:\/tasks)?|\.claude|\.codex|\.gemini)$/;

/** Where each source of `cp`, `mv`, `ln` or `install` lands. */
export function transfers(args: Arguments, cwd: string): Transfer[] {
  const folder = args.value("-t", "--target-directory");
  const sources = folder === undefined ? args.operands.slice(0, -1) : args.operands;
  const last = folder ?? args.operands.at(-1) ?? "";
  const target = resolveWord(last, cwd);
  const isInto =
    !args.has("-T", "--no-target-directory") &&
    (folder !== undefined || sources.length > 1 || last.endsWith("/") || isFolder(target) || isOursBeforeUse(last));
  return sources
    .flatMap((source) => (isInto ? matchesOf(source, cwd) : source))
    .map((source) => ({ source, destination: isInto ? resolveWord(landingName(source), target) : target }));

  function isOursBeforeUse(word: string): boolean {
    return FOLDER_OF_OURS.test(word) && path.extname(sources[0] ?? "") !== "";
  }
}

/** A copied folder changes only the files that it holds itself. */
export function arrival({ source, destination }: Transfer, cwd: string): Change {
  const from = resolveWord(source, cwd);
  if (!isFolder(from)) return { file: destination, kind: existsSync(from) ? "write" : "fill" };
  const selects = (file: string): boolean => existsSync(path.join(from, path.relative(destination, file)));
  return { file: destination, kind: "fill", selects };
}

export function rsyncChanges(args: Arguments, cwd: string): Change[] {
  const last = args.operands.at(-1) ?? "";
  const sources = args.operands.slice(0, -1);
  if (args.has("-n", "--list-only")) return [];
  const moved = args.has("--remove-source-files") ? sources.filter((source) => !isRemote(source)) : [];
  const changes = moved.map((source): Change => ({ file: resolveWord(source, cwd), kind: "move" }));
  if (isRemote(last)) return changes;
  const target = resolveWord(last, cwd);
  const deletes = args.flags.some(({ name }) => /^--del(?:ete(?!-missing).*)?$/.test(name));
  for (const source of sources) {
    const isRenamed = sources.length === 1 && !last.endsWith("/") && !isFolder(target) && path.extname(source) !== "";
    const destination = source.endsWith("/") || isRenamed ? target : resolveWord(landingName(source), target);
    const change = { ...arrival({ source, destination }, cwd), throughLink: true };
    changes.push(deletes ? { ...change, kind: "delete", selects: sparing(args, destination) } : change);
  }
  return changes;
}

function sparing(args: Arguments, destination: string): Change["selects"] {
  const excluded = args.has("--delete-excluded") ? [] : args.values("--exclude");
  if (excluded.length === 0) return undefined;
  const patterns = excluded.map((pattern) => pattern.replace(/^\/|\/$/g, ""));
  return (file) => {
    const names = path.relative(destination, file).split("/");
    return !patterns.some((pattern) => names.some((name) => matchesWildcard(pattern, name)));
  };
}

function isRemote(word: string): boolean {
  return /^[^/]+:/.test(word);
}

function landingName(source: string): string {
  const name = path.basename(source.replace(/^[^/]+:/, ""));
  // A name that starts unknown would otherwise be taken for a whole path.
  return name === ".." ? "." : `./${name}`;
}

function matchesOf(source: string, cwd: string): string[] {
  const file = resolveWord(source, cwd);
  const matches = isGlob(source) && !isUnknown(file) ? expandGlob(file) : [];
  return matches.length > 0 ? matches : [source];
}
