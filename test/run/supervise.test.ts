import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { fakeTool, hook, isRunning, nextRequest, script } from "../support/operator.ts";
import { sandbox, until, writeFiles } from "../support/sandbox.ts";

const MARKER = "datarim/.auto-mode-active";

/** Starts a run with a child that ignores SIGTERM, an orphan, and one with no environment. */
async function startBusyRun(box, task = "DEV-0001") {
  const pids = path.join(box.base, `${task}.pids`);
  const body = `(trap '' TERM; exec sleep 600) & a=$!
    b=$(sleep 600 >/dev/null 2>&1 & echo $!)
    env -i /bin/sleep 600 & echo $$ $a $b $! > '${pids}'
    wait`;
  const run = box.start(["dr-auto", task, "--", script(box, body, `${task}.sh`)]);
  const started = await until(() => box.exists(pids) && box.read(pids).match(/\d+/g));
  return { ...run, survivors: () => started.filter(isRunning) };
}

test("a wrapped command keeps its arguments, stdin, stdout and status", async () => {
  const box = sandbox();
  const task = script(box, 'cat; printf "[%s]" "$@"; dr status --check >/dev/null && exit 42');
  const result = await box.run(["dr-auto", "copy", "--", task, "a b", "--json", "", "--"], { input: "in " });
  expect(result).toMatchObject({ code: 42, stdout: "in [a b][--json][][--]" });
  expect([box.exists(MARKER), box.git("status", "--porcelain")]).toEqual([false, ""]);
  expect((await box.run(["dr-auto", "DEV-0001", "--", "sh", "-c", "kill -TERM $$"])).code).toBe(143);
});

test("with no terminal, a signal to the supervisor reaches the command", async () => {
  const box = sandbox();
  const run = box.start([
    "dr-auto",
    "nap",
    "--",
    script(box, "trap 'exit 9' INT; echo ready; while :; do sleep 1; done"),
  ]);
  await until(() => run.output.stdout);
  run.child.kill("SIGINT");
  expect((await run.done).code).toBe(9);
});

test.each([
  ["dr stop", async (box) => expect((await box.dr("stop")).code).toBe(0)],
  ["the kill switch", (box) => writeFiles(box.home, { ".config/datarim-cli/HALT": "" })],
  ["a deleted marker", (box) => fs.rmSync(path.join(box.project, MARKER))],
  ["an expired marker", (box) => box.write({ [MARKER]: "task_id: DEV-0001\nactivated_at: 2020-01-01T00:00:00Z\n" })],
])("%s ends every process of the run with status 17", async (_, stop) => {
  const box = sandbox();
  const run = await startBusyRun(box);
  expect(run.survivors()).toHaveLength(4);
  await stop(box);
  expect([(await run.done).code, run.survivors(), box.exists(MARKER)]).toEqual([17, [], false]);
  expect((await box.dr("handoff")).code).toBe(0);
});

test("nothing that a finished command left in the background runs on ungated", async () => {
  const box = sandbox();
  const { code, stdout } = await box.run(["dr-auto", "nap", "--", "sh", "-c", "sleep 600 >/dev/null 2>&1 & echo $!"]);
  expect([code, isRunning(stdout)]).toEqual([0, false]);
});

test("after the supervisor is killed, calls are denied and the next command recovers", async () => {
  const box = sandbox();
  const run = await startBusyRun(box);
  const inside = { DATARIM_RUN_ID: JSON.parse(box.read("datarim/.auto/DEV-0001/run.json")).id };
  expect((await hook(box, "ls", inside)).stdout).toBe("");
  run.child.kill("SIGKILL");
  await until(() => !isRunning(run.child.pid));
  expect(await hook(box, "ls -l", inside)).toMatchObject({ stdout: expect.stringContaining("supervisor is gone") });
  expect((await box.dr("status")).stderr).toContain("crashed");
  expect([run.survivors(), box.exists(MARKER)]).toEqual([[], false]);
  expect((await box.run(["dr-auto", "DEV-0001", "--", "true"])).code).toBe(0);
});

test("an action cut off by a crash runs again only under an approval that says so", async () => {
  const box = sandbox();
  const deploys = fakeTool(box, "vercel", { body: "exec sleep 600" });
  const run = box.start(["dr-auto", "ship", "--", script(box, "vercel --prod")]);
  await box.dr("approve", (await nextRequest(box)).id, "--yes");
  await until(() => deploys().length);
  run.child.kill("SIGKILL");
  await until(() => !isRunning(run.child.pid));
  expect((await box.run(["dr-auto", "DEV-0001", "--wait", "0", "--", script(box, "vercel --prod")])).code).toBe(10);
  expect((await box.dr("inbox")).stdout).toContain("its outcome is unknown");
  expect(deploys()).toHaveLength(1);
});

