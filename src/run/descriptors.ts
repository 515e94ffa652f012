import { fstatSync, readdirSync, type Stats } from "node:fs";

/** The descriptors above stderr that a POSIX shell can redirect. */
const NAMEABLE = [3, 4, 5, 6, 7, 8, 9];

/**
 * The `stdio` entries from 3 up that hand a child the descriptors which we were given, as in `3>log`.
 * Node closes them on exec, and does not tell them from its own: event queues, and pipes of which it holds both ends.
 */
export function furtherDescriptors(): (number | "ignore")[] {
  return NAMEABLE.map((descriptor) => (wasGiven(descriptor) ? descriptor : "ignore"));
}

function wasGiven(descriptor: number): boolean {
  const stats = statsOf(descriptor);
  if (!stats?.isFIFO()) return Boolean(stats && (stats.isFile() || stats.isSocket() || stats.isCharacterDevice()));
  // On macOS an event queue passes for a pipe.
  if (process.platform !== "linux") return false;
  const others = readdirSync("/dev/fd")
    .map(Number)
    .filter((other) => other > 2 && other !== descriptor);
  return !others.some((other) => statsOf(other)?.ino === stats.ino);
}

function statsOf(descriptor: number): Stats | undefined {
  try {
    return fstatSync(descriptor);
  } catch {
    return undefined;
  }
}
