import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { assess } from "../../src/gate/assess.ts";
import { gateContext } from "../../src/gate/context.ts";
import { followerOf } from "../../src/gate/launch/followers.ts";
import { WITHOUT_FOLLOWER } from "../../src/gate/read-only.ts";
import { FAMILIES } from "../../src/gate/rules/families.ts";
import { openSession } from "../../src/mode/session.ts";
import { bashPayload, hook } from "../support/operator.ts";
import { packageRoot, sandbox } from "../support/sandbox.ts";

const isDenied = async (box, command, env = {}) => (await hook(box, command, env)).stdout.includes('"deny"');

test("a hook follows an edit of the configuration at once, even one of equal length", async () => {
  const rule = (tool) => ({ "datarim/auto.yaml": `gate: { rules: [{ match: "${tool} *", class: prod-deploy }] }` });
  const box = sandbox(rule("aaa"));
  expect([await isDenied(box, "aaa go"), await isDenied(box, "bbb go")]).toEqual([true, false]);
  box.write(rule("bbb"));
  expect([await isDenied(box, "aaa go"), await isDenied(box, "bbb go")]).toEqual([false, true]);
});

test("a hook judges the same when its cache is junk or cannot be written", async () => {
  const box = sandbox({ "datarim/auto.yaml": "gate: { protected_branches: [release] }" });
  const verdicts = async (env = {}) => [
    await isDenied(box, "git push -f origin release", env),
    await isDenied(box, "git push -f origin topic", env),
  ];
  expect(await verdicts()).toEqual([true, false]);
  const cache = path.join(box.home, ".local/state/dr-auto/cache");
  const entries = fs.readdirSync(cache, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const kinds = entries.map(({ name }) => name.replace(/-(?:\d+\..*|[\da-f]{16})$/, "")).sort();
  expect(kinds).toEqual(["config", "core", "rules-ci", "rules-git"]);
  for (const entry of entries) fs.writeFileSync(path.join(entry.parentPath, entry.name), "junk");
  expect(await verdicts()).toEqual([true, false]);
  expect(await verdicts({ XDG_STATE_HOME: path.join(box.project, "README.md") })).toEqual([true, false]);
});

function copyOfPackage(box) {
  const copy = path.join(box.base, "package");
  for (const name of ["bin", "dist", "package.json"])
    fs.cpSync(path.join(packageRoot, name), path.join(copy, name), { recursive: true });
  fs.symlinkSync(path.join(packageRoot, "node_modules"), path.join(copy, "node_modules"));
  return copy;
}

test.each(["guard.cjs", "core.cjs"])("without %s, a hook blocks a tool call and lets a turn end", async (name) => {
  const box = sandbox();
  const copy = copyOfPackage(box);
  const send = (input) => box.run(["node", path.join(copy, "bin/dr.cjs"), "hook", "claude"], { input });
  const call = JSON.stringify(bashPayload(box.project, "ls"));
  expect((await send(call)).code).toBe(0);
  const files = fs.readdirSync(path.join(copy, "dist"), { recursive: true });
  fs.rmSync(
    path.join(
      copy,
      "dist",
      files.find((file) => path.basename(file) === name),
    ),
  );
  expect(await send(call)).toMatchObject({ code: 2, stderr: expect.stringContaining("install it again") });
  expect((await send("not JSON")).code).toBe(2);
  for (const event of ["Stop", "AfterAgent"])
    expect((await send(JSON.stringify({ hook_event_name: event }))).code).toBe(1);
});

test("a hook denies a call that needs a part of the guard that is gone", async () => {
  const box = sandbox();
  const copy = copyOfPackage(box);
  const denies = async (command) => {
    const input = JSON.stringify(bashPayload(box.project, command));
    const { stdout, code } = await box.run(["node", path.join(copy, "bin/dr.cjs"), "hook", "claude"], { input });
    return code === 2 || stdout.includes('"deny"');
  };
  const remove = (part) => {
    const folder = fs.readdirSync(path.join(copy, "dist")).find((name) => name.startsWith("guard-"));
    fs.rmSync(path.join(copy, "dist", folder, `${part}.cjs`));
  };
  expect([await denies("git push origin topic"), await denies("ls")]).toEqual([false, false]);
  remove("rules-git");
  expect([await denies("git push origin topic"), await denies("ls")]).toEqual([true, false]);
  remove("rare");
  expect([await denies("vercel --prod"), await denies("ls")]).toEqual([true, false]);
});

test("no tool that is spared the look-up of a follower has one", () => {
  expect([...WITHOUT_FOLLOWER, "xargs"].filter((tool) => followerOf(tool))).toEqual(["xargs"]);
});

// The guard's bundle loads modules in the order of their use, which differs from call to call and from the source's.
test("in a fresh guard, each family's first example is gated as it is from source", async () => {
  const box = sandbox();
  const context = gateContext(openSession({ cwd: box.project, env: box.env }));
  const examples = FAMILIES.flatMap(({ rules }) => {
    const gated = rules.flatMap(({ examples }) => examples.gated).filter((text) => typeof text === "string");
    return gated.slice(0, 1);
  });
  for (const text of examples) {
    const [finding] = assess({ kind: "shell", text }, context).findings;
    const expected = finding ? expect.stringContaining(finding.class) : "";
    expect((await hook(box, text)).stdout, text).toEqual(expected);
  }
  expect(examples.length).toBeGreaterThan(40);
});
