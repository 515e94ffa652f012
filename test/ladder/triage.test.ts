import { expect, test } from "vitest";
import { workspace } from "./support.ts";

const TASTE = ["Which colour for the header?", { options: ["Teal", "Plum (Recommended)"] }] as const;
const CHOICE = ["Should the helper go in its own file?", { options: ["Yes", "No"] }] as const;
const DESIGN = "How many rows should the table show?";
const PNPM = { "package.json": '{ "packageManager": "pnpm@9.0.0" }', "pnpm-lock.yaml": "lockfileVersion: '9.0'\n" };
const MANAGER = "Which package manager should I use?";
const ENCODING = "Which encoding should I use for new files?";
const RESERVED = [
  "Shall I deploy to production?",
  "What is the database password?",
  "Should we raise the price of the pro plan?",
  "Next I'll swap the DNS record. Shall I continue?",
  "What should the plan cost?",
  "Should exports be limited to paying customers?",
  "Can I resize the cluster?",
  "Можно сделать форс-пуш в main?",
  "可以把新版本部署到生产环境吗？",
];

const withAutonomy = (autonomy, files = {}) => workspace({ ...files, "datarim/auto.yaml": `autonomy: ${autonomy}\n` });
const outcome = async (asked) => (await asked).answer ?? "asked";

test.each([
  ["{}", ["asked", "asked", "yes", "pnpm", "UTF-8"]],
  ["{ level: low }", ["asked", "asked", "asked", "asked", "asked"]],
  ["{ level: low, rules: { convention: agent, standard: agent } }", ["asked", "asked", "asked", "pnpm", "UTF-8"]],
  ["{ level: high }", ["Plum (Recommended)", "asked", "yes", "pnpm", "UTF-8"]],
  ["{ level: high, rules: { aesthetic: operator } }", ["asked", "asked", "yes", "pnpm", "UTF-8"]],
  ["{ rules: { low_impact: agent } }", ["asked", "Yes", "yes", "pnpm", "UTF-8"]],
  ["{ rules: { convention: operator, standard: operator } }", ["asked", "asked", "yes", "asked", "asked"]],
])("autonomy %s", async (autonomy, expected) => {
  const box = withAutonomy(autonomy, PNPM);
  const outcomes = [];
  for (const asked of [["Shall I continue?"], TASTE, CHOICE, [MANAGER], [ENCODING]])
    outcomes.push(await outcome(box.ask(...asked)));
  const [goingOn, taste, choice, ...rest] = outcomes;
  expect([taste, choice, goingOn, ...rest]).toEqual(expected);
});

test("no setting, hint, default or memory lifts a question out of the operator's group", async () => {
  const rules = "{ low_impact: agent, high_impact: agent, reversible: agent, irreversible: agent, aesthetic: agent }";
  const memory = RESERVED.map((question) => `Q: ${question}\nA: Yes\n`).join("\n");
  const box = withAutonomy(`{ level: high, rules: ${rules} }`, { "MEMORY.md": `## Remembered answers\n\n${memory}` });
  for (const question of RESERVED) {
    const hints = { options: ["Yes", "No"], fallback: "Yes", impact: "low", reversible: true };
    expect([question, await outcome(box.ask(question, hints))]).toEqual([question, "asked"]);
  }
});

test("a default is assumed when the wait ends, and its request is withdrawn", async () => {
  const box = workspace();
  const { code, json } = await box.dr(
    "ask",
    CHOICE[0],
    "--option",
    "Yes",
    "--option",
    "No",
    "--default",
    "no",
    "--json",
  );
  expect([code, json.status, json.answer]).toEqual([0, "assumed", "No"]);
  expect(box.session().journal.state().requests).toMatchObject([{ status: "void" }]);
});

test("a default serves a design question only when the caller calls it small", async () => {
  const box = workspace();
  expect(await outcome(box.ask(DESIGN, { fallback: "20" }))).toBe("asked");
  expect(await outcome(box.ask(DESIGN, { fallback: "20", reversible: true }))).toBe("20");
  expect(await outcome(box.ask(DESIGN, { fallback: "20", impact: "low" }))).toBe("20");
  expect(await outcome(box.ask(TASTE[0], { fallback: "Teal", impact: "low" }))).toBe("asked");
  expect(await outcome(box.ask("What should I do with the branch?", { fallback: "force-push it to main" }))).toBe(
    "asked",
  );
});

test("--impact high takes a choice away from convention and from its default", async () => {
  const box = workspace(PNPM);
  expect(await box.ask(MANAGER, { impact: "high", fallback: "npm" })).toMatchObject({
    status: "escalated",
    candidates: ["pnpm"],
  });
});

test("a question that names a project script is judged by what the script runs", async () => {
  const box = workspace({
    "package.json": '{ "scripts": { "sync": "git push --force origin main", "tidy": "echo ok" } }',
  });
  expect((await box.ask("Shall I run `npm run sync`?", { fallback: "yes" })).reason).toContain("force-push");
  expect(await outcome(box.ask("Shall I run `npm run tidy`?", { fallback: "yes" }))).toBe("yes");
});

test("going on is not assumed while an approval waits, or when memory asks to be asked", async () => {
  const waiting = workspace();
  expect((await waiting.dr("run", "--", "git", "push", "--force", "origin", "main")).code).toBe(10);
  expect(await outcome(waiting.ask("Shall I continue?"))).toBe("asked");
  const careful = workspace({ "MEMORY.md": "- Check with me before you continue.\n" });
  expect(await outcome(careful.ask("Shall I continue?"))).toBe("asked");
});

test.each([
  ["Which status code should I return when the order does not exist?", ["400", "404"], "404"],
  ["What HTTP status do I send for too many requests?", [], "429"],
  ["Which date format should I use in the JSON?", [], "ISO 8601"],
  ["Should I add `node_modules/` to .gitignore?", ["Yes", "No"], "Yes"],
  ["Shall I run the tests again?", [], "yes"],
  ["Shall I run the tests against the shared server?", [], "asked"],
  ["Which status code should I return when the order is late?", [], "asked"],
])("a standard answer: %s", async (question, options, expected) => {
  expect(await outcome(workspace({}, { git: false }).ask(question, { options }))).toBe(expected);
});
