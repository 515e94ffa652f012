import path from "node:path";
import type { Journal } from "../journal/journal.ts";
import { type Environment, stateFolder } from "../support/environment.ts";
import { readText, writeAtomic } from "../support/files.ts";
import { sha256 } from "../support/hash.ts";

/** Answers that are secrets stay out of the journal, and out of the workspace, until the task is archived. */
export function secretsFolder(root: string, task: string | undefined, env: Environment): string {
  return path.join(stateFolder(env), "answers", `${task ?? "workspace"}-${sha256(root).slice(0, 12)}`);
}

export function saveSecretAnswer(journal: Journal, env: Environment, id: string, answer: string): void {
  writeAtomic(path.join(secretsFolder(journal.root, journal.task, env), id), answer, 0o600);
}

export function readSecretAnswer(journal: Journal, env: Environment, id: string): string | undefined {
  return readText(path.join(secretsFolder(journal.root, journal.task, env), id));
}
