import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { DIALECTS, EVERY_HOST } from "./dialects.ts";
import { rig } from "./rig.ts";

const { claude, codex, gemini } = DIALECTS;

test("claude: after a rate limit the run waits for the reset, and resumes the session", async () => {
  const box = await rig(claude);
  const error = { type: "rate_limit_error", message: "Too many requests. Try again in 1s." };
  box.model.steps = [
    claude.shell("echo before-the-limit"),
    { refuse: 429, headers: { "x-should-retry": "false" }, body: { type: "error", error } },
  ];
  expect((await box.startRun().done).code).toBe(0);
  expect(box.records("provider.limited")).toHaveLength(1);
  expect(box.model.heard.at(-1)).toMatch(/before-the-limit.*Go on with the do stage/s);
});

test("codex: a usage limit that ends in days goes to the operator, with its end", async () => {
  const box = await rig(codex);
  const reset = Math.floor(Date.now() / 1000) + 3 * 24 * 3600;
  box.model.otherwise = { refuse: 429, body: { error: { type: "usage_limit_reached", resets_at: reset } } };
  expect((await box.startRun().done).code).toBe(10);
  const late = Date.parse(box.records("provider.limited")[0].until) / 1000 - reset;
  expect(late).toBeGreaterThanOrEqual(0);
  expect(late).toBeLessThanOrEqual(60);
});

test("gemini: a spent quota makes the run wait", async () => {
  const box = await rig(gemini);
  const details = [{ "@type": "type.googleapis.com/google.rpc.QuotaFailure", violations: [{ quotaId: "PerDay" }] }];
  box.model.otherwise = { refuse: 429, body: { error: { code: 429, message: "Quota exceeded.", details } } };
  const run = box.startRun();
  await box.during(() => run.output.stderr.includes("provider is limiting requests; waiting"));
  await box.dr("stop", "DEV-0001");
  expect((await run.done).code).toBe(17);
});

describe.each(EVERY_HOST)("$name", (host) => {
  test("a host that is signed out is named, with the cure, before a task is made", async () => {
    const box = await rig(host);
    for (const name of [host.key, ...Object.keys(host.env(""))]) delete box.env[name];
    fs.rmSync(path.join(box.home, `.${host.name}`), { recursive: true });
    const { code, stderr } = await box.startRun().done;
    expect(code).toBe(2);
    expect(stderr).toMatch(new RegExp(`is signed out; run \`${host.name}`));
    expect(box.exists("datarim/tasks.md")).toBe(false);
  });
});
