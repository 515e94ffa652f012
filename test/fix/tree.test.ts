import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { beginFix, judgeFix } from "../../src/fix/index.ts";
import { openSession } from "../../src/mode/session.ts";
import { sandbox } from "../support/sandbox.ts";

const NAMES = ["a.txt", "b c.txt", "données/été.txt", "données/深/い.md", "-dash", 'q"uote\t.txt', "lib", "lib/x.txt"];

const lines = fc.array(fc.constantFrom("one", "two ", "", "три", "-- x", "@@ y"), { maxLength: 8 });
const text = fc.tuple(lines, fc.constantFrom("\n", "\r\n")).map(([all, ending]) => Buffer.from(all.join(ending)));
const bytes = fc.constantFrom(Buffer.from([0, 1, 255]), Buffer.from("caf\xe9\r\n", "latin1"));
const name = fc.constantFrom(...NAMES);
const edit = fc.oneof(
  { weight: 4, arbitrary: fc.record({ name, write: fc.oneof(text, text, bytes) }) },
  { weight: 3, arbitrary: fc.record({ name, append: text }) },
  { weight: 2, arbitrary: fc.record({ name, executable: fc.boolean() }) },
  { weight: 2, arbitrary: fc.record({ name, link: fc.constantFrom("a.txt", "nowhere", "données") }) },
  { weight: 2, arbitrary: fc.record({ name, remove: fc.constant(true) }) },
);
const edits = fc.array(edit, { minLength: 2, maxLength: 6 });
const scenario = fc.record({ committed: edits, staged: edits, unstaged: edits, fix: edits });

function apply(project, changes) {
  for (const { name, write, append, executable, link, remove } of changes) {
    const file = path.join(project, name);
    const folder = path.dirname(file);
    if (!fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
      fs.rmSync(folder, { force: true });
      fs.mkdirSync(folder, { recursive: true });
    }
    if (link || remove || !fs.lstatSync(file, { throwIfNoEntry: false })?.isFile())
      fs.rmSync(file, { recursive: true, force: true });
    if (link) fs.symlinkSync(link, file);
    else if (write) fs.writeFileSync(file, write);
    else if (!remove) fs.appendFileSync(file, append ?? "");
    if (executable !== undefined) fs.chmodSync(file, executable ? 0o755 : 0o644);
  }
}

/** Every file's bytes and mode and every link's target, read without git. */
function contentsOf(folder, skip = [".git", "datarim"]) {
  const entries = fs.readdirSync(folder, { withFileTypes: true }).filter((entry) => !skip.includes(entry.name));
  return entries.flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) return contentsOf(file, []);
    if (entry.isSymbolicLink()) return `${file} -> ${fs.readlinkSync(file)}`;
    return `${file} ${fs.statSync(file).mode & 0o100} ${JSON.stringify(fs.readFileSync(file, "latin1"))}`;
  });
}

test.each([
  ["with commits and a stash", true, 1],
  ["with no commits", false, 2],
])("%s, the tree after a rejected fix plus its patch is the tree before the verdict", async (_, hasCommits, seed) => {
  const property = fc.asyncProperty(scenario, async ({ committed, staged, unstaged, fix }) => {
    const box = sandbox({}, { git: hasCommits });
    if (hasCommits) {
      apply(box.project, committed);
      box.git("add", "-A");
      box.git("commit", "-qm", "more", "--allow-empty");
      box.write({ "README.md": "stashed\n" });
      box.git("stash", "-q");
    } else box.git("init", "-q");
    apply(box.project, staged);
    box.git("add", "-A");
    apply(box.project, unstaged);
    box.activate();
    const session = () => openSession({ cwd: box.project, env: box.env });
    const gitState = () => [fs.readFileSync(path.join(box.project, ".git/index")), box.git("for-each-ref")];
    const [atStart, gitAtStart] = [contentsOf(box.project), gitState()];

    await beginFix(session());
    apply(box.project, fix);
    box.write({ "new/one.txt": "1\n", "new/two.txt": "2\n" });
    const fixed = contentsOf(box.project);
    const { verdict, patch } = await judgeFix(session(), "a random fix");

    expect(verdict).toBe("backlog");
    expect(contentsOf(box.project)).toEqual(atStart);
    expect(box.exists("new")).toBe(false);
    expect(gitState()).toEqual(gitAtStart);
    box.git("apply", patch);
    expect(contentsOf(box.project)).toEqual(fixed);
  });
  await fc.assert(property, { seed, numRuns: Number(process.env.FIX_RUNS ?? 12), endOnFailure: true });
});
