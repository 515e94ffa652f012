import { expect, test } from "vitest";
import { shimPlanOf } from "../../../../src/gate/shim-plans.ts";
import { writeFiles } from "../../../support/sandbox.ts";
import { gatedProject } from "./gate.ts";

test("everyday commands are judged without starting git", () => {
  const { base, bin, home, verdict, activate, exists } = gatedProject({
    "package.json": '{"scripts":{"test":"rm -rf dist && vitest run"}}',
    ".husky/pre-commit": "npm test\n",
  });
  activate();
  writeFiles(home, { ".gitconfig": "[include]\npath = more\n", more: "[alias]\nst = status\n" });
  writeFiles(bin, { git: `#!/bin/sh\n: > ${base}/started\n` });
  const everyday = [
    "git st",
    "git add -A",
    "git commit -m x",
    "git checkout -b x",
    "git fetch",
    "git pull",
    "npm test",
  ];
  expect(everyday.filter((command) => verdict(command) !== "allow" || exists(`${base}/started`))).toEqual([]);
  verdict("git reset --hard");
  expect(exists(`${base}/started`)).toBe(true);
});

test("git's shim lets read-only calls through, and none that can be gated", () => {
  const { readOnly } = shimPlanOf("git");
  expect(readOnly).toEqual(expect.arrayContaining(["status", "diff", "log", "rev-parse"]));
  expect(readOnly.filter((name) => ["push", "stash", "reflog", "branch", "commit", "-C"].includes(name))).toEqual([]);
});
