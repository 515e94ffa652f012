import { closeSync, existsSync, openSync, readSync } from "node:fs";

export interface Line {
  text: string;
  /** The offset just past the line's newline. */
  end: number;
}

const CHUNK_BYTES = 256 * 1024;
const NEWLINE = 10;

/** Each complete line from `start` on, in constant memory. A last line with no newline is a torn write, and is left out. */
export function* readLines(file: string, start = 0): Generator<Line> {
  if (!existsSync(file)) return;
  const descriptor = openSync(file, "r");
  try {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    let rest = Buffer.alloc(0);
    let offset = start;
    for (;;) {
      const length = readSync(descriptor, chunk, 0, CHUNK_BYTES, offset + rest.length);
      if (length === 0) return;
      rest = Buffer.concat([rest, chunk.subarray(0, length)]);
      for (let end = rest.indexOf(NEWLINE); end >= 0; end = rest.indexOf(NEWLINE)) {
        offset += end + 1;
        yield { text: rest.toString("utf8", 0, end), end: offset };
        rest = rest.subarray(end + 1);
      }
    }
  } finally {
    closeSync(descriptor);
  }
}
