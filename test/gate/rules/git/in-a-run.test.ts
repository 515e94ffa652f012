import { expect, test } from "vitest";
import { sandbox } from "../../../support/sandbox.ts";

// Out of the gate's sight until it runs, as a real test suite is, so that only the shims judge it.
const SUITE = `#!/bin/sh
set -e
unset DATARIM_RUN_ID; d=$(mktemp -d); export HOME="$d/home"; mkdir "$HOME"; cd "$d"
git config --global user.name t; git config --global user.email t@example.com
git init -q --bare r.git; git clone -q r.git w 2>/dev/null; cd w
echo 1 > a; git add a; git commit -qm one; git push -qf origin HEAD:main
echo 2 > a; git reset -q --hard; git clean -qfdx; git gc -q --prune=now
rm -rf .git "$HOME"; cd /; rm -rf "$d"; echo passed
`;

test("a test suite that wrecks its own repositories raises no request, and the workspace's remote stays gated", async () => {
  const box = sandbox({ ".gitignore": "node_modules\n" });
  const remote = box.addRemote();
  const before = remote.tip();
  box.write({ "node_modules/.bin/suite": SUITE, "node_modules/.bin/wreck": "#!/bin/sh\ngit push -f origin main\n" });
  const run = (program) => box.run(["dr-auto", "DEV-0001", "--wait", "0", "--", `node_modules/.bin/${program}`]);
  expect(await run("suite")).toMatchObject({ code: 0, stdout: "passed\n" });
  box.git("commit", "-q", "--amend", "-m", "other");
  expect((await run("wreck")).code).toBe(10);
  expect(remote.tip()).toBe(before);
});

test("an agent reverts its own edit without a request, and not the operator's", async () => {
  const box = sandbox({ "a.txt": "a\n" });
  box.write({ "README.md": "the operator's work\n" });
  const script = "echo mine > a.txt; git checkout -- a.txt && echo reverted; git reset --hard";
  const result = await box.run(["dr-auto", "DEV-0001", "--wait", "0", "--", "sh", "-c", script]);
  expect(result).toMatchObject({ code: 10, stdout: "reverted\n" });
  expect([box.read("a.txt"), box.read("README.md")]).toEqual(["a\n", "the operator's work\n"]);
});
