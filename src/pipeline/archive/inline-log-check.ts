import type { FixRecord } from "../../journal/events/fix.ts";
import { inlineLogBullets, readInlineLog } from "../../workspace/tasks/inline-log.ts";

/** The inline log is a plain file that anyone can edit. Says where it departs from the journal. */
export function inlineLogProblems(root: string, task: string, fixes: FixRecord[]): string[] {
  const unmatched = readInlineLog(root, task);
  const problems: string[] = [];
  for (const fix of fixes.filter(({ verdict }) => verdict === "inline")) {
    const expected = inlineLogBullets(fix).join("\n");
    const position = unmatched.findIndex((entry) => entry.join("\n") === expected);
    if (position >= 0) unmatched.splice(position, 1);
    else problems.push(`the inline log's entry for "${fix.what}" is missing or was edited`);
  }
  const whatOf = (entry: string[]): string => entry[0]?.replace(/^- \*\*What:\*\* */, "") ?? "";
  return [
    ...problems,
    ...unmatched.map((entry) => `the inline log has an entry, "${whatOf(entry)}", that matches no measured fix`),
  ];
}
