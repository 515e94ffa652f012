import type { HostName } from "../../workspace/config/vocabulary.ts";
import type { Stage } from "../../workspace/stages.ts";

export type HostEvent =
  | { type: "host.session"; host: HostName; stage: Stage | null; session: string }
  /** The run's own hooks answered the start of this session. */
  | { type: "host.hooks_loaded"; host: HostName; run: string; session: string }
  /** A call was denied because its host cannot hold it until the request is decided. Null once the host goes on. */
  | { type: "host.waiting"; request: string | null }
  /** A warning that goes to the agent with its next tool result. Null once it has gone. */
  | { type: "host.warning"; text: string | null }
  /** A call of the question tool was left to the host's own dialog. */
  | { type: "host.dialog"; call: string }
  /** A turn ended in a question. Null once the person at the host has replied. */
  | { type: "host.turn_questioned"; turn: QuestionedTurn | null };

export interface QuestionedTurn {
  session: string;
  /** The question, when it was left for the person at the host. Otherwise the turn was sent back with its answer. */
  open: string | null;
  /** How many turns in a row have been sent back with no tool call between them. */
  sendBacks: number;
  toolCalls: number;
  messageLength: number;
}

/** What hooks and adapters need to know of earlier host events. */
export interface HostState {
  session: { host: HostName; stage: Stage | null; id: string } | null;
  hookLoads: number;
  /** The latest sessions that a run's own hooks serve. */
  served: { run: string; session: string }[];
  waiting: string | null;
  warning: string | null;
  dialog: string | null;
  questioned: QuestionedTurn | null;
}

const SERVED_SESSIONS = 8;

export function emptyHostState(): HostState {
  return { session: null, hookLoads: 0, served: [], waiting: null, warning: null, dialog: null, questioned: null };
}

export function foldHostEvent(state: HostState, event: HostEvent): void {
  Object.assign(state, changeOf(state, event));
}

function changeOf(state: HostState, event: HostEvent): Partial<HostState> {
  switch (event.type) {
    case "host.session":
      return { session: { host: event.host, stage: event.stage, id: event.session } };
    case "host.hooks_loaded":
      return {
        hookLoads: state.hookLoads + 1,
        served: [...state.served.slice(1 - SERVED_SESSIONS), { run: event.run, session: event.session }],
      };
    case "host.waiting":
      return { waiting: event.request };
    case "host.warning":
      return { warning: event.text };
    case "host.dialog":
      return { dialog: event.call };
    case "host.turn_questioned":
      return { questioned: event.turn };
  }
}
