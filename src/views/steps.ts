import type { TaskState } from "../journal/state.ts";
import { shellJoin } from "../support/text.ts";
import { type Complexity, ROUTES, type Stage } from "../workspace/stages.ts";

export interface Steps {
  done: Stage[];
  current: Stage | null;
  left: Stage[];
  /** A wrapped command takes the place of the stages. */
  command: { text: string; finished: boolean } | null;
  last_action: string | null;
}

export function stepsOf({ run, finished, stage, lastAction }: TaskState, complexity: Complexity): Steps {
  const words = run?.form === "command" ? run.command : null;
  return {
    done: finished,
    current: stage,
    left: words ? [] : ROUTES[complexity].filter((name) => !finished.includes(name)),
    command: words && { text: shellJoin(words), finished: run?.ended?.exit === 0 },
    last_action: lastAction,
  };
}
