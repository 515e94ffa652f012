import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { beginFix, judgeFix } from "../../src/fix/index.ts";
import { openSession } from "../../src/mode/session.ts";
import { sandbox, until } from "../support/sandbox.ts";

const SUM = "export function sum(a: number, b: number): number {\n  return a - b;\n}\n";
const MENDED = SUM.replace("a - b", "a + b");
const RENAMED = SUM.replace("sum", "add");
const numbered = (count) => Array.from({ length: count }, (_, line) => `line ${line}\n`).join("");

function project(files = {}) {
  const box = sandbox({ "src/sum.ts": SUM, ...files });
  box.activate();
  const session = () => openSession({ cwd: box.project, env: box.env });
  /** Makes a fix in this process, from files to write or a function to call. */
  const fix = async (change, what = "a fix") => {
    await beginFix(session());
    if (typeof change === "function") change();
    else box.write(change);
    return judgeFix(session(), what);
  };
  return { ...box, fix, at: (file) => path.join(box.project, file) };
}

describe("the command", () => {
  test("keeps a fix to a body, and logs it", async () => {
    const box = project();
    expect((await box.dr("fix", "--begin")).code).toBe(0);
    box.write({ "src/sum.ts": MENDED });
    const { code, json } = await box.run(["dr", "fix", "--json", "wrong sign\n### forged"], { cwd: "src" });
    expect(code).toBe(0);
    expect(json).toMatchObject({ verdict: "inline", reason: "ok", files: ["src/sum.ts"], lines: 2, backlog: null });
    expect(box.read("src/sum.ts")).toBe(MENDED);
    const log = box.read("datarim/tasks/DEV-0001-auto-inline-log.md");
    expect(log.match(/^### .*/gm)).toEqual([expect.stringMatching(/ · inline-gap-resolved$/)]);
    expect(log).toContain("- **Files touched:** src/sum.ts\n- **LoC delta:** 2\n");
    expect(box.git("status", "--porcelain")).toBe("M src/sum.ts");
  });

  test("sends a change of contract to the backlog, and names the symbol", async () => {
    const box = project();
    const { code, json } = await box.dr(
      "fix",
      "--json",
      "rename",
      "--",
      "sh",
      "-c",
      `echo hi; printf '${RENAMED}' >src/sum.ts`,
    );
    expect(code).toBe(13);
    expect(json).toMatchObject({ verdict: "backlog", reason: "contract", files: ["src/sum.ts"], backlog: "DEV-0002" });
    expect(json.rationale).toContain("`sum` was removed");
    expect(box.read("src/sum.ts")).toBe(SUM);
    expect(box.read("datarim/backlog.md")).toMatch(
      new RegExp(`- DEV-0002 · pending .*rename.*${json.patch}.*Source: discovered-during-auto-DEV-0001`),
    );
    box.git("apply", json.patch);
    expect(box.read("src/sum.ts")).toBe(RENAMED);
  });

  test("takes out what a failed command left, and saves it", async () => {
    const box = project();
    const { code, stderr } = await box.dr("fix", "half done", "--", "sh", "-c", "echo more >>README.md; exit 7");
    expect(code).toBe(1);
    expect(stderr).toContain("exited with 7");
    expect(box.read("README.md")).toBe("# app\n");
    box.git("apply", /\S+\.patch/.exec(stderr)[0]);
    expect(box.read("README.md")).toBe("# app\nmore\n");
  });

  test("names the patch by a path that opens from a subfolder", async () => {
    const box = project();
    const { stdout } = await box.run(["dr", "fix", "rename", "--", "sh", "-c", `printf '${RENAMED}' >sum.ts`], {
      cwd: "src",
    });
    expect(fs.readFileSync(path.resolve(box.at("src"), /\S+\.patch/.exec(stdout)[0]), "utf8")).toContain("+export");
  });

  test("explains a command that was quoted as one word", async () => {
    const { code, stderr } = await project().dr("fix", "format", "--", "sed -i s/a/b/ README.md");
    expect([code, stderr]).toEqual([2, expect.stringContaining("unquoted")]);
  });

  test("takes out what an interrupted command left", async () => {
    const box = project();
    const { child, done } = box.start(["dr", "fix", "slow", "--", "sh", "-c", "echo more >>README.md; exec sleep 60"]);
    await until(() => box.read("README.md").includes("more"));
    child.kill("SIGTERM");
    expect((await done).stderr).toContain("was ended by SIGTERM");
    expect(box.read("README.md")).toBe("# app\n");
  });

  test("does not run a gated command", async () => {
    const box = project();
    const remote = box.addRemote();
    const tip = remote.tip();
    box.git("commit", "-q", "--amend", "-m", "rewritten");
    expect((await box.dr("fix", "push", "--", "git", "push", "-f", "origin", "main")).code).toBe(10);
    expect(remote.tip()).toBe(tip);
  });

  test("says that it needs git", async () => {
    const box = sandbox({}, { git: false });
    box.activate();
    const { code, stderr } = await box.dr("fix", "--begin");
    expect(code).toBe(2);
    expect(stderr).toContain("needs git");
  });

  test("refuses a verdict with no beginning, and leaves the edit", async () => {
    const box = project();
    box.write({ "src/sum.ts": RENAMED });
    const { code, stderr } = await box.dr("fix", "rename");
    expect(code).toBe(2);
    expect(stderr).toContain("dr fix --begin");
    expect(box.read("src/sum.ts")).toBe(RENAMED);
  });

  test("reports an abandoned beginning, whose changes stay", async () => {
    const box = project();
    await box.dr("fix", "--begin");
    box.write({ "src/sum.ts": RENAMED, "datarim/.auto-mode-active": `${box.read("datarim/.auto-mode-active")}\n` });
    expect((await box.dr("status")).stdout).toContain("fix");
    expect((await box.dr("fix", "--begin")).stderr).toContain("abandoned; its changes to src/sum.ts stay");
    box.write({ "README.md": "# the app\n" });
    expect((await box.dr("fix", "--json", "title")).json).toMatchObject({ verdict: "inline", files: ["README.md"] });
    expect(box.read("src/sum.ts")).toBe(RENAMED);
  });
});

describe("in manual mode", () => {
  async function offered() {
    const box = project();
    delete box.env.DATARIM_AUTO_MODE;
    const result = await box.fix({ "src/sum.ts": MENDED });
    expect(result).toMatchObject({ verdict: "gate", exit: 10 });
    expect(box.read("src/sum.ts")).toBe(MENDED);
    expect(box.exists("datarim/tasks/DEV-0001-auto-inline-log.md")).toBe(false);
    return { ...box, request: result.request };
  }

  test("a fix is kept once the operator approves it", async () => {
    const box = await offered();
    await box.dr("approve", box.request, "--yes");
    expect(await box.dr("fix", "--json", "a fix")).toMatchObject({ code: 0, json: { verdict: "inline" } });
  });

  test("an approval does not cover another change", async () => {
    const box = await offered();
    await box.dr("approve", box.request, "--yes");
    box.write({ "src/sum.ts": SUM.replace("a - b", "a * b") });
    expect((await box.dr("fix", "a fix")).code).toBe(10);
  });

  test("work done while the operator decides is not taken out", async () => {
    const box = await offered();
    box.write({ "README.md": "# later work\n" });
    await box.dr("approve", box.request, "--yes");
    const { code, stderr } = await box.dr("fix", "a fix");
    expect([code, stderr]).toEqual([2, expect.stringContaining("nothing was taken out")]);
    expect([box.read("src/sum.ts"), box.read("README.md")]).toEqual([MENDED, "# later work\n"]);
  });

  test("a fix that the operator declines goes to the backlog", async () => {
    const box = await offered();
    await box.dr("deny", box.request);
    expect(await box.dr("fix", "--json", "a fix")).toMatchObject({ code: 11, json: { backlog: "DEV-0002" } });
    expect(box.read("src/sum.ts")).toBe(SUM);
  });
});

describe("the rule", () => {
  test("fixes to one file share the 50 lines", async () => {
    const box = project();
    expect(await box.fix({ "a.md": numbered(30) })).toMatchObject({ verdict: "inline" });
    expect(await box.fix({ "a.md": numbered(51) })).toMatchObject({ verdict: "backlog", reason: "lines", lines: 21 });
    expect(await box.fix({ "b.md": numbered(21) })).toMatchObject({ verdict: "inline" });
    expect(await box.fix({ "a.md": numbered(50) })).toMatchObject({ verdict: "inline" });
  });

  test("a rename is two files", async () => {
    const box = project();
    const result = await box.fix(() => fs.renameSync(box.at("README.md"), box.at("readme.txt")));
    expect(result).toMatchObject({ reason: "files", files: ["README.md", "readme.txt"] });
  });

  test.each([
    ["a binary file", (box) => box.write({ "logo.txt": "\0\x01" })],
    ["a symlink", (box) => fs.symlinkSync("README.md", box.at("link.md"))],
  ])("%s cannot be judged", async (_, change) => {
    const box = project();
    expect(await box.fix(() => change(box))).toMatchObject({ verdict: "backlog", reason: "unknown" });
    expect(box.git("status", "--porcelain")).toBe("");
  });

  test.each(["datarim/auto.yaml", ".claude/settings.local.json", ".codex/hooks.json"])(
    "a fix to %s is gated, though git ignores it",
    async (file) => {
      const box = project({ ".gitignore": ".claude\n.codex\n" });
      expect(await box.fix({ [file]: "{}\n" })).toMatchObject({ verdict: "gate", files: [file], exit: 10 });
      expect(box.exists(file)).toBe(false);
    },
  );

  test("a fix that renews the marker is gated", async () => {
    const box = project();
    const marker = box.read("datarim/.auto-mode-active");
    expect(await box.fix({ "datarim/.auto-mode-active": `${marker}mode: resume\n` })).toMatchObject({
      verdict: "gate",
    });
    expect(box.read("datarim/.auto-mode-active")).toBe(marker);
  });

  test("a fix that changes nothing is an error, unless the task has made it before", async () => {
    const box = project();
    await expect(box.fix({})).rejects.toThrow("nothing has changed");
    await box.fix({ "README.md": "# the app\n" });
    expect(await box.fix({})).toMatchObject({ verdict: "inline", lines: 0 });
  });
});

describe("nothing is lost", () => {
  const TWO_FILES = { "one.md": "1\n", "two.md": "2\n" };

  test("other work in the same file is neither judged nor taken out", async () => {
    const box = project();
    box.write({ "src/sum.ts": RENAMED });
    const mended = RENAMED.replace("a - b", "a + b");
    expect(await box.fix({ "src/sum.ts": mended })).toMatchObject({ verdict: "inline", lines: 2 });
    expect(await box.fix({ "src/sum.ts": `${mended}export const zero = 0;\n` })).toMatchObject({ reason: "contract" });
    expect(box.read("src/sum.ts")).toBe(mended);
  });

  test("a beginning that a stage left open does not take that stage's work out", async () => {
    const box = project();
    await box.dr("fix", "--begin");
    box.write(TWO_FILES);
    expect((await box.run(["dr-do", "--", "true"])).code).toBe(0);
    const { code, stderr } = await box.dr("fix", "forgot to begin");
    expect([code, stderr]).toEqual([2, expect.stringContaining("the do stage has finished")]);
    expect(box.read("one.md")).toBe("1\n");
    expect(await box.fix({ "src/sum.ts": RENAMED })).toMatchObject({ verdict: "backlog", files: ["src/sum.ts"] });
  });

  test("files that a fix stops ignoring stay", async () => {
    const box = project({ ".gitignore": ".env\nbuild/\n" });
    box.write({ ".env": "KEY=1\n", "build/out.js": "1\n" });
    expect(await box.fix({ ".gitignore": "", "one.md": "1\n" })).toMatchObject({ files: [".gitignore", "one.md"] });
    expect([box.read(".env"), box.read("build/out.js")]).toEqual(["KEY=1\n", "1\n"]);
  });

  test("permissions and an empty folder come back", async () => {
    const box = project(TWO_FILES);
    fs.chmodSync(box.at("one.md"), 0o600);
    fs.mkdirSync(box.at("empty"));
    await box.fix({ "one.md": "changed\n", "empty/new.md": "new\n" });
    expect(fs.statSync(box.at("one.md")).mode & 0o777).toBe(0o600);
    expect(fs.readdirSync(box.at("empty"))).toEqual([]);
  });

  test("line endings come back whatever git would convert", async () => {
    const box = project({ ".gitattributes": "* text=auto\n", "mixed.md": "a\r\nb\nc\r\n" });
    box.git("config", "core.autocrlf", "input");
    const { patch } = await box.fix({ "mixed.md": "a\r\nB\nc\r\n", ...TWO_FILES });
    expect(box.read("mixed.md")).toBe("a\r\nb\nc\r\n");
    box.git("apply", patch);
    expect(box.read("mixed.md")).toBe("a\r\nB\nc\r\n");
  });

  test("an edit in a submodule is measured and taken out", async () => {
    const box = project();
    box.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", box.addRemote().path, "vendor");
    const { reason, patch } = await box.fix({ "vendor/src/sum.ts": RENAMED });
    expect([reason, box.read("vendor/src/sum.ts")]).toEqual(["contract", SUM]);
    box.git("apply", patch);
    expect(box.read("vendor/src/sum.ts")).toBe(RENAMED);
  });

  test("a fix in a worktree leaves the main checkout alone", async () => {
    const box = project();
    const worktree = path.join(box.home, "side");
    box.git("worktree", "add", "-q", worktree);
    const session = () => openSession({ cwd: worktree, env: box.env });
    await beginFix(session());
    box.write({ [`${worktree}/src/sum.ts`]: RENAMED, "README.md": "other work\n" });
    expect(await judgeFix(session(), "rename")).toMatchObject({ verdict: "backlog", files: ["src/sum.ts"] });
    expect([box.read(`${worktree}/src/sum.ts`), box.read("README.md")]).toEqual([SUM, "other work\n"]);
  });

  test("a rejected fix that was staged stays in the index, with a warning", async () => {
    const box = project();
    const { warnings } = await box.fix(() => {
      box.write(TWO_FILES);
      box.git("add", "one.md");
    });
    expect(warnings).toEqual([expect.stringContaining("the index still holds the fix to one.md;")]);
  });

  test("a rejected fix that was committed is not taken out", async () => {
    const box = project();
    const commit = () => {
      box.write(TWO_FILES);
      box.git("add", "-A");
      box.git("commit", "-qm", "fix");
    };
    await expect(box.fix(commit)).rejects.toThrow("git reset --soft");
    expect(box.read("one.md")).toBe("1\n");
  });

  test("a fix stays in the tree when its backlog item cannot be written", async () => {
    const box = project();
    const blockBacklog = () => {
      box.write(TWO_FILES);
      fs.rmSync(box.at("datarim/backlog.md"), { force: true });
      fs.mkdirSync(box.at("datarim/backlog.md"));
    };
    await expect(box.fix(blockBacklog)).rejects.toThrow("backlog.md");
    expect(box.read("one.md")).toBe("1\n");
  });

  test("the same rejected fix is filed and counted once", async () => {
    const box = project();
    expect((await box.fix(TWO_FILES)).backlog).toBe((await box.fix(TWO_FILES)).backlog);
    expect((await box.dr("report")).stdout).toContain("0 inline, 1 sent to the backlog");
  });
});
