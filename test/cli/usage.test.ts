import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.ts";

test.each([
  [["dr-auto"], "name a task"],
  [["dr-auto", "PROJ-42", "--env"], "not a task id"],
  [["dr-auto", "add", "CSV", "export"], "in quotes"],
  [["dr-auto", " ", "--env"], "brief"],
  [["dr-auto", "x", "--"], "no command"],
  [["dr-auto", "x", "--env", "--", "true"], "--env"],
  [["dr-auto", "x", "--wait", "soon", "--", "true"], "not a duration"],
  [["dr-auto", "x", "--budget", "turn=1", "--", "true"], '"turns"'],
  [["dr-auto", "x", "--complexity", "L9", "--", "true"], "L9"],
  [["dr-auto", "x", "--agent", "hal"], "hal"],
  [["dr-auto", "DEV-0404"], "no task DEV-0404"],
  [["dr-do", "--", "true"], "no current task"],
  [["dr", "staus"], "Did you mean status?"],
  [["dr", "status", "--jsn"], "Did you mean --json?"],
  [["dr", "hook", "hal"], "claude, codex, gemini"],
])("%j is refused with status 2 and nothing written", async (argv, message) => {
  const box = sandbox();
  const { code, stderr } = await box.run(argv);
  expect([code, stderr, box.exists("datarim")]).toEqual([2, expect.stringContaining(message), false]);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("bad configuration and a missing command leave nothing half-written", async () => {
  const box = sandbox({ "datarim/auto.yaml": "budgit: {}\n" });
  expect(await box.run(["dr-auto", "x", "--", "true"])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/auto.yaml:1: .*"budget"/),
  });
  expect((await box.dr("stop")).code).toBe(0);
  box.write({ "datarim/auto.yaml": "" });
  expect((await box.run(["dr-auto", "x", "--", "./absent.sh"])).code).toBe(127);
  expect((await box.run(["ls", "-A", "datarim"])).stdout).toBe("auto.yaml\n");
});

test("every command's help has an example", async () => {
  const box = sandbox();
  const names = [...(await box.dr("--help")).stdout.matchAll(/^ {2}(?!help|dr-)([a-z]+) /gm)].map(([, name]) => name);
  expect(names.length).toBeGreaterThan(25);
  for (const name of names) {
    expect(await box.dr(name, "--help")).toMatchObject({ code: 0, stdout: expect.stringMatching(/Example:\n.*dr/) });
  }
});

test("a closed pipe is no error, and NO_COLOR beats a forced colour", async () => {
  const box = sandbox();
  expect((await box.run(["sh", "-c", "dr --help | true; dr gate ls | true"])).stderr).toBe("");
  const colours = async (env) => (await box.run(["dr", "approve", "R-0"], { env })).stderr.includes("\x1b[");
  expect([await colours({ FORCE_COLOR: "1" }), await colours({ FORCE_COLOR: "1", NO_COLOR: "1" })]).toEqual([
    true,
    false,
  ]);
});
