import { expect, test } from "vitest";
import { DIALECTS } from "./dialects.ts";
import { rig } from "./rig.ts";

const { claude } = DIALECTS;

test("claude: what the user's own rule asks about goes to the operator, even after the main turn has ended", async () => {
  const box = await rig(claude);
  const [spawn] = claude.subagent([]);
  const parent = [{ ...spawn, input: { ...spawn.input, run_in_background: true } }];
  const helper = [
    claude.shell("until [ -e parent-is-done ]; do sleep 0.2; done; sleep 1"),
    claude.shell("touch asked"),
  ];
  box.model.otherwise = (turns) => {
    const isParent = turns.includes("tidy the notes");
    if (isParent && parent.length === 0) box.write({ "parent-is-done": "" });
    return (isParent ? parent : helper).shift() ?? { say: "Done." };
  };
  const run = box.startRun();
  const request = await box.request(0);
  expect(box.exists("asked")).toBe(false);
  await box.dr("approve", request.id, "--yes");
  expect((await run.done).code).toBe(0);
  expect(box.exists("asked")).toBe(true);
});

test("claude: a server in the background needs nobody, and does not keep the stage from ending", async () => {
  const box = await rig(claude);
  box.model.steps = [
    claude.shell("sleep 9999 &"),
    { tool: "Bash", input: { command: "sleep 9999", run_in_background: true } },
  ];
  expect((await box.startRun("--wait", "0").done).code).toBe(0);
  expect(box.model.heard[1]).toContain("set run_in_background instead");
  expect(box.model.heard[2]).toContain("running in background");
});
