import path from "node:path";
import { expect, test } from "vitest";
import { loadConfig, overrideBudget } from "../../src/workspace/config/load.ts";
import { locate } from "../../src/workspace/locate.ts";
import { sandbox, writeFiles } from "../support/sandbox.ts";

function load(project, user = "") {
  const box = sandbox({ "datarim/auto.yaml": project }, { git: false });
  writeFiles(box.home, { ".config/dr-auto/config.yaml": user });
  return loadConfig(box.project, box.env);
}

test("no file gives the documented defaults", () => {
  expect(load("# nothing yet\n")).toMatchObject({
    agent: "auto",
    budget: { turns: 500, tool_calls: 2000, wall_time: "8h", cost_usd: 25, result_bytes: 100000, repeated_calls: 3 },
    operator: { wait: "30m" },
  });
});

test("the project's file is over the user's, and gate lists add up", () => {
  const config = load(
    "budget: { turns: 5 }\ngate: { protected_branches: [release] }",
    "budget: { turns: 9, tool_calls: 7 }\ngate: { protected_branches: [stable] }",
  );
  expect(config.budget).toMatchObject({ turns: 5, tool_calls: 7 });
  expect(config.gate.protected_branches).toEqual(["stable", "release"]);
});

test("a file as people save and type it reads as a clean one", () => {
  const clean = load("agent: claude\nchecks: [npm test]\nbudget:\n  turns: 5\n");
  expect(load('\ufeff---\r\nAgent: "Claude"\r\n\r\nchecks: npm test\r\ngate:\r\nbudget:\r\n  turns: "5"\r\n')).toEqual(
    clean,
  );
  expect(load("# policy\ragent:\u00a0claude\rchecks: [npm test]\rbudget:\r  turns: 5\r")).toEqual(clean);
});

test.each([
  ["budget:\n  turns: 5\n  tool_cals: 9\n", /auto\.yaml:3: unknown key "budget.tool_cals".*"tool_calls"/],
  ["agent:\n  comand: x\n", /auto\.yaml:2: unknown key "agent.comand".*"command"/],
  ["gate:\n  rules:\n    - { match: x, class: deploy }\n", /:3: gate.rules.0.class must be one of/],
  ["budget: { turns: lots }", /budget.turns must be a number/],
  ["operator: { wait: soon }", /operator.wait must be a duration/],
  ["gate: { non_production: [prod-eu] }", /production-like/],
  ["autonomy: { rules: { business: agent } }", /is always operator/],
  ["operator:\n  notify: { command: x }\n", /:2: operator.notify may not come from a repository/],
  ["coworker: { url: 'http://localhost' }", /may not come from a repository/],
  ["a: [1\n", /not valid YAML/],
  ["budget: {}\nbudget: {}\n", /:2: not valid YAML/],
  ["- one\n", /must be a mapping/],
  ["#".repeat(2 ** 20 + 1), /larger than the limit of 1 MB/],
])("refuses bad configuration %#", (text, message) => expect(() => load(text)).toThrow(message));

test("the user's own file may name a notice, and a safe target may resemble production", () => {
  const config = load("gate: { non_production: [preprod, product-demo] }", "operator: { notify: { command: x } }");
  expect(config.operator.notify).toEqual({ command: "x" });
});

test("--budget overrides one limit at a time", () => {
  const config = load("");
  expect(overrideBudget(config, ["turns=3,wall_time=1h", "actions=read,edit"]).budget).toEqual({
    ...config.budget,
    turns: 3,
    wall_time: "1h",
    actions: ["read", "edit"],
  });
  expect(() => overrideBudget(config, ["turn=3"])).toThrow(/nearest valid key is "turns"/);
  expect(() => overrideBudget(config, ["turns"])).toThrow(/not key=value/);
});

test("a worktree is its own project, and shares the main checkout's workspace", () => {
  const box = sandbox({ "src/a.txt": "" });
  const worktree = path.join(box.home, "other");
  box.git("worktree", "add", "-q", worktree);
  expect(locate(path.join(worktree, "src"), {})).toEqual({ project: worktree, root: box.project });
  expect(locate(worktree, { DATARIM_ROOT: box.home }).root).toBe(box.home);
  writeFiles(box.home, { "datarim/tasks.md": "# Tasks\n" });
  expect(locate(box.project, {}).root).toBe(box.home);
});
