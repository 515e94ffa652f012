import { forPeople } from "../unknown.ts";
import type { Shell, ShellFunction } from "./shell.ts";
import { commandNamesIn, variablesIn } from "./syntax.ts";

/** Up to here every call is read. */
const EXACT_STEPS = 1500;

const factsSeen = new WeakMap<ShellFunction, Set<string>>();

/**
 * Whether a call brings its function nothing new: no other arguments, folder, variable or state, numbers aside.
 * Without this, functions that try several ways inside loops take time exponential in their depth.
 */
export function isRepeat(definition: ShellFunction, argv: readonly string[], shell: Shell): boolean {
  const { allowance, changed } = shell.walk;
  if (allowance.steps < EXACT_STEPS) return false;
  const { cwd, assigned, stdin, remote } = shell.childSite();
  const values = variablesUsed(definition, shell).flatMap((name) =>
    shell.variables.get(name).map((value) => `${name}=${value}`),
  );
  const facts = [JSON.stringify([argv, cwd, assigned, stdin?.slice(0, 1000), remote, [...changed]]), ...values];
  const seen = factsSeen.get(definition) ?? new Set();
  const known = seen.size;
  for (const fact of facts) seen.add(forPeople(allowance.text(fact.slice(0, 10_000))).replace(/[\d.]+/g, ""));
  factsSeen.set(definition, seen);
  return seen.size === known;
}

function variablesUsed(definition: ShellFunction, shell: Shell): string[] {
  const reached = new Set([definition]);
  for (const { body } of reached) {
    for (const other of commandNamesIn(body).flatMap((name) => shell.functions.get(name)))
      if (other) reached.add(other);
  }
  return [...new Set([...reached].flatMap(({ body }) => variablesIn(body)))];
}
