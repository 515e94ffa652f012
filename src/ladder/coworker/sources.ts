import { lstatSync } from "node:fs";
import path from "node:path";
import { maskSecrets } from "../../memory/mask.ts";
import { isWithin, MEGABYTE, readText, realPath } from "../../support/files.ts";
import { redact } from "../../support/redact.ts";
import { relevantFiles } from "../project/index.ts";
import type { Instructions, Question } from "../types.ts";

/** A file as the model sees it. Its lines keep their numbers. */
export interface Source {
  file: string;
  text: string;
}

const MAX_FILES = 8;
const MAX_FILE_LENGTH = 16_000;
const MAX_TOTAL_LENGTH = 48_000;
/** A run pins these, so what is on disk may be its agent's own writing. */
const PINNED = /(?:^|\/)(?:MEMORY|AGENTS|CLAUDE)\.md$|^datarim\//;

/** The most relevant files, redacted and cut to size. */
export async function gatherSources(
  question: Question,
  project: string,
  instructions: Instructions[],
): Promise<Source[]> {
  const sources: Source[] = [];
  let room = MAX_TOTAL_LENGTH;
  for (const file of await relevantFiles(question, project)) {
    const whole = PINNED.test(file)
      ? instructions.find((pinned) => pinned.file === file)?.text
      : readSource(project, file);
    const text = firstLines(redactLines(firstLines(whole ?? "", MAX_FILE_LENGTH)), room);
    if (text.trim() === "") continue;
    room -= text.length;
    if (sources.push({ file, text }) === MAX_FILES) break;
  }
  return sources;
}

function readSource(project: string, file: string): string | undefined {
  const absolute = path.join(project, file);
  const stats = lstatSync(absolute, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > MEGABYTE || !isWithin(project, realPath(absolute))) return undefined;
  const text = readText(absolute);
  return text?.includes("\0") || text?.includes("PRIVATE KEY-----") ? undefined : text;
}

/** Stricter than `redact`: in a file that leaves the machine, even `password: postgres` is masked. */
function redactLines(text: string): string {
  const lines = redact(text).split(/\r?\n/);
  return lines
    .map((line) => maskSecrets(line))
    .join("\n")
    .replace(
      /^([ \t-]*["']?[\w.-]{0,80}(?:pass(?:word|wd|phrase)|secret|token|api[_-]?key|_key)["']?[ \t]*[:=][ \t]*)[^\s$].*$/gim,
      "$1[redacted]",
    );
}

function firstLines(text: string, maxLength: number): string {
  return text.length <= maxLength ? text : text.slice(0, Math.max(0, text.lastIndexOf("\n", maxLength)));
}
