export interface FixRecord {
  what: string;
  verdict: "inline" | "backlog" | "gate";
  reason: "ok" | "files" | "lines" | "contract" | "unknown";
  /** The verdict in words; it names the symbol that changed. */
  rationale: string;
  files: string[];
  lines: number;
  backlog: string | null;
  /** Where a fix that left the tree is saved, relative to the workspace root. */
  patch: string | null;
}

export type FixEvent =
  | { type: "fix.begun"; snapshot: string }
  | ({ type: "fix.judged" } & FixRecord)
  /** A fix that ended with nothing new to judge. `patch` holds what a failed command left behind. */
  | { type: "fix.dropped"; what: string; reason: string; patch: string | null };
