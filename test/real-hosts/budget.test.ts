import { describe, expect, test } from "vitest";
import { DIALECTS, EVERY_HOST } from "./dialects.ts";
import { rig } from "./rig.ts";

/** An agent that never ends its turn. Each of its calls is new, and leaves a line in `laps`. */
async function runLooping(host, limit) {
  const box = await rig(host);
  box.model.otherwise = () => host.shell(`echo ${box.model.heard.length} >> laps`);
  const { code, stderr } = await box.startRun("--budget", limit).done;
  return { box, code, stderr, laps: box.read("laps").trim().split("\n").length };
}

describe.each(EVERY_HOST)("$name", (host) => {
  test("turns stop a looping agent", async () => {
    const { code, stderr, laps } = await runLooping(host, "turns=3");
    expect([code, laps]).toEqual([12, 3]);
    expect(stderr).toContain("the budget is spent: turns");
  });

  test("tool calls stop a looping agent, which is warned first", async () => {
    const { box, code, stderr, laps } = await runLooping(host, "tool_calls=5");
    expect([code, laps]).toEqual([12, 5]);
    expect(stderr).toContain("the budget is spent: tool_calls 5 of 5");
    expect(box.model.heard.findIndex((turns) => turns.includes("used 80% of its budget"))).toBe(4);
    const costs = box.records("budget.spent").filter((record) => "cost_usd" in record);
    expect(costs.length > 0).toBe(host === DIALECTS.claude);
    expect(stderr.includes("reports no cost")).toBe(host !== DIALECTS.claude);
  });

  test("repeats stop a looping agent", async () => {
    const box = await rig(host);
    box.model.otherwise = host.shell("cat README.md");
    const { code, stderr } = await box.startRun().done;
    expect(code).toBe(12);
    expect(stderr).toContain("repeated_calls 3");
    expect(box.records("tool.called")).toHaveLength(3);
  });
});

test("claude: cost stops a looping agent", async () => {
  const { box, code, stderr, laps } = await runLooping(DIALECTS.claude, "cost_usd=0.02");
  expect(code).toBe(12);
  expect(stderr).toContain("the budget is spent: cost_usd");
  const cost = box.records("budget.spent").reduce((total, record) => total + (record.cost_usd ?? 0), 0);
  // The host learns a call's price only after it, so the last one goes past the limit.
  const price = cost / box.model.heard.length;
  expect(cost).toBeGreaterThanOrEqual(0.02);
  expect(cost - price).toBeLessThan(0.0201);
  expect(laps).toBeGreaterThan(1);
});
