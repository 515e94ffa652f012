import type { Session } from "../mode/session.ts";
import type { GateContext } from "./types.ts";

export function gateContext(session: Session, cwd: string = session.cwd): GateContext {
  return {
    cwd,
    project: session.project,
    root: session.root,
    env: session.env,
    policy: session.config.gate,
    // A getter, because few commands need it and it costs a read of the journal's state.
    get dirtyAtStart(): readonly string[] | undefined {
      return session.insideRun ? session.journal.state().baseline?.dirty : undefined;
    },
  };
}
