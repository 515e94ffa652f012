import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { fakeTool, nextRequest, script } from "../support/operator.ts";
import { sandbox, writeFiles } from "../support/sandbox.ts";

const wrap = (box, body) => box.run(["dr-auto", "DEV-0001", "--wait", "0", "--", script(box, body)]);

function linkProgram(box, name) {
  const folder = process.env.PATH?.split(":").find((candidate) => fs.existsSync(path.join(candidate, name)));
  fs.symlinkSync(path.join(folder ?? "", name), path.join(box.bin, name));
}

test("a shim keeps arguments, stdin, the process id and the status", async () => {
  const box = sandbox();
  fakeTool(box, "kubectl", { body: 'printf "[%s]" "$@"; cat; echo $$ > pid; exit 3' });
  const body = `command -v kubectl | grep -c /shims/
    echo in | kubectl get "a b" '' '$(x)'; echo $?
    kubectl get pods </dev/null & wait $!; [ $! = "$(cat pid)" ] && echo same`;
  expect((await wrap(box, body)).stdout).toBe("1\n[get][a b][][$(x)]in\n3\n[get][pods]same\n");
});

test("a shim never calls itself, and gates with the run's variables unset", async () => {
  const box = sandbox();
  const deploys = fakeTool(box, "vercel");
  const body = `shim=$(command -v vercel); ln -s "\${shim%/*}" ../again; export PATH="$PWD/../again:\${shim%/*}/:$PATH"
    vercel ls
    unset DATARIM_RUN_ID DATARIM_ROOT DATARIM_TASK_ID DATARIM_AUTO_MODE DATARIM_WAIT; cd /
    vercel --prod`;
  const { code } = await box.run(["dr-auto", "DEV-0001", "--wait", "0", "--", "sh"], { input: body });
  expect([code, deploys()]).toEqual([10, ["ls"]]);
});

test("SQL piped to a client is judged, and arrives whole", async () => {
  const box = sandbox();
  fakeTool(box, "psql", { body: "cat" });
  expect(await wrap(box, "echo ';1 TCELES' | rev | psql shop")).toMatchObject({ code: 0, stdout: "SELECT 1;\n" });
  const drop = "echo ';sredro ELBAT PORD' | rev | psql shop";
  expect(await wrap(box, drop)).toMatchObject({ code: 10, stdout: "" });
  await box.dr("approve", (await nextRequest(box)).id, "--yes");
  expect(await wrap(box, drop)).toMatchObject({ code: 0, stdout: "DROP TABLE orders;\n" });
});

test.each(["npx vercel --prod", "npm run -s release"])("`%s` of a tool in node_modules/.bin asks", async (command) => {
  const box = sandbox({ "package.json": '{"scripts":{"release":"vercel --prod"}}', ".gitignore": "node_modules\n" });
  linkProgram(box, command.slice(0, 3));
  const deploys = fakeTool(box, "vercel", { folder: path.join(box.project, "node_modules/.bin") });
  expect([(await wrap(box, command)).code, deploys()]).toEqual([10, []]);
  await box.dr("approve", (await nextRequest(box)).id, "--yes");
  expect([(await wrap(box, command)).code, deploys()]).toEqual([0, ["--prod"]]);
});

test("a tool that works through ssh asks once, and its connections do not", async () => {
  const box = sandbox();
  const connections = fakeTool(box, "ssh");
  fakeTool(box, "rsync", { body: "ssh web-1 rsync --server . /srv/www" });
  expect((await wrap(box, "rsync -a web-1:/srv/www/ copy/")).code).toBe(0);
  const upload = "rsync -a dist/ web-1:/srv/www/";
  expect([(await wrap(box, upload)).code, connections().length]).toEqual([10, 1]);
  await box.dr("approve", (await nextRequest(box)).id, "--yes");
  expect([(await wrap(box, upload)).code, connections().length]).toEqual([0, 2]);
  const later = "rsync -a web-1:/srv/www/ copy/; ssh web-1 reboot";
  expect([(await wrap(box, later)).code, connections().length]).toEqual([10, 3]);
});

test("a test suite resets and force-pushes its own temp repositories unasked", async () => {
  const box = sandbox();
  box.addRemote();
  const suite = `set -e; work=$(mktemp -d); trap 'rm -rf "$work"' EXIT; cd "$work"
    git init -q --bare remote.git; git clone -q remote.git clone 2>/dev/null; cd clone
    echo a > a; git add a; git commit -qm a; git push -q origin HEAD:main
    echo b > a; git reset -q --hard; git commit -q --amend -m b; git push -qf origin HEAD:main`;
  expect((await wrap(box, suite)).code).toBe(0);
  expect((await box.dr("inbox", "--json")).json).toEqual([]);
});

test("a task may revert its own edit, which is saved, but not the operator's", async () => {
  const box = sandbox({ "ours.txt": "old\n", "theirs.txt": "old\n" });
  writeFiles(box.project, { "theirs.txt": "uncommitted\n" });
  expect((await wrap(box, "echo new > ours.txt; git checkout -- ours.txt")).code).toBe(0);
  const { patch } = box.journal().find(({ type }) => type === "edits.saved");
  box.git("apply", patch);
  expect(box.read("ours.txt")).toBe("new\n");
  expect([(await wrap(box, "git checkout -- theirs.txt")).code, box.read("theirs.txt")]).toEqual([10, "uncommitted\n"]);
});

test.each([
  ["relative", () => "state", 10],
  ["named with a colon", (box) => `${box.base}/a:b`, 1],
])("with a state folder that is %s, no deploy goes ungated", async (_, folderOf, status) => {
  const box = sandbox();
  const deploys = fakeTool(box, "vercel");
  const argv = ["dr-auto", "DEV-0001", "--wait", "0", "--", "sh", "-c", "cd ..; vercel --prod"];
  const { code } = await box.run(argv, { env: { XDG_STATE_HOME: folderOf(box) } });
  expect([code, deploys()]).toEqual([status, []]);
});
