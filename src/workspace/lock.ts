import { mkdirSync, readdirSync, renameSync, rmdirSync } from "node:fs";
import path from "node:path";
import { DrError, errorCode } from "../support/errors.ts";
import { isMissing } from "../support/files.ts";
import { identify, isAlive } from "../support/processes.ts";
import { MINUTE } from "../support/time.ts";

const PATIENCE_MS = 2 * MINUTE;
let ownName: string | undefined;

/**
 * Runs `work`, which is synchronous and does not take the same lock again, while no other process holds `lock`.
 *
 * The lock is a folder with one entry that names its holder. `rename` replaces a missing or empty folder and no other,
 * so removing a dead holder's entry frees the lock, and a slow waiter can never remove a live holder's.
 */
export function withLock<T>(lock: string, work: () => T): T {
  ownName ??= `${process.pid}-${identify(process.pid).started}`;
  const ticket = `${lock}.${ownName}`;
  mkdirSync(path.join(ticket, ownName), { recursive: true });
  acquire(ticket, lock, ownName);
  try {
    return work();
  } finally {
    renameSync(lock, ticket);
    discard(ticket, ownName);
  }
}

function acquire(ticket: string, lock: string, name: string): void {
  const deadline = Date.now() + PATIENCE_MS;
  for (let attempt = 1; ; attempt++) {
    try {
      renameSync(ticket, lock);
      return;
    } catch (error) {
      if (errorCode(error) !== "ENOTEMPTY" && errorCode(error) !== "EEXIST") throw error;
    }
    if (attempt % 4 === 0) removeDeadHolder(lock);
    if (Date.now() > deadline) {
      discard(ticket, name);
      throw new DrError(
        `${lock} is still held by a live process after two minutes; its entry starts with the process id`,
      );
    }
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1 + Math.random() * Math.min(attempt * 2, 40));
  }
}

function removeDeadHolder(lock: string): void {
  try {
    for (const holder of readdirSync(lock)) {
      const [pid, started = ""] = holder.split("-");
      if (!isAlive({ pid: Number(pid), started })) rmdirSync(path.join(lock, holder));
    }
  } catch (error) {
    if (!isMissing(error)) throw error;
  }
}

function discard(ticket: string, name: string): void {
  rmdirSync(path.join(ticket, name));
  rmdirSync(ticket);
}
