import type { Shell, ShellFunction } from "./shell.ts";
import { commandNamesIn, variablesIn } from "./syntax.ts";

const MAX_SAME_READINGS = 2;

const readings = new WeakMap<ShellFunction, Map<string, number>>();

/**
 * Counts a call, and says whether the function has been read often enough with the same arguments, folder and variables.
 * Without this, functions that try several ways inside loops take time exponential in their depth.
 */
export function isRepeat(definition: ShellFunction, argv: readonly string[], shell: Shell): boolean {
  const reached = new Set([definition]);
  for (const { body } of reached) {
    for (const name of commandNamesIn(body))
      for (const other of shell.functions.get(name)) if (other) reached.add(other);
  }
  const names = [...reached].flatMap(({ body }) => variablesIn(body));
  const { cwd, assigned, stdin, remote } = shell.childSite();
  const values = [...new Set(names)].map((name) => shell.variables.get(name));
  const key = shell.walk.allowance.text(
    JSON.stringify([argv, cwd, assigned, stdin?.length, remote, values]).slice(0, 100_000),
  );
  const counts = readings.get(definition) ?? new Map<string, number>();
  const count = (counts.get(key) ?? 0) + 1;
  readings.set(definition, counts.set(key, count));
  return count > MAX_SAME_READINGS;
}
