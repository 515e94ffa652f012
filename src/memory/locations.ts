import { statSync } from "node:fs";
import path from "node:path";
import { configFolder, homeFolder } from "../support/environment.ts";
import type { MemoryEntry, MemoryPlace } from "./types.ts";

export interface MemoryFile {
  file: string;
  author: MemoryEntry["author"];
  /** The folder that its links may not leave. Set for files that someone other than the user may have written. */
  confinedTo?: string;
}

/** Where new entries go. */
export function mainMemoryFile({ root, env }: MemoryPlace): string {
  const named = path.resolve(root, env.DATARIM_MEMORY || "MEMORY.md");
  return statSync(named, { throwIfNoEntry: false })?.isDirectory() ? path.join(named, "MEMORY.md") : named;
}

export function memoryFiles(place: MemoryPlace): MemoryFile[] {
  const { root, project, env } = place;
  if (env.DATARIM_MEMORY) return [{ file: mainMemoryFile(place), author: "operator" }];
  const claudeProjects = path.join(env.CLAUDE_CONFIG_DIR || path.join(homeFolder(env), ".claude"), "projects");
  const hostFiles = [...new Set([root, project])].map((top): MemoryFile => {
    const folder = path.join(claudeProjects, top.replace(/[^A-Za-z\d]/g, "-"), "memory");
    return { file: path.join(folder, "MEMORY.md"), author: "host", confinedTo: folder };
  });
  return [
    { file: path.join(configFolder(env), "MEMORY.md"), author: "operator" },
    { file: mainMemoryFile(place), author: "operator", confinedTo: root },
    ...hostFiles,
  ];
}

/** A file as evidence names it: relative to the workspace when it is inside. */
export function displayName(root: string, file: string): string {
  const relative = path.relative(root, file);
  return relative.startsWith("..") ? file : relative;
}
