import { expect, test } from "vitest";
import { allocateId } from "../../../src/workspace/tasks/allocate.ts";
import { sandbox, until } from "../../support/sandbox.ts";

test("commands that start at once get different ids, and every index line", async () => {
  const box = sandbox();
  const results = await Promise.all([1, 2, 3, 4, 5, 6].map((number) => box.run(["dr-init", `Job ${number}`])));
  expect(results.map(({ stderr }) => stderr).join("")).toBe("");
  const ids = results.map(({ stdout }) => stdout.trim());
  expect(ids.toSorted()).toEqual([1, 2, 3, 4, 5, 6].map((number) => `DEV-000${number}`));
  for (const [position, id] of ids.entries())
    expect(box.read("datarim/tasks.md")).toContain(`- ${id} · in_progress · P2 · L1 · Job ${position + 1} → `);
});

test("ids are allocated while folders come and go in the workspace", async () => {
  const box = sandbox({ "datarim/tasks.md": "" }, { git: false });
  const churn = `for (let n = 0; ; n++) {
    fs.mkdirSync("datarim/busy-" + (n % 20) + "/inner", { recursive: true });
    fs.rmSync("datarim/busy-" + ((n + 10) % 20), { recursive: true, force: true });
    fs.writeFileSync("churning", "");
  }`;
  box.start([process.execPath, "-e", churn]);
  await until(() => box.exists("churning"));
  const ids = Array.from({ length: 50 }, () => allocateId(box.project, "DEV"));
  expect(ids.at(-1)).toBe("DEV-0050");
});

test("a valid marker for another task is no mismatch, and an expired one gives one warning", async () => {
  const box = sandbox();
  box.activate("DEV-0001");
  expect(await box.run(["dr-init", "Second job"])).toMatchObject({ code: 0, stdout: "DEV-0002\n", stderr: "" });
  box.write({ "datarim/.auto-mode-active": "task_id: DEV-0001\nactivated_at: 2020-01-01T00:00:00Z\n" });
  const { stdout, stderr } = await box.run(["dr-init", "Third job"]);
  expect([stdout, stderr]).toEqual(["DEV-0003\n", expect.stringMatching(/^[^\n]*marker expired[^\n]*\n$/)]);
});

test("an id starts a backlog item, and is never taken for a brief", async () => {
  const box = sandbox({ "datarim/backlog.md": "- WEB-0004 · pending · P1 · L3 · Dark mode\n" }, { git: false });
  const refused = [
    [["WEB-0005"], "not in the backlog"],
    [["WEB-4"], "not a task id"],
    [["WEB-0004", "--priority", "P0"], "describe a new task"],
    [["dark", "mode"], "put the brief in quotes"],
  ];
  for (const [words, cause] of refused)
    expect(await box.run(["dr-init", ...words])).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  expect(box.exists("datarim/tasks.md")).toBe(false);
  const { json } = await box.run(["dr-init", "web-0004", "--json"]);
  expect(json).toMatchObject({ id: "WEB-0004", title: "Dark mode", complexity: "L3", priority: "P1" });
  expect((await box.run(["dr-init", "WEB-0004"])).stderr).toContain("already exists");
});
