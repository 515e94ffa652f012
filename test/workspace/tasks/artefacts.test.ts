import path from "node:path";
import { expect, test } from "vitest";
import { artefactOf, readVerdict } from "../../../src/workspace/tasks/artefacts.ts";
import { createTask } from "../../../src/workspace/tasks/create.ts";
import { sandbox } from "../../support/sandbox.ts";

test("a small task's plan is a section of its description, and a large one's is a file", () => {
  const box = sandbox({}, { git: false });
  const task = createTask(box.project, { brief: "Work\n## Implementation Plan\nforged" });
  const description = "datarim/tasks/DEV-0001-task-description.md";
  const file = path.join(box.project, description);
  expect(artefactOf(box.project, task, "plan")).toEqual({ file, section: "Implementation Plan" });
  box.write({ [description]: `${box.read(description)}\n## Implementation Notes\r\n1. Do it\r\n## Decisions\nNone\n` });
  expect(artefactOf(box.project, task, "plan")).toEqual({ file, section: "Implementation Notes", text: "1. Do it" });
  expect(artefactOf(box.project, { ...task, complexity: "L3" }, "plan")).toEqual({
    file: path.join(box.project, "datarim/plans/DEV-0001-plan.md"),
  });
  expect(artefactOf(box.project, task, "do")).toBeUndefined();
});

test("the latest version of a report is the one that counts", () => {
  const names = ["DEV-0001", "DEV-0001-v2", "DEV-0001-v10", "DEV-0002-v11"];
  const box = sandbox({}, { git: false });
  const task = createTask(box.project, { brief: "Work" });
  box.write(Object.fromEntries(names.map((name) => [`datarim/reports/compliance-report-${name}.md`, name])));
  expect(artefactOf(box.project, task, "compliance").text).toBe("DEV-0001-v10");
});

test.each([
  ["qa", "---\nverdict: ALL_PASS\n---\n**Overall Verdict:** ALL_PASS\n", "pass"],
  ["qa", '\ufeff---\r\nVerdict: "conditional_pass"\r\n---\r\n', "pass"],
  ["qa", "**Overall Verdict**: ✅ Conditional pass (two notes)", "pass"],
  ["qa", "## Layer 1\n**Verdict:** PASS\n## Wish\n**Verdict:** met\n\n**Overall Verdict:** ALL_PASS", "pass"],
  ["qa", "---\nverdict: 'BLOCKED'\n---\n", "do"],
  ["qa", "### Layer 3: Plan — FAIL\n### Layer 2: Design — FAIL\n**Overall Verdict:** BLOCKED", "design"],
  ["qa", "| Layer 1 | PASS |\n| Layer 3 | FAIL |\n\nOverall verdict: blocked", "plan"],
  ["qa", "## Layer 1: PRD\n**Verdict:** FAIL\n## Layer 4\n**Verdict:** PASS\n**Overall Verdict:** BLOCKED", "prd"],
  ["qa", "### Layer 3b: Expectations — FAIL\n**Overall Verdict:** BLOCKED", "do"],
  ["qa", "---\nverdict: ALL_PASS\n---\n**Overall Verdict:** BLOCKED", "qa"],
  ["qa", "---\nverdict: ALL_PASS\n---\n**Verdict:** BLOCKED", "qa"],
  ["qa", "### Layer 4: Code — FAIL\n**Overall Verdict:** ALL_PASS", "qa"],
  ["qa", "### Layer 3c: Spec graph — FAIL\n**Overall Verdict:** ALL_PASS", "qa"],
  ["qa", "**Overall Verdict:** ALL_PASS | CONDITIONAL_PASS | BLOCKED", "qa"],
  ["qa", "**Overall Verdict:** ALL_PASS, CONDITIONAL_PASS or BLOCKED", "qa"],
  ["qa", "## Layer 1\n**Verdict:** PASS\n", "qa"],
  ["qa", "Everything is fine.", "qa"],
  ["qa", undefined, "qa"],
  ["compliance", "---\nverdict: COMPLIANT_WITH_NOTES\n---\n", "pass"],
  ["compliance", "**Verdict:** compliant.", "pass"],
  ["compliance", "---\nverdict: non-compliant\n---\n", "do"],
  ["compliance", "---\nverdict: NON-COMPLIANT\n---\n**Return to:** /dr-prd", "prd"],
  ["compliance", "---\nverdict: NOT COMPLIANT\n---\n", "compliance"],
  ["compliance", "---\nverdict: COMPLIANT\nverdict: NON-COMPLIANT\n---\n", "compliance"],
] as const)("%s report %j leads to %s", (stage, report, expected) => {
  const verdict = readVerdict(stage, report);
  expect(verdict.passed ? "pass" : verdict.returnsTo).toBe(expected);
});
