import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { Journal } from "../../src/journal/journal.ts";
import { verifyJournal } from "../../src/journal/verify.ts";
import { bashPayload, fakeTool, nextRequest } from "../support/operator.ts";
import { sandbox } from "../support/sandbox.ts";
import { buildWriter } from "./writer.ts";

const turn = (source = "test") => ({ type: "budget.spent", source, turns: 1 }) as const;

function journalOf(box, records = 0) {
  const journal = new Journal(box.project, "DEV-0001");
  for (let count = 0; count < records; count++) journal.append(turn());
  return journal;
}

const rewrite = (journal, change) => {
  const lines = fs.readFileSync(journal.file, "utf8").trimEnd().split("\n");
  fs.writeFileSync(
    journal.file,
    change(lines)
      .map((line) => `${line}\n`)
      .join(""),
  );
};

test("records are versioned, chained and redacted", async () => {
  const box = sandbox();
  journalOf(box, 1).append(turn("TOKEN=hunter2hunter2"));
  const [first, second] = box.journal();
  expect(second).toMatchObject({ v: 1, seq: 2, prev: first.hash, source: "TOKEN=[redacted]" });
  expect((await box.dr("log", "--verify", "--task", "DEV-0001")).code).toBe(0);
});

test.each([
  ["edited", (lines) => lines.with(1, lines[1].replace('"turns":1', '"turns":0'))],
  ["removed", (lines) => lines.toSpliced(1, 1)],
  ["truncated", (lines) => lines.slice(0, 2)],
  ["truncated", () => []],
])("dr log --verify reports a record that was %s", async (word, change) => {
  const box = sandbox();
  rewrite(journalOf(box, 3), change);
  const { code, stdout, stderr } = await box.dr("log", "--verify", "--task", "DEV-0001");
  expect([code, stdout + stderr]).toEqual([1, expect.stringContaining(word)]);
});

test("a truncated journal takes no more records until its damage is accepted, and never verifies again", () => {
  const journal = journalOf(sandbox(), 3);
  rewrite(journal, (lines) => lines.slice(0, 1));
  expect(() => journal.append(turn())).toThrow(/truncated/);
  journal.acceptDamage("truncated");
  expect(journal.append(turn()).spent.turns).toBe(2);
  expect(verifyJournal(journal).ok).toBe(false);
});

test("a torn last record is dropped by the next append", () => {
  const box = sandbox();
  const journal = journalOf(box, 2);
  fs.appendFileSync(journal.file, '{"v":1,"seq":3,"ty');
  expect(verifyJournal(journal)).toMatchObject({ ok: true, tornBytes: 18 });
  journal.append(turn());
  expect(
    box
      .journal()
      .map(({ type }) => type)
      .slice(2),
  ).toEqual(["journal.recovered", "budget.spent"]);
  expect(verifyJournal(journal)).toMatchObject({ ok: true, records: 4, tornBytes: 0 });
});

test("a journal that is longer than its fold is replayed into it", () => {
  const journal = journalOf(sandbox(), 1);
  const stateFile = path.join(path.dirname(journal.file), "state.json");
  const early = fs.readFileSync(stateFile);
  const state = journal.append(turn(), turn());
  for (const contents of [early, "{", ""]) {
    fs.writeFileSync(stateFile, contents);
    expect(journal.state()).toEqual(state);
  }
});

test("32 processes appending at once lose nothing", async () => {
  const box = sandbox();
  const writer = await buildWriter(box);
  const results = await Promise.all(
    Array.from({ length: 32 }, (_, name) => box.run(["node", writer, `w${name}`, "10"])),
  );
  expect(results.map(({ code }) => code)).toEqual(Array(32).fill(0));
  expect(new Set(box.journal().map(({ source }) => source)).size).toBe(320);
  expect(verifyJournal(journalOf(box))).toMatchObject({ ok: true, records: 320 });
});

test("an approved action does not run while its use cannot be recorded", async () => {
  const box = sandbox();
  const deploys = fakeTool(box, "vercel");
  box.activate();
  await box.dr("run", "--", "vercel", "--prod");
  await box.dr("approve", (await nextRequest(box)).id, "--yes");
  // A file size limit fails writes as a full disk does, for root too.
  const full = await box.run(["sh", "-c", "trap '' XFSZ; ulimit -f 1; exec dr run -- vercel --prod"]);
  expect([full.code, full.stderr, deploys()]).toEqual([1, expect.stringContaining("cannot write the journal"), []]);
  expect((await box.dr("run", "--", "vercel", "--prod")).code).toBe(0);
  expect(deploys()).toEqual(["--prod"]);
});

const canMount = spawnSync("unshare", ["--map-root-user", "--mount", "true"]).status === 0;

test.skipIf(!canMount)(
  "on a read-only disk a gated action fails and a hook denies, each naming the cause",
  async () => {
    const box = sandbox();
    const deploys = fakeTool(box, "vercel");
    box.activate();
    await box.dr("run", "--", "vercel", "--prod");
    await box.dr("approve", (await nextRequest(box)).id, "--yes");
    const readOnly = (command) => [
      ...["unshare", "--map-root-user", "--mount", "sh", "-c"],
      `mount --bind -o ro datarim datarim && exec ${command}`,
    ];
    const stderr = expect.stringContaining("the disk is read-only");
    const input = JSON.stringify(bashPayload(box.project, "vercel --prod"));
    expect(await box.run(readOnly("dr run -- vercel --prod"))).toMatchObject({ code: 1, stderr });
    expect(await box.run(readOnly("dr hook claude"), { input })).toMatchObject({ code: 2, stderr });
    expect(deploys()).toEqual([]);
  },
);
