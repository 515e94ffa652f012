import { oneLine, printable } from "../support/text.ts";

/** Someone else's words on one line of a page. Their `code` stays code; nothing else in them is markup. */
export function inline(text: string, maxLength = 500): string {
  return escapeLine(oneLine(text, maxLength));
}

export function code(text: string, maxLength = 500): string {
  const content = oneLine(text, maxLength);
  const fence = "`".repeat(longestBacktickRun(content) + 1);
  return fence.length > 1 || content === "" ? `${fence} ${content} ${fence}` : `${fence}${content}${fence}`;
}

/** Someone else's words, line for line. */
export function quote(text: string): string {
  return printable(text)
    .split("\n")
    .map((line) => `> ${escapeLine(line.trim())}`.trimEnd())
    .join("\n");
}

/** Exact text, such as a command to copy. Indented code has no closing line that the text could imitate. */
export function block(text: string): string {
  return printable(text).trimEnd().replace(/^/gm, "    ");
}

export function bullets(items: string[]): string {
  return items.map((item) => `- ${item.replaceAll("\n", "\n  ")}`).join("\n");
}

/** A list item with a list of its own. */
export function withBullets(item: string, children: string[]): string {
  return children.length > 0 ? `${item}\n${bullets(children)}` : item;
}

export function firstOf(items: string[], limit: number): string[] {
  return items.length > limit ? [...items.slice(0, limit), `and ${items.length - limit} more`] : items;
}

export function section(heading: string, ...parts: string[]): string {
  return `## ${heading}\n\n${paragraphs(...parts) || "None."}`;
}

export function paragraphs(...parts: string[]): string {
  return parts.filter(Boolean).join("\n\n");
}

function escapeLine(line: string): string {
  return line
    .replace(/(?<!`)`[^`]+`(?!`)|[\\`*<]|\](?=[([:])|~(?=~)/g, (found) => (found.length > 1 ? found : `\\${found}`))
    .replace(/^[#>=~_+|:-]/, "\\$&")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");
}

function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}
