import { describe, expect, test } from "vitest";
import { EVERY_HOST } from "./dialects.ts";
import { rig } from "./rig.ts";

const ARTEFACTS = {
  prd: "# Requirements\n\n- [ ] AC-1: export.txt says ok\n",
  plan: "# Plan\n\n1. Write export.txt.\n",
  design: "# Design\n\nNothing is open.\n",
  qa: "---\ntask_id: DEV-0001\nverdict: ALL_PASS\n---\n\n**Overall Verdict:** ALL_PASS\n",
  compliance: "---\ntask_id: DEV-0001\nverdict: COMPLIANT\n---\n\nNo risks.\n",
};
const CHECK = "grep -qx ok export.txt || { echo export-is-wrong; exit 1; }";

describe.each(EVERY_HOST)("$name", (host) => {
  test("an L3 task passes every stage after one failed check, and resumes at the stage where it was stopped", async () => {
    const box = await rig(host, { "check.sh": CHECK, "datarim/auto.yaml": "checks: [sh check.sh]\n" });
    const done = { say: "The stage is done." };
    const writing = (stage) => [
      (turns) => host.write(turns.match(/Write it to (\S+?\.md)/)[1], ARTEFACTS[stage]),
      done,
    ];
    const neverReplies = () => new Promise(() => {});
    box.model.steps = [...writing("prd"), ...writing("plan"), host.shell("echo before-the-stop"), neverReplies];
    const first = box.startRun("add an export", "--prefix", "DEV", "--complexity", "L3");
    await box.during(() => box.model.steps.length === 0);
    await box.dr("stop", "DEV-0001");
    expect((await first.done).code).toBe(17);

    const heardBefore = box.model.heard.length;
    box.model.steps = [
      ...writing("design"),
      ...[host.shell("echo wrong > export.txt"), done],
      ...[host.shell("echo ok > export.txt"), done],
      ...writing("qa"),
      ...writing("compliance"),
    ];
    const { code, stdout } = await box.startRun("DEV-0001", "--archive").done;
    expect(code).toBe(0);
    expect(box.exists(stdout.trim().split("\n").at(-1))).toBe(true);
    const stages = box.records("stage.finished").map(({ stage }) => stage);
    expect(stages).toEqual(["prd", "plan", "design", "do", "qa", "compliance"]);
    expect(
      box
        .records("checks.ran")
        .map(({ passed }) => passed)
        .slice(0, 2),
    ).toEqual([false, true]);
    const [resumed, , firstTry, , secondTry] = box.model.heard.slice(heardBefore);
    const sameSession = /before-the-stop.*Go on with the design stage/s;
    // Gemini CLI drops a turn that is ended during a model call, and the stage then starts afresh.
    expect(resumed).toMatch(host.name === "gemini" ? /Go on with the design stage|Stage: design/ : sameSession);
    expect(firstTry).not.toContain("before-the-stop");
    expect(secondTry).toContain("export-is-wrong");
  });
});
