import { openSession, requireTask } from "../../mode/session.ts";
import { handoffOf } from "../../views/handoff.ts";
import { handoffText } from "../../views/handoff-text.ts";
import type { CommonOptions } from "../open.ts";
import { print, printJson } from "../output.ts";

export function handoffCommand(task: string | undefined, options: CommonOptions): void {
  const packet = handoffOf(requireTask(openSession({ task: task ?? options.task })));
  if (options.json) printJson(packet);
  else print(handoffText(packet));
}
