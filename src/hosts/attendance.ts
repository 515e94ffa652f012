import type { Session } from "../mode/session.ts";
import { PROTOCOLS } from "./hooks/protocols.ts";

export const PAUSED = "End your turn now. You will be resumed with the operator's decision.";

/** A supervisor reads this host's stream, and can resume its session. */
export function isDriven({ run }: Session): boolean {
  return run?.host?.interactive === false;
}

/** A person may sit at the host, and see its own dialogs. */
export function isAttended({ run, journal }: Session): boolean {
  if (!run?.host) return !run || run.worker === "shell";
  const { headlessWords } = PROTOCOLS[run.host.name];
  return run.host.interactive && !journal.state().run?.command?.some((word) => headlessWords.includes(word));
}

/** The host cannot hold a call until the operator decides, so its supervisor does the waiting. */
export function pausesToWait(session: Session): boolean {
  const host = session.run?.host;
  return Boolean(host && isDriven(session) && !PROTOCOLS[host.name].holdsCalls);
}

export function pauseFor(session: Session, request: string): void {
  session.journal.append({ type: "host.waiting", request });
}