test("tasks run side by side, also in worktrees, with one inbox and separate approvals", async () => {
  const box = sandbox();
  fakeTool(box, "vercel");
  box.git("worktree", "add", "-q", "../other");
  const first = await startBusyRun(box);
  expect(await box.run(["dr-auto", "DEV-0001", "--", "true"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("already running"),
  });
  const second = box.start(["dr-auto", "OPS-0001", "--", script(box, "dr status --check && vercel --prod")], {
    cwd: "../other",
  });
  const request = await nextRequest(box);
  expect(request.task).toBe("OPS-0001");
  expect((await box.dr("stop")).code).toBe(2);
  await box.dr("stop", "DEV-0001");
  await box.dr("approve", request.id, "--yes");
  expect([(await first.done).code, (await second.done).code]).toEqual([17, 0]);
  expect(box.journal("DEV-0001").some(({ type }) => type.startsWith("request"))).toBe(false);
});

test("a policy that changes under a run pauses it, and the resume needs the difference approved", async () => {
  const box = sandbox();
  const run = await startBusyRun(box);
  box.write({ "datarim/auto.yaml": "budget: { turns: 9000 }\n" });
  expect((await run.done).code).toBe(10);
  const resume = () => box.run(["dr-auto", "DEV-0001", "--wait", "0", "--", "echo", "ran"]);
  expect(await resume()).toMatchObject({ code: 10, stdout: "" });
  expect((await box.dr("inbox")).stdout).toMatch(/- budget.turns: 500\n.*\+ budget.turns: 9000/);
  await box.dr("approve", (await nextRequest(box)).id, "--yes");
  expect(await resume()).toMatchObject({ code: 0, stdout: "ran\n" });
});

test("a comment or a new wait in the configuration is no change of policy", async () => {
  const box = sandbox();
  await box.run(["dr-auto", "DEV-0001", "--budget", "turns=7", "--", "true"]);
  box.write({ "datarim/auto.yaml": "# ours\noperator: { wait: 0 }\n" });
  expect((await box.run(["dr-auto", "DEV-0001", "--", "true"])).code).toBe(0);
});

test("a pause_when probe that starts to fail pauses the run", async () => {
  const contract =
    "interaction_contract: { intervention: { pause_when: [{ name: queue, run: 'test ! -e backed-up' }] } }";
  const box = sandbox({ "datarim/auto.yaml": contract });
  const run = await startBusyRun(box);
  box.write({ "backed-up": "" });
  expect(await run.done).toMatchObject({ code: 10, stderr: expect.stringContaining("the queue probe failed") });
});

test.each([
  ["true", 0, true],
  ["false", 10, false],
])("the acceptance probe `%s` runs after an approved action", async (probe, status, goesOn) => {
  const box = sandbox({ "datarim/auto.yaml": `interaction_contract: { acceptance: { probe: "${probe}" } }` });
  const deploys = fakeTool(box, "vercel");
  const run = box.start(["dr-auto", "ship", "--", script(box, "vercel --prod\n: > went-on")]);
  await box.dr("approve", (await nextRequest(box)).id, "--yes");
  expect([(await run.done).code, deploys().length, box.exists("went-on")]).toEqual([status, 1, goesOn]);
});

test("a wrapped command and dr run keep further descriptors, files and pipes alike", async () => {
  const box = sandbox();
  const inner = script(box, "echo file >&3; echo pipe >&7; dr run -- sh -c 'echo nested >&3'");
  const { stdout } = await box.run(["sh", "-c", `dr-auto DEV-0001 -- ${inner} 3>log 7>&1 | cat`]);
  expect([box.read("log"), stdout]).toEqual(["file\nnested\n", "pipe\n"]);
});

test("a script whose supervisor is killed does not carry on past a refused command", async () => {
  const box = sandbox();
  const deploys = fakeTool(box, "vercel");
  const run = box.start(["dr-auto", "DEV-0001", "--", script(box, "vercel --prod; : > went-on")]);
  await nextRequest(box).then(() => run.child.kill("SIGKILL"));
  await run.done;
  expect([deploys(), box.exists("went-on")]).toEqual([[], false]);
});

test("dr stop of another task names the one that still runs", async () => {
  const box = sandbox();
  await startBusyRun(box);
  const stderr = expect.stringContaining("DEV-0001 is still running");
  expect(await box.dr("stop", "DEV-0011")).toMatchObject({ code: 0, stderr });
});

test("beside the user's own datarim/.gitignore, our state stays out of git", async () => {
  const box = sandbox({ "datarim/.gitignore": "*.bak\n" });
  box.write({ "datarim/auto.yaml": "" });
  const { stdout } = await box.run(["dr-auto", "tidy", "--", "git", "status", "-s"]);
  expect([stdout, box.read("datarim/.gitignore")]).toEqual(["?? datarim/auto.yaml\n", "*.bak\n"]);
});
