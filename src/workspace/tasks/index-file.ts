import { oneLine } from "../../support/text.ts";
import { datarimPath } from "../layout.ts";
import { LineFile } from "./line-file.ts";

const INDEXES = {
  "tasks.md": { title: "Tasks", section: "Active" },
  "activeContext.md": { title: "Active Context", section: "Active Tasks" },
  "backlog.md": { title: "Backlog", section: "Pending" },
} as const;
export type IndexName = keyof typeof INDEXES;
export const INDEX_NAMES = Object.keys(INDEXES) as IndexName[];

export interface Entry {
  id: string;
  status: string;
  priority?: string;
  complexity?: string;
  title: string;
}

const MARKS = "[*_`\"']*";
const SEPARATOR = `${MARKS}\\s*[·•∙⋅|:,;—–\\ufffd-]+\\s*${MARKS}`;
const KNOWN_STATUS =
  "in[ _-]?progress|not[ _-]started|blocked(?:[ _-]pending)?|pending|cancell?ed|superseded|absorbed|deferred";
/** A word of someone's own, such as `wip`, is a status too when a priority follows it. */
const STATUS = `${KNOWN_STATUS}|[a-z][a-z_ ]{0,20}?(?=${SEPARATOR}P\\d\\b)`;
const ENTRY = new RegExp(
  `^\\s*(?:(?:[-*+•]|\\d+[.)])\\s*)?(?:\\[ ?\\]\\s*)?${MARKS}(?<id>[a-z]{2,10}-\\d{4}(?:-[a-z\\d]+)*?)` +
    `${SEPARATOR}(?<status>${STATUS})(?:${SEPARATOR}(?<priority>P\\d))?(?:${SEPARATOR}(?<complexity>L\\d))?` +
    `(?:${SEPARATOR}(?<title>.*)|${MARKS}\\s*)$`,
  "id",
);
const POINTER = /\s(?:→|->)\s*\S+\.md\s*$/;

/** One of the three one-line indexes, read as people type it. */
export class IndexFile extends LineFile {
  private readonly name: IndexName;

  constructor(root: string, name: IndexName) {
    super(datarimPath(root, name));
    this.name = name;
  }

  /** Lines in code fences and comments are examples, not entries. */
  entries(): (Entry & { line: number })[] {
    const hidden = /<!--[\s\S]*?-->|^ *(```|~~~)[\s\S]*?^ *\1/gm;
    const visible = this.lines.join("\n").replace(hidden, (text) => text.replace(/[^\n]/g, " "));
    return visible.split("\n").flatMap((text, line) => {
      const { id, status, priority, complexity, title = "" } = text.match(ENTRY)?.groups ?? {};
      if (!id || !status) return [];
      return {
        line,
        id: id.toUpperCase(),
        status: status.toLowerCase().replace(/^(in|not)[ _-]?/, "$1_"),
        priority: priority?.toUpperCase(),
        complexity: complexity?.toUpperCase(),
        title: title.normalize().replace(/\s+/g, " ").replace(POINTER, "").trim(),
      };
    });
  }

  find(id: string): (Entry & { line: number }) | undefined {
    return this.entries().find((entry) => entry.id === id);
  }

  /** Adds the entry at the end of the index's first section, which is created if need be. */
  add(entry: Required<Entry>, pointer?: string): this {
    const { id, status, priority, complexity, title } = entry;
    const text = `- ${[id, status, priority, complexity, indexText(title)].join(" · ")}${pointer ? ` → ${pointer}` : ""}`;
    const heading = this.lines.findIndex((line) => this.isSectionHeading(line));
    if (heading < 0) {
      const last = this.name === "backlog.md" ? undefined : this.entries().at(-1);
      if (last) return this.splice(this.endOfItem(last.line), 0, [text]);
      if (this.lines.length === 0) this.appendBlock(`# ${INDEXES[this.name].title}`);
      return this.appendBlock(`## ${INDEXES[this.name].section}\n\n${text}`);
    }
    const next = this.lines.findIndex((line, position) => position > heading && /^#{1,6}\s/.test(line));
    const last = this.entries().findLast(({ line }) => line > heading && (next < 0 || line < next));
    if (last) return this.splice(this.endOfItem(last.line), 0, [text]);
    return this.splice(heading + (this.lines[heading + 1]?.trim() === "" ? 2 : 1), 0, [text]);
  }

  setStatus(line: number, status: string): this {
    const text = this.lines[line] ?? "";
    const span = text.match(ENTRY)?.indices?.groups?.status;
    return span ? this.splice(line, 1, [text.slice(0, span[0]) + status + text.slice(span[1])]) : this;
  }

  /** Writes the file only when it lists the task. */
  drop(id: string): void {
    const listed = this.entries().filter((entry) => entry.id === id);
    for (const { line } of listed.reverse()) this.splice(line, 1);
    if (listed.length > 0) this.save();
  }

  private isSectionHeading(line: string): boolean {
    const [word] = INDEXES[this.name].section.split(" ");
    return new RegExp(`^#{2,3}\\s*${word}(?: tasks)?:?\\s*$`, "i").test(line);
  }

  /** Indented notes under an entry stay with it. */
  private endOfItem(line: number): number {
    const end = this.lines.findIndex((text, position) => position > line && !/^\s+\S/.test(text));
    return end < 0 ? this.lines.length : end;
  }
}

/** Text for an index line: it can add no field, no pointer and no comment. */
export function indexText(text: string, maxLength = 1000): string {
  return oneLine(
    text
      .replaceAll("→", "to")
      .replaceAll("·", "-")
      .replace(/<(?=!--)|(?<=--)>/g, ""),
    maxLength,
  );
}
