import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { readPs } from "../../src/support/processes.ts";

// Linux reads /proc, so this runs the path that macOS takes against the ps that is here.
test.skipIf(!existsSync("/bin/ps"))("ps gives a process's parent and its start time", () => {
  const [self] = readPs(["-p", String(process.pid)]);
  expect(self).toMatchObject({ pid: process.pid, parent: process.ppid, started: expect.stringMatching(/^\w+\d{4}$/) });
  expect(readPs(["-A"]).map(({ pid }) => pid)).toEqual(expect.arrayContaining([process.pid, process.ppid]));
});
