import type { FixResult } from "./judge.ts";

/** The verdict and what to do next, for the agent or person who made the fix. */
export function describeResult({
  verdict,
  rationale,
  patch,
  backlog,
  request,
}: Omit<FixResult, "exit" | "warnings">): string {
  const heading = `${verdict}: ${rationale}`;
  if (patch)
    return `${heading}\nThe fix is out of the tree, saved as ${patch} and filed as ${backlog}. Go on without it.`;
  if (verdict === "inline") return heading;
  return `${heading}\nThe fix is still in the tree. After \`dr approve ${request}\`, run the same dr fix again.`;
}
