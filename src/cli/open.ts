import { openSession, type Session, type SessionOptions } from "../mode/session.ts";
import { warn } from "./output.ts";

/** The options that every command's handler may receive from commander. */
export interface CommonOptions {
  task?: string;
  wait?: string;
  json?: boolean;
}

/** Opens the session for a command whose behaviour depends on the mode, with the one warning when that failed to start. */
export function openWithWarning(options: SessionOptions): Session {
  const session = openSession({ task: options.task, wait: options.wait });
  warnIfManual(session.mode);
  return session;
}

export function warnIfManual(mode: Session["mode"]): void {
  if (mode.requested && !mode.active) warn(`auto mode is off (${mode.reason}); going on in manual mode`);
}
