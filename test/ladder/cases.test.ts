import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { packageRoot } from "../support/sandbox.ts";
import { outcomeOf, readGroups } from "./cases.ts";
import { workspace } from "./support.ts";

test.each(readGroups())("$file: $title", async ({ memory, cases }) => {
  const session = workspace({ "../.config/dr-auto/MEMORY.md": memory }, { git: false }).session();
  const faults: string[] = [];
  for (const each of cases) {
    const { outcome, said } = await outcomeOf(session, each);
    if (outcome !== "right" && !(outcome === "missed" && each.optional))
      faults.push(`${outcome}: ${each.question} (${said})`);
  }
  expect(faults).toEqual([]);
});

test("MEMORY.md.example answers in each of its forms", async () => {
  const example = fs.readFileSync(path.join(packageRoot, "MEMORY.md.example"), "utf8");
  const box = workspace({ "MEMORY.md": example }, { git: false });
  for (const [question, options, expected] of [
    ["What prefix should my branch have?", [], "feat/"],
    ["Where should the backfill go?", ["In the migration", "In a script"], "In a script"],
    ["Which language for commit messages?", ["English", "Russian"], "English"],
    ["Which logging library should I use?", ["winston", "pino"], "pino"],
    ["Where can I put a temp file?", [], "~/scratch"],
    ["Which port is Redis on in staging?", [], "6390"],
    ["What color should the header be?", [], "teal"],
  ])
    expect([question, (await box.ask(question, { options })).answer]).toEqual([
      question,
      expect.stringContaining(expected),
    ]);
});
