import { oneLine } from "../../support/text.ts";
import { timestamp } from "../../support/time.ts";
import { LineFile } from "./line-file.ts";
import { taskFile, withTaskFiles } from "./paths.ts";

export interface InlineFix {
  /** An ISO time. */
  at: string;
  what: string;
  files: string[];
  lines: number;
  rationale: string;
}

const HEADING = /^### .* · inline-gap-resolved\s*$/;
const MAX_FIELD_LENGTH = 2000;

export function appendInlineLog(root: string, task: string, fix: InlineFix): void {
  const entry = `### ${timestamp(new Date(fix.at))} · inline-gap-resolved\n\n${inlineLogBullets(fix).join("\n")}`;
  withTaskFiles(root, () => {
    const log = new LineFile(taskFile(root, task, "auto-inline-log"));
    if (log.lines.length === 0) log.appendBlock(`# Inline fixes: ${task}`);
    log.appendBlock(entry).save();
  });
}

export function inlineLogBullets(fix: Omit<InlineFix, "at">): string[] {
  const fields = {
    What: fix.what,
    "Files touched": fix.files.join(", "),
    "LoC delta": String(fix.lines),
    "Classification rationale": fix.rationale,
  };
  return Object.entries(fields).map(([label, text]) => `- **${label}:** ${oneLine(text, MAX_FIELD_LENGTH)}`.trim());
}

/** The bullets of each entry, as they stand in the file. */
export function readInlineLog(root: string, task: string): string[][] {
  const entries: string[][] = [];
  for (const line of new LineFile(taskFile(root, task, "auto-inline-log")).lines) {
    if (HEADING.test(line)) entries.push([]);
    else if (line.startsWith("- ")) entries.at(-1)?.push(line.trim());
  }
  return entries;
}
