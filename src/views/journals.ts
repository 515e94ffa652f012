import { DamagedJournal, Journal } from "../journal/journal.ts";
import type { TaskState } from "../journal/state.ts";
import type { Session } from "../mode/session.ts";
import { usageError } from "../support/errors.ts";
import { tasksWithState } from "../workspace/layout.ts";
import { taskStanding } from "../workspace/tasks/read.ts";

/** A view shows what is left of a damaged journal, and says so. */
export function readState(journal: Journal): { state: TaskState; damage: string | null } {
  try {
    return { state: journal.state(), damage: null };
  } catch (error) {
    if (!(error instanceof DamagedJournal)) throw error;
    return { state: journal.salvage(), damage: error.message };
  }
}

/** Every task's journal, archived tasks' too, then the workspace's own. */
export function allJournals(root: string): Journal[] {
  return [...tasksWithState(root).sort(), undefined].map((task) => new Journal(root, task)).filter(wasWritten);
}

/** The current task's journal or, with no current task, all of them. */
export function journalsInView(session: Session): Journal[] {
  return session.task ? [journalOf(session, session.task)] : allJournals(session.root);
}

/** Refuses an id that nothing in the workspace knows, which is most likely mistyped. */
export function journalOf(session: Session, task: string): Journal {
  const journal = new Journal(session.root, task);
  const isKnown =
    wasWritten(journal) || session.mode.active || taskStanding(session.root, session.project, task) !== "unknown";
  if (!isKnown) throw usageError(`there is no task ${task} in ${session.root}`);
  return journal;
}

export function journalName(journal: Journal): string {
  return journal.task ?? "workspace";
}

/** A journal that was deleted still counts, so that its loss is reported. */
function wasWritten(journal: Journal): boolean {
  return journal.size() > 0 || journal.savedState().length > 0;
}
