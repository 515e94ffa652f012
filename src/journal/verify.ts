import type { Journal } from "./journal.ts";
import { readLines } from "./lines.ts";
import { decodeRecord, type Head } from "./record.ts";

export interface Verification {
  ok: boolean;
  records: number;
  problem: string | null;
  /** Bytes of a last record that was never finished, so never acknowledged. The next append drops them. */
  tornBytes: number;
}

export function verifyJournal(journal: Journal): Verification {
  // Read first: a writer saves the fold after it appends, so the journal is then at least this long.
  const saved = journal.savedState();
  const size = journal.size();
  let head: Head = { length: 0, hash: "" };
  let bytes = 0;
  const failure = (problem: string): Verification => ({ ok: false, records: head.length, problem, tornBytes: 0 });
  for (const line of readLines(journal.file)) {
    const record = decodeRecord(line.text, head);
    if (typeof record === "string") return failure(record);
    if (record.type === "journal.damaged")
      return failure(`it was damaged before record ${record.seq}: ${record.problem}`);
    if (record.seq === saved.length && record.hash !== saved.hash)
      return failure(`it was rewritten at or before record ${record.seq}`);
    head = { length: record.seq, hash: record.hash };
    bytes = line.end;
  }
  if (head.length < saved.length) return failure(`it was truncated: ${head.length} of ${saved.length} records remain`);
  return { ok: true, records: head.length, problem: null, tornBytes: Math.max(0, size - bytes) };
}
