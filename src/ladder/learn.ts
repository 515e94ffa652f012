import { addEntry } from "../memory/remember.ts";
import type { Lesson, Memory } from "../memory/types.ts";
import { liveRuns } from "../mode/live-run.ts";
import { readPin, writePin } from "../mode/pins.ts";
import { refuseInsideRun, type Session } from "../mode/session.ts";
import { withLock } from "../workspace/lock.ts";

/**
 * Adds the operator's answer or correction to memory, and returns the file.
 * Live runs get this one entry and no other change to the file, which their agents may have edited.
 */
export function rememberForOperator(session: Session, lesson: Lesson): string {
  refuseInsideRun(session, "--remember");
  const { file, entry } = addEntry(session, lesson);
  session.journal.append({ type: "memory.added", question: lesson.question, answer: lesson.answer, file });
  for (const run of liveRuns(session.root)) {
    withLock(`${run.folder}/memory.lock`, () => {
      const pinned = readPin<Memory>(run, "memory");
      writePin(run, "memory", { ...pinned, entries: [...pinned.entries, entry] });
    });
  }
  return file;
}
