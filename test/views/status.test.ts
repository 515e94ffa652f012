import fs from "node:fs";
import { expect, test } from "vitest";
import { openSession } from "../../src/mode/session.ts";
import { identify } from "../../src/support/processes.ts";
import { statusOf } from "../../src/views/status.ts";
import { statusText } from "../../src/views/status-text.ts";
import { createTask } from "../../src/workspace/tasks/create.ts";
import { sandbox } from "../support/sandbox.ts";
import { LIMITS, raised, started, taskBox } from "./support.ts";

const statusIn = (box) => statusOf(openSession({ cwd: box.project, env: box.env }));

test("with no task it says so, and writes nothing", () => {
  const box = sandbox();
  expect(statusIn(box)).toMatchObject({ task: null, active: false, reason: "DATARIM_AUTO_MODE is not set", tasks: [] });
  expect(box.exists("datarim")).toBe(false);
});

test("with several tasks it shows each", () => {
  const box = taskBox();
  createTask(box.project, { brief: "Second job" });
  box.append(raised("R-0001", "npm publish"));
  expect(statusIn(box).tasks.map(({ task, requests }) => [task, requests.length])).toEqual([
    ["DEV-0001", 1],
    ["DEV-0002", 0],
  ]);
  expect(statusText(statusIn(box))).toMatch(/2 are in progress.*R-0001 approval: npm publish.*Second job/s);
});

test("the budget is the run's, else the configuration's, and an unreported cost is no figure", () => {
  const box = taskBox({}, { "datarim/auto.yaml": "budget: { turns: 7 }" });
  expect(statusIn(box).budget.turns).toEqual({ spent: 0, limit: 7, left: 7 });
  box.append(started({ limits: { ...LIMITS, turns: 9 } }), { type: "budget.spent", source: "agent", turns: 4 });
  expect(statusIn(box).budget).toMatchObject({ turns: { spent: 4, limit: 9, left: 5 }, cost_usd: { spent: null } });
  expect(statusText(statusIn(box))).toContain("cost not reported");
  box.append({ type: "budget.spent", source: "agent", cost_usd: 1.5 });
  expect(statusText(statusIn(box))).toContain("cost $1.50 of $25.00");
});

test("a run is live, then crashed when its supervisor dies, and an open fix is then abandoned", async () => {
  const box = taskBox();
  const supervisor = box.start(["sleep", "600"]);
  box.write({ "datarim/.auto-mode-active": `task_id: DEV-0001\nactivated_at: ${new Date().toISOString()}\n` });
  box.supervisedBy(identify(supervisor.child.pid));
  box.append(started(), { type: "stage.started", stage: "do" }, { type: "fix.begun", snapshot: "abc" });
  const live = statusIn(box);
  expect(live).toMatchObject({ active: false, stage: "do", run: { state: "live", auto: true } });
  expect(live.open_fix.abandoned).toBe(false);
  expect(statusText(live)).toContain("the live run is in auto mode");
  supervisor.child.kill("SIGKILL");
  await supervisor.done;
  expect(statusIn(box)).toMatchObject({ run: { state: "crashed" }, open_fix: { abandoned: true } });
  expect(statusText(statusIn(box))).toMatch(/crashed.*dr handoff DEV-0001.*abandoned/s);
  box.append(raised("R-0001", "Keep this fix: a typo", { topic: "fix" }));
  expect(statusIn(box).open_fix.abandoned).toBe(false);
});

test("an ended run shows its exit, and a damaged journal shows what is left", () => {
  const box = taskBox();
  box.append(started(), raised("R-0001", "npm publish"));
  box.append({ type: "stage.sent_back", stage: "do", cause: "checks", feedback: "mend them" });
  box.ended(10, "R-0001 needs the operator");
  expect(statusText(statusIn(box))).toMatch(/Stage +sent back to do/);
  expect(statusIn(box)).toMatchObject({ run: { state: "ended", exit: 10 }, damage: null });
  fs.truncateSync(box.file, fs.statSync(box.file).size - 10);
  expect(statusIn(box)).toMatchObject({ requests: [{ id: "R-0001" }], damage: expect.stringContaining("truncated") });
});
