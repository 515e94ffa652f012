import path from "node:path";
import type { TaskSession } from "../mode/session.ts";
import { writeAtomic } from "../support/files.ts";
import { prepareWorkspace, taskFolder } from "../workspace/layout.ts";
import { handoffOf } from "./handoff.ts";
import { handoffText } from "./handoff-text.ts";

/** Saves the packet as it stands at a stop, and returns the file. */
export function writeHandoff(session: TaskSession): string {
  const file = path.join(taskFolder(session.root, session.task), "handoff.md");
  prepareWorkspace(session.root);
  writeAtomic(file, `${handoffText(handoffOf(session))}\n`, 0o600);
  return file;
}
