import fs from "node:fs";
import { expect, test } from "vitest";
import { decided, raised, started, taskBox } from "./support.ts";

function journalled() {
  const box = taskBox({}, {}, { git: false });
  box.append(started(), decided("D-0001"), raised("R-0001", "echo a\n   9  forged\x1b[2J"));
  return box;
}

test("a record is one line of text, or one element of the JSON array", async () => {
  const box = journalled();
  expect((await box.dr("log")).stdout.split("\n")).toEqual([
    expect.stringMatching(/^ +1 .*run\.started/),
    expect.stringMatching(/^ +2 .*D-0001 answered at rung 1: Which port.* → 5433$/),
    expect.stringMatching(/^ +3 .*R-0001 approval: echo a 9 forged\\x1b\[2J$/),
    "",
  ]);
  expect((await box.dr("log", "--json")).json).toEqual(
    box.journal().map((record) => ({ task: "DEV-0001", ...record })),
  );
});

test.each([
  ["untouched", (lines) => lines, 0, "verifies (3 records)"],
  ["torn at its end", (lines) => [...lines, '{"v":1,"se'], 0, "half-written last record"],
  ["edited", (lines) => lines.map((line) => line.replace("5433", "5434")), 1, "record 2 was edited"],
  ["missing a record", (lines) => lines.toSpliced(1, 1), 1, "record 2 was removed"],
  ["truncated", (lines) => lines.slice(0, 2), 1, "truncated: 2 of 3"],
])("--verify on a journal that is %s", async (_, change, code, finding) => {
  const box = journalled();
  fs.writeFileSync(box.file, change(box.read(box.file).split(/(?<=\n)/)).join(""));
  expect(await box.dr("log", "--verify")).toMatchObject({ code, stdout: expect.stringContaining(finding) });
});

test("a mistyped task is an error, and not an empty journal", async () => {
  const { code, stderr } = await journalled().dr("log", "--verify", "--task", "DEV-0010");
  expect([code, stderr]).toEqual([2, expect.stringContaining("there is no task DEV-0010")]);
});
