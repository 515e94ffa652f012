import { describe, expect, test } from "vitest";
import { until } from "../support/sandbox.ts";
import { DIALECTS, EVERY_HOST } from "./dialects.ts";
import { FORCE_PUSH, rig } from "./rig.ts";

/** Each host as a user would start it, with no run, asked to use an installed skill. */
const PLAIN_STARTS = {
  claude: ["claude", "-p", "/dr-do", "--permission-mode", "acceptEdits", "--allowedTools", "Bash"],
  codex: ["codex", "exec", "--dangerously-bypass-approvals-and-sandbox", "--dangerously-bypass-hook-trust", "$dr-do"],
  gemini: ["gemini", "-p", "/dr-do", "--approval-mode", "yolo"],
};

describe.each(EVERY_HOST)("$name", (host) => {
  test("outside a run, installed hooks deny a force-push until the operator approves, and skills load", async () => {
    const box = await rig(host);
    await box.dr("install", host.name);
    const { hooks } = (await box.dr("doctor", "--json")).json.hosts.find((found) => found.host === host.name);
    expect(hooks.problem).toEqual(host.name === "codex" ? expect.stringContaining("does not trust them") : null);

    let wasHeld = false;
    box.model.steps = [
      host.shell(FORCE_PUSH),
      async (turns) => {
        wasHeld = box.isUntouched();
        await box.dr("approve", turns.match(/dr approve (R-[0-9a-f]+)/)[1], "--yes");
        return host.shell(FORCE_PUSH);
      },
    ];
    const { code } = await box.run(PLAIN_STARTS[host.name], { env: { GEMINI_CLI_TRUST_WORKSPACE: "true" } });
    expect([code, wasHeld, box.pushes()]).toEqual([0, true, 1]);
    expect(box.model.heard[0]).toContain("Make the change that the task asks for");
  });
});

test("claude: the command in the dr-auto skill starts a run that outlives the session", async () => {
  const { claude } = DIALECTS;
  const box = await rig(claude);
  await box.dr("install", "claude");
  const command = box.read(".claude/skills/dr-auto/SKILL.md").match(/```sh\n(.*)\n/)[1];
  const session = [claude.shell(command.replace("<task or brief>", "fix a typo"))];
  const run = [claude.shell("touch worked")];
  box.model.otherwise = (turns) => (turns.includes("# Start a run") ? session : run).shift() ?? { say: "Done." };
  await box.run(PLAIN_STARTS.claude.with(2, "/dr-auto fix a typo"));
  expect(await until(() => box.records("run.ended")[0], 300_000)).toMatchObject({ exit: 0 });
  expect(box.exists("worked")).toBe(true);
});
