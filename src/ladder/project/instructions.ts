import path from "node:path";
import { isWithin, MEGABYTE, readText, realPath } from "../../support/files.ts";
import type { Instructions } from "../types.ts";

const FILES = ["AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md"];

/** The project's standing instructions. A file that is unreadable, huge or a link out of the project is left out. */
export function readInstructions(project: string): Instructions[] {
  return FILES.flatMap((file) => {
    const target = realPath(path.join(project, file));
    try {
      const text = isWithin(realPath(project), target) ? readText(target, MEGABYTE) : undefined;
      return text ? [{ file, text }] : [];
    } catch {
      return [];
    }
  });
}
