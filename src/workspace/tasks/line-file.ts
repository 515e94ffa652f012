import { readFileSync, statSync } from "node:fs";
import { usageError } from "../../support/errors.ts";
import { readText, realPath, writeAtomic } from "../../support/files.ts";

const BOM = "\xef\xbb\xbf";

/** A text file that others write too. An edit changes the lines that it names, and every other byte stays. */
export class LineFile {
  readonly file: string;
  /** Without line endings. */
  readonly lines: string[];
  /** The bytes of each line and its ending, as Latin-1. */
  private readonly raw: string[];
  private readonly bom: string;
  private readonly newline: string;

  constructor(file: string) {
    const text = readText(file);
    if (text?.includes("\0")) throw usageError(`${file} is not UTF-8 text; save it as UTF-8`);
    const bytes = text === undefined ? "" : readFileSync(file, "latin1");
    this.file = file;
    this.bom = bytes.startsWith(BOM) ? BOM : "";
    this.newline = bytes.match(/\r\n?|\n/)?.[0] ?? "\n";
    this.raw = bytes.slice(this.bom.length).match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
    this.lines = this.raw.map((line) => Buffer.from(line.replace(/[\r\n]+$/, ""), "latin1").toString());
  }

  splice(start: number, count: number, lines: string[] = []): this {
    const isUnterminated = !/[\r\n]$/.test(this.raw.at(-1) ?? "\n");
    if (start === this.raw.length && isUnterminated) this.raw[start - 1] += this.newline;
    this.raw.splice(start, count, ...lines.map((line) => Buffer.from(line).toString("latin1") + this.newline));
    this.lines.splice(start, count, ...lines);
    return this;
  }

  /** Adds the text at the end, after a blank line. */
  appendBlock(text: string): this {
    const gap = this.lines.at(-1)?.trim() ? [""] : [];
    return this.splice(this.lines.length, 0, [...gap, ...text.split("\n")]);
  }

  save(): void {
    const mode = statSync(this.file, { throwIfNoEntry: false })?.mode;
    writeAtomic(realPath(this.file), Buffer.from(this.bom + this.raw.join(""), "latin1"), mode);
  }
}
