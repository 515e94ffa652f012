import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadMemory } from "../../src/memory/load.ts";
import { maskSecrets } from "../../src/memory/mask.ts";
import { parseMemory } from "../../src/memory/parse.ts";
import { addEntry } from "../../src/memory/remember.ts";
import { packageRoot, sandbox } from "../support/sandbox.ts";

function place(files = {}) {
  const box = sandbox(files, { git: false });
  return { ...box, root: box.project, file: path.join(box.project, "MEMORY.md") };
}
const summary = (entries) =>
  entries.map(({ topic, question, text }) => [topic, question, text].filter(Boolean).join(" > "));

test.each([
  [
    "bullets",
    "# Title\n## Git\n- One.\n* Two.\n1. Three.\n• Four.",
    ["Git > One.", "Git > Two.", "Git > Three.", "Git > Four."],
  ],
  ["nested bullets", "- Staging:\n  - Port 1.", ["Staging: > Port 1."]],
  ["a wrapped line", "- Never mock\n  the database.", ["Never mock the database."]],
  ["dates and ticks", "- 2026-01-02: One.\n- [x] Two.", ["One.", "Two."]],
  [
    "Q and A",
    "**Q:** Who?\n**A:** Ada.\n\nВопрос: Где?\nОтвет: Тут.\n\n- Tabs? No.",
    ["Who? > Ada.", "Где? > Тут.", "Tabs? > No."],
  ],
  ["a question as a heading", "### Which port?\n\n5433", ["Which port? > 5433"]],
  ["a table", "| Service | staging | Why |\n|-|-|-|\n| Redis | 1 | speed |", ["Redis staging > 1"]],
  ["struck-out entries", "- ~~One.~~ (see below)\n- Use ~~npm~~ pnpm.\n\n~~Q: Who?~~\nA: Ada.", ["Use pnpm."]],
  ["retired entries", "- Obsolete: one.\n- Two.\n## Archive\n- Three.", ["Two."]],
  ["front matter, comments and reasons", "---\nname: x\n---\n<!-- One. -->\nTwo.\n\n**Why:** three.", ["Two."]],
])("reads %s", (_, text, expected) => {
  expect(summary(parseMemory(text).entries)).toEqual(expected);
});

test("a BOM, CRLF and trailing spaces change nothing in the example", () => {
  const example = fs.readFileSync(path.join(packageRoot, "MEMORY.md.example"), "utf8");
  const { entries } = loadMemory(place({ "MEMORY.md": example }));
  expect(entries.length).toBeGreaterThan(10);
  expect(loadMemory(place({ "MEMORY.md": `\uFEFF${example.replaceAll("\n", "  \r\n")}` })).entries).toEqual(entries);
});

test("links are followed once, and not out of the project", () => {
  const index = "- [Git](notes/git.md)\n- [[tests]]\n- [Out](../out.md)\n- [Gone](gone.md)\n";
  const files = { "notes/git.md": "Rebase.\n\n[Back](../MEMORY.md)", "tests.md": "No mocks.", "../out.md": "Outside." };
  const { entries, skipped } = loadMemory(place({ "MEMORY.md": index, ...files }));
  expect(entries.map(({ source, text }) => `${source} ${text}`)).toEqual([
    "notes/git.md:1 Rebase.",
    "tests.md:1 No mocks.",
  ]);
  expect(skipped.map(({ text }) => text)).toEqual([
    expect.stringContaining("leaves its folder"),
    expect.stringContaining("no such file"),
  ]);
});

test("DATARIM_MEMORY replaces the user's file and the project's", () => {
  const box = place({ "MEMORY.md": "Project.", "../.config/dr-auto/MEMORY.md": "User.", "other.md": "Named." });
  expect(summary(loadMemory(box).entries)).toEqual(["User.", "Project."]);
  box.env.DATARIM_MEMORY = "other.md";
  expect(summary(loadMemory(box).entries)).toEqual(["Named."]);
});

test.each([
  ["x\n".repeat(1_100_000), /2(\.0)? MB/],
  ["x".repeat(4001), /over 4000 characters/],
  [Buffer.from("- One.\n", "utf16le"), /save it as UTF-8/],
])("memory past a limit is skipped with a note (%#)", (content, note) => {
  expect(loadMemory(place({ "MEMORY.md": content }))).toMatchObject({
    entries: [],
    skipped: [{ text: expect.stringMatching(note) }],
  });
});

test.each([
  ["no final newline", Buffer.from("- One.")],
  ["a BOM and CRLF", Buffer.from("\uFEFF# Notes\r\n\r\n- One.\r\n")],
  ["bytes that are not UTF-8", Buffer.from("- caf\xe9\n", "latin1")],
  ["a table at the end", Buffer.from("| a | b |\n|-|-|\n| c | d |\n")],
])("remembering leaves a file with %s byte for byte", (_, before) => {
  const box = place({ "MEMORY.md": before });
  addEntry(box, { question: "Who?", answer: "Ada" });
  addEntry(box, { question: "Where?", answer: "Here" });
  const after = fs.readFileSync(box.file);
  expect(after.subarray(0, before.length)).toEqual(before);
  expect(after.toString().match(/## Remembered/g)).toHaveLength(1);
  expect(summary(loadMemory(box).entries).slice(-2)).toEqual(["Who? > Ada", "Where? > Here"]);
});

test("any text reads back as one entry with the same words", () => {
  const box = place();
  const pieces = fc.constantFrom(
    "a",
    "Б",
    "库",
    " ",
    "\n",
    "# ",
    "~~",
    "`",
    "*",
    "<!--",
    "[x](y.md)",
    "Q: ",
    "A: ",
    "|",
    "&amp;",
    "\\",
    "?",
  );
  const text = fc.array(pieces, { maxLength: 8 }).map((parts) => `x${parts.join("")}`);
  const flat = (value) => value.replace(/\s+/g, " ").trim();
  const property = fc.property(text, text, (question, answer) => {
    fs.rmSync(box.file, { force: true });
    addEntry(box, { question, answer });
    expect(loadMemory(box).entries).toMatchObject([{ question: flat(question), text: flat(answer), remembered: true }]);
  });
  fc.assert(property, { seed: 7, numRuns: 150 });
});

test.each([
  ["- One.\n", { question: "What is the admin password?", answer: "swordfish" }, /secret/],
  ["- One.\n", { question: "Which URL?", answer: "postgres://app:swordfish@db/app" }, /secret/],
  ["```\nunclosed\n", { question: "Who?", answer: "Ada" }, /code block/],
])("a refused lesson leaves the file alone (%#)", (before, lesson, message) => {
  const box = place({ "MEMORY.md": before });
  expect(() => addEntry(box, lesson)).toThrow(message);
  expect(box.read("MEMORY.md")).toBe(before);
});

test.each([
  ["The admin password is swordfish.", "swordfish"],
  ["Use the token `abcdef` for staging.", "abcdef"],
  ["Demo credentials: admin / swordfish", "swordfish"],
  ["Пароль от базы — swordfish", "swordfish"],
  ["数据库密码是 swordfish。", "swordfish"],
])("a secret in prose is masked: %s", (text, secret) => {
  expect(maskSecrets(text)).not.toContain(secret);
});

test.each(["Secrets live in 1Password.", "The token is read from `API_TOKEN`.", "The token lifetime is 30 minutes."])(
  "a note about secrets is kept: %s",
  (text) => expect(maskSecrets(text)).toBe(text),
);
