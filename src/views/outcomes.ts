import type { Request } from "../journal/request-state.ts";

/** A gated action whose approval was used: it ran, or may have. */
export function wasStarted(request: Request): boolean {
  return request.topic === "action" && (request.status === "running" || request.status === "done");
}

export function outcomeOfAction({ status, exit }: Request): string {
  if (status === "running" || exit === null || exit === undefined) return "started, outcome unknown";
  return exit === 0 ? "ran and succeeded" : `ran and failed with exit ${exit}`;
}

/** What became of a request for approval, in words. */
export function outcomeOfApproval(request: Request): string {
  const { status, by, reason } = request;
  if (status === "pending") return "never decided";
  if (status === "denied") return `denied by ${by}${reason ? `: ${reason}` : ""}`;
  if (status === "void") return `${by ? `approved by ${by}, then voided unused` : "withdrawn"}: ${reason}`;
  if (status === "approved") return `approved by ${by}, never used`;
  return wasStarted(request) ? `approved by ${by}; ${outcomeOfAction(request)}` : `approved by ${by}`;
}
