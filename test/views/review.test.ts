import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.ts";
import { hasPty, openTerminal } from "../support/terminal.ts";
import { answered, decided, escalated, taskBox } from "./support.ts";

const COMPOSE = 'services:\n  db:\n    image: postgres:16\n    ports: ["5433:5432"]\n';
const reviews = (box) => box.journal().filter(({ type }) => type === "decision.reviewed");

test("a correction becomes memory, and a later task does not make the mistake again", async () => {
  const box = sandbox({ "compose.yaml": COMPOSE, "MEMORY.md": "# Notes\r\n\r\n- Releases go out on Tuesdays.\r\n" });
  const before = box.read("MEMORY.md");
  box.activate();
  const first = (await box.dr("ask", "Which port is the database on?", "--json")).json;
  expect(first).toMatchObject({ answer: "5433", rung: 1 });
  const [{ id }] = (await box.dr("review", "--json")).json.decisions;

  expect(await box.dr("review", id, "--wrong", "6432")).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/marked wrong.*MEMORY\.md/),
  });
  expect(box.read("MEMORY.md").slice(0, before.length)).toBe(before);
  expect((await box.dr("ask", "Which port is the database on?")).stdout).toBe("6432\n");
  box.activate("DEV-0002");
  const later = (await box.dr("ask", "What port does the database use?", "--json")).json;
  expect(later).toMatchObject({ status: "answered", answer: "6432", rung: 3 });
  expect((await box.dr("report", "--all", "--json")).json.reviews).toMatchObject({ reviewed: 1, share_right: 0 });
  const waiting = (await box.dr("review", "--json")).json.decisions;
  expect(waiting.map(({ question }) => question)).toEqual(["What port does the database use?"]);

  await box.dr("review", id, "--right");
  expect((await box.dr("ask", "Which port is the database on?")).stdout).toBe("5433\n");
});

test.each([
  [["--right"], {}, 2, "name the decision"],
  [["D-9999", "--right"], {}, 2, "there is no decision D-9999"],
  [["D-0001", "--right", "--wrong", "1"], {}, 2, "not both"],
  [["D-0001", "--wrong", " "], {}, 2, "cannot be empty"],
  [["D-0001", "--wrong", "5433"], {}, 2, "mark it with --right"],
  [["D-0001", "--wrong", "password=hunter2hunter2"], {}, 2, "secret"],
  [["D-0002", "--right"], {}, 2, "has no answer"],
  [["D-0001", "--wrong", "6432"], { DATARIM_RUN_ID: "run-1" }, 11, "inside a run"],
])("dr review %j with %j is refused, and records nothing", async (words, env, code, cause) => {
  const box = taskBox({}, {}, { git: false });
  box.append(decided("D-0001"), escalated("D-0002", "R-0001", "Which colour?"));
  expect(await box.run(["dr", "review", ...words], { env })).toMatchObject({
    code,
    stderr: expect.stringContaining(cause),
  });
  expect([reviews(box), box.exists("MEMORY.md")]).toEqual([[], false]);
});

test("a proposal is shown, and not applied", async () => {
  const box = taskBox({}, {}, { git: false });
  for (const number of [1, 2])
    box.append(escalated(`D-000${number}`, `R-000${number}`, "Which colour?"), answered(`R-000${number}`, "blue"));
  expect((await box.dr("review")).stdout).toMatch(/Remember the answer to "Which colour\?".*2 times.*A: blue/s);
  expect(box.exists("MEMORY.md")).toBe(false);
});

test.runIf(hasPty)("at a terminal it walks through the decisions", async () => {
  const box = taskBox({}, {}, { git: false });
  const topics = ["database", "cache", "queue", "proxy", "mailer"];
  box.append(topics.map((topic, at) => decided(`D-000${at}`, { question: `Which port does the ${topic} use?` })));
  const terminal = openTerminal(box, "dr review");
  const dialogue = [
    ["[q]uit?", "R"],
    ["[q]uit?", "what"],
    ["[q]uit?", "w"],
    ["right answer?", "6380"],
    ["[q]uit?", "s"],
    ["[q]uit?", "q"],
  ];
  for (const [prompt, reply] of dialogue) {
    await terminal.see(prompt);
    terminal.type(`${reply}\n`);
  }
  expect(await terminal.exit).toBe(0);
  expect(reviews(box)).toMatchObject([
    { id: "D-0000", right: true },
    { id: "D-0001", right: false, correction: "6380" },
  ]);
  expect(box.read("MEMORY.md")).toContain("Q: Which port does the cache use?\nA: 6380");
  expect(terminal.screen()).not.toContain("mailer");
});
