import path from "node:path";
import type { Session } from "../mode/session.ts";
import type { FixResult } from "./judge.ts";

type Standpoint = Pick<Session, "root" | "cwd">;

/** The verdict and what to do next, for the agent or person who made the fix. */
export function describeResult(
  { verdict, rationale, patch, backlog, request }: Omit<FixResult, "exit" | "warnings">,
  session: Standpoint,
): string {
  const heading = `${verdict}: ${rationale}`;
  if (patch)
    return `${heading}\nThe fix is out of the tree, saved as ${patchPath(patch, session)} and filed as ${backlog}. Go on without it.`;
  if (verdict === "inline") return heading;
  return `${heading}\nThe fix is still in the tree. After \`dr approve ${request}\`, and before any other edit, run the same dr fix again.`;
}

/** A path that opens from where the command was typed, which may be a subfolder or another worktree. */
export function patchPath(patch: string, { root, cwd }: Standpoint): string {
  return cwd === root ? patch : path.join(root, patch);
}
