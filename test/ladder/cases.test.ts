import { expect, test } from "vitest";
import { outcomeOf, readGroups } from "./cases.ts";
import { workspace } from "./support.ts";

test.each(readGroups())("$file: $title", async ({ memory, cases }) => {
  const session = workspace({ "MEMORY.md": memory }, { git: false }).session();
  const faults: string[] = [];
  for (const each of cases) {
    const { outcome, said } = await outcomeOf(session, each);
    if (outcome !== "right" && !(outcome === "missed" && each.optional))
      faults.push(`${outcome}: ${each.question} (${said})`);
  }
  expect(faults).toEqual([]);
});
