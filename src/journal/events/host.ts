import type { HostName } from "../../workspace/config/vocabulary.ts";
import type { Stage } from "../../workspace/stages.ts";

export type HostEvent =
  | { type: "host.session"; host: HostName; stage: Stage | null; session: string }
  | { type: "host.hooks_loaded"; host: HostName; run: string | null };

/** What hooks and adapters need to know of earlier host events. */
export interface HostState {
  session: { host: HostName; stage: Stage | null; id: string } | null;
  hookLoads: number;
}

export function emptyHostState(): HostState {
  return { session: null, hookLoads: 0 };
}

export function foldHostEvent(state: HostState, event: HostEvent): void {
  if (event.type === "host.session") state.session = { host: event.host, stage: event.stage, id: event.session };
  if (event.type === "host.hooks_loaded") state.hookLoads++;
}
