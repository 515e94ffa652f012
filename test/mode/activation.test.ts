import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { checkMode } from "../../src/mode/activation.ts";
import { removeMarker, writeMarker } from "../../src/mode/marker.ts";
import { STAGES } from "../../src/workspace/stages.ts";
import { fakeTool } from "../support/operator.ts";
import { sandbox } from "../support/sandbox.ts";

const MARKER = "datarim/.auto-mode-active";
const hoursAgo = (hours) => new Date(Date.now() - hours * 3_600_000).toISOString();
const marker = (hours, task = "DEV-0001") => `task_id: ${task}\nactivated_at: ${hoursAgo(hours)}\n`;
const modeOf = (box, task = "DEV-0001") => checkMode(box.project, task, { DATARIM_AUTO_MODE: "1" });

const FAULTS = {
  "marker is missing": (box) => fs.rmSync(path.join(box.project, MARKER)),
  "marker is malformed": (box) => box.write({ [MARKER]: "task_id: [DEV" }),
  "marker is for another task": (box) => box.write({ [MARKER]: marker(0, "OPS-0009") }),
  "marker expired 3h ago": (box) => box.write({ [MARKER]: marker(27) }),
  "marker is dated 2h in the future": (box) => box.write({ [MARKER]: marker(-2) }),
  "marker is tracked by git": (box) => box.git("add", "-f", MARKER),
};

describe.each(Object.entries(FAULTS))("%s", (cause, spoil) => {
  test("gives manual mode and one warning from every stage command, and gates hold", async () => {
    const box = sandbox();
    const deploys = fakeTool(box, "vercel");
    box.activate();
    spoil(box);
    for (const stage of STAGES) {
      const { code, stderr } = await box.run([`dr-${stage}`, "--", "true"]);
      expect(stderr.match(/warning.*/g)).toEqual([expect.stringContaining(cause)]);
      expect(code).toBe(10);
    }
    expect((await box.run(["dr-archive"])).stderr).toContain(cause);
    expect(await box.dr("status", "--check", "--json")).toMatchObject({ code: 3, json: { active: false } });
    expect((await box.run(["dr-do", "--", "sh", "-c", "vercel --prod"])).code).toBe(10);
    expect(deploys()).toEqual([]);
  });
});

test("a valid marker written by hand gives auto mode, with no warning", async () => {
  const box = sandbox();
  box.activate();
  const { code, stderr } = await box.run(["dr-do", "--", "true"]);
  expect([code, stderr.includes("warning")]).toEqual([0, false]);
  expect((await box.dr("status", "--check")).code).toBe(0);
  expect(box.exists(MARKER)).toBe(true);
  expect(checkMode(box.project, "DEV-0001", {}).active).toBe(false);
});

test("in manual mode a stage's result waits for the operator, who can accept it", async () => {
  const box = sandbox();
  const stage = () => box.run(["dr-do", "DEV-0001", "--wait", "0", "--", "sh", "-c", "echo once >> made"]);
  expect(await stage()).toMatchObject({ code: 10, stderr: expect.not.stringContaining("warning") });
  expect([box.exists("made"), box.exists(MARKER)]).toEqual([true, false]);
  await box.dr("approve", (await box.dr("inbox", "--json")).json[0].id, "--yes");
  expect([(await stage()).code, box.read("made")]).toEqual([0, "once\n"]);
});

test.each([
  [`\ufefftask_id: "dev-0001"\r\n\r\nactivated_at: '${hoursAgo(23.9)}'\r\nspace:\r\n`, true],
  [`# by hand\nTask_ID: DEV-0001\nactivated_at: ${hoursAgo(1).replace("T", " ").slice(0, 19)}\n`, true],
  [`task_id: DEV-0001\nactivated_at: ${hoursAgo(-3).slice(0, 19)}+03:00\n`, true],
  [`task_id:\u00a0DEV-0001\ractivated_at: ${hoursAgo(1)}\r`, true],
  [marker(-0.03), true],
  [marker(24), false],
  [`${marker(1)}task_id: DEV-0001\n`, false],
  ["task_id: DEV-0001\nactivated_at: today\n", false],
  ["task_id: DEV-0001\n", false],
  ["", false],
])("the marker %j is active: %s", (text, active) => {
  const box = sandbox({}, { git: false });
  box.write({ [MARKER]: text });
  expect(modeOf(box).active).toBe(active);
});

test("a second task gets its own marker, which is read first and has no fallback", () => {
  const box = sandbox();
  writeMarker(box.project, "DEV-0001", "bootstrap");
  expect(writeMarker(box.project, "DEV-0002", "bootstrap")).toMatch(/\.auto\/DEV-0002\.mode$/);
  expect([modeOf(box).active, modeOf(box, "DEV-0002").active]).toEqual([true, true]);
  removeMarker(box.project, "DEV-0002");
  expect([modeOf(box).active, modeOf(box, "DEV-0002").active]).toEqual([true, false]);
  box.write({ "datarim/.auto/DEV-0001.mode": "junk" });
  expect(modeOf(box).active).toBe(false);
});

test("--env, a stage and dr-archive take a task to its archive, and only the archive shows in git", async () => {
  const box = sandbox({ "work.sh": "#!/bin/sh\necho worked\n" }, { name: "my prøject" });
  const { code, stdout } = await box.run([
    "sh",
    "-ec",
    'eval "$(dr-auto "tidy up" --env)"; dr-do -- ./work.sh; dr-archive',
  ]);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/^worked\n.*archive-DEV-0001\.md\n$/)]);
  expect(box.git("status", "--porcelain", "-uall")).toBe("?? documentation/archive/development/archive-DEV-0001.md");
  expect(box.exists(MARKER)).toBe(false);
});
