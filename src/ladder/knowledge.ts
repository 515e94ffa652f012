import { loadMemory } from "../memory/load.ts";
import type { Memory, MemoryEntry } from "../memory/types.ts";
import { readPin } from "../mode/pins.ts";
import type { Session } from "../mode/session.ts";
import { readInstructions } from "./project/index.ts";
import type { Instructions } from "./types.ts";

/** Inside a run, the memory that the run pinned: what is on disk may be its agent's own writing. */
export function memoryOf(session: Session): Memory {
  if (session.run) return readPin<Memory>(session.run, "memory");
  if (!session.insideRun) return loadMemory(session);
  return { entries: [], skipped: [{ source: "memory", text: "skipped: the run that pinned it has ended" }] };
}

export function instructionsOf({ run, insideRun, project }: Session): Instructions[] {
  if (run) return readPin<Instructions[]>(run, "instructions");
  return insideRun ? [] : readInstructions(project);
}

/** What the operator has answered in this task. A rung's answers are not kept, so a probe's can never go stale. */
export function earlierAnswers({ journal }: Session): MemoryEntry[] {
  if (journal.task === undefined) return [];
  return journal.state().requests.flatMap(({ id, topic, status, summary, answer, withheld, by }) => {
    if (topic !== "question" || status !== "answered" || answer === undefined || withheld) return [];
    return {
      source: `${id}, answered by ${by}`,
      author: "operator",
      topic: "",
      question: summary,
      text: answer,
      remembered: true,
    };
  });
}
