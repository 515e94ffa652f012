import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { hook } from "../support/operator.ts";
import { sandbox } from "../support/sandbox.ts";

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
  expect(entries).toHaveLength(2);
  for (const entry of entries) fs.writeFileSync(path.join(entry.parentPath, entry.name), "junk");
  expect(await verdicts()).toEqual([true, false]);
  expect(await verdicts({ XDG_STATE_HOME: path.join(box.project, "README.md") })).toEqual([true, false]);
});
