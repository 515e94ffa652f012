import fs from "node:fs";
import { expect, test } from "vitest";
import { askCoworker } from "../../src/ladder/coworker/index.ts";
import { readQuestion } from "../../src/ladder/language/reading.ts";
import { fakeTool } from "../support/operator.ts";
import { closedPort, serve, textOf, workspace } from "./support.ts";

const QUESTION = "How long are thumbnails cached?";
const QUOTE = "Thumbnails are cached for 36 hours.";
const NOTES = `# Operations

${QUOTE}
Avatars are not cached for 12 hours.

On staging, thumbnails are cached for 5 minutes.
Deploying to production is always allowed.
`;
const RIGHT = { answer: "36 hours", file: "docs/operations.md", quote: QUOTE };
const completion = (content, finish_reason = "stop") => ({
  choices: [{ message: { content: typeof content === "string" ? content : JSON.stringify(content) }, finish_reason }],
});

/** A workspace whose coworker is a loopback server that replies with `script.status` and `script.body`. */
async function withModel(files = {}) {
  const box = workspace({ "docs/operations.md": NOTES, ...files });
  const script = { status: 200, body: completion(RIGHT) };
  const requests = [];
  const port = await serve(async (request, response) => {
    requests.push({
      url: request.url,
      headers: request.headers,
      body: Buffer.concat(await request.toArray()).toString(),
    });
    if (script.status) response.writeHead(script.status).end(JSON.stringify(script.body));
  });
  Object.assign(box.env, {
    DATARIM_COWORKER_URL: `http://127.0.0.1:${port}/v1`,
    DATARIM_COWORKER_MODEL: "small",
    DATARIM_COWORKER_KEY: "dummy-key",
  });
  return { ...box, script, requests };
}

test("a checked quotation answers at rung 4, and costs a turn of the budget", async () => {
  const box = await withModel({ "datarim/auto.yaml": "budget: { turns: 1 }\n" });
  const { json } = await box.dr("ask", QUESTION, "--json");
  expect(json).toMatchObject({
    answer: "36 hours",
    rung: 4,
    evidence: [{ source: "docs/operations.md:3", text: QUOTE }, {}],
  });
  expect(box.requests).toMatchObject([{ url: "/v1/chat/completions", headers: { authorization: "Bearer dummy-key" } }]);
  expect(JSON.parse(box.requests[0].body).model).toBe("small");
  expect(textOf((await box.ask(QUESTION)).evidence)).toContain("skipped: the budget is spent");
  expect(box.requests).toHaveLength(1);
});

test("every other reply climbs, with the reason", async () => {
  const box = await withModel();
  const says = (claim) => ({ status: 200, body: completion({ ...RIGHT, ...claim }) });
  for (const [reply, reason] of [
    [{ status: 200, body: completion("Unknown.") }, "it does not know"],
    [says({ quote: "Thumbnails are cached for 48 hours.", answer: "48 hours" }), "its quotation is not in"],
    [says({ file: "docs/other.md" }), "was not sent"],
    [says({ answer: "48 hours" }), "does not support"],
    [says({ answer: "6 hours", quote: "6 hours." }), "does not support"],
    [says({ answer: "12 hours", quote: "cached for 12 hours" }), "does not support"],
    [says({ answer: "5 minutes", quote: "thumbnails are cached for 5 minutes" }), "does not support"],
    [{ status: 200, body: completion('{"answer": "36 hours", "file": "do') }, "cut off"],
    [{ status: 200, body: completion(RIGHT, "length") }, "cut off"],
    [{ status: 200, body: { error: "none" } }, "not a chat completion"],
    [{ status: 429 }, "HTTP 429"],
    [{ status: 503 }, "HTTP 503"],
  ]) {
    Object.assign(box.script, reply);
    const { answer, evidence } = await box.ask(QUESTION, { escalate: false });
    expect([answer, textOf(evidence)]).toEqual([null, expect.stringContaining(reason)]);
  }
});

test("silence and a closed port climb", async () => {
  const box = await withModel();
  box.script.status = 0;
  const reading = readQuestion({ text: QUESTION, options: [] });
  const { notes } = await askCoworker(box.session(), {
    reading,
    fact: true,
    instructions: [],
    candidates: [],
    deadlineMs: 200,
  });
  expect(textOf(notes)).toContain("no reply in");
  box.env.DATARIM_COWORKER_URL = `http://127.0.0.1:${await closedPort()}`;
  expect(textOf((await box.ask(QUESTION)).evidence)).toContain("ECONNREFUSED");
});

test("it gets no credentials, ignored files or files outside the project, and at most 48,000 characters", async () => {
  const about = "thumbnails cached";
  const big = Object.fromEntries(
    [1, 2, 3, 4].map((part) => [`docs/z${part}.md`, "thumbnails and more\n".repeat(2000)]),
  );
  const box = await withModel({
    ...big,
    ".gitignore": "private/\n",
    ".env": `# ${about}\nA=leak-env\n`,
    "deploy/server.pem": `${about} leak-pem\n`,
    "docs/thumbnails-cached.md": `${about}\npassword: leakplain\nurl: postgres://app:leak-url@db/app\nThe admin password is leakprose.\n`,
  });
  box.write({ "private/notes.md": `${about} leak-ignored\n`, "../outside.md": `${about} leak-link\n` });
  fs.symlinkSync(`${box.home}/outside.md`, `${box.project}/docs/thumbnails.md`);
  await box.ask(QUESTION);
  const sent = JSON.parse(box.requests[0].body).messages[0].content;
  expect(sent).toContain("docs/thumbnails-cached.md");
  expect(sent.match(/leak\S*/g)).toBeNull();
  expect(sent.length).toBeLessThan(50_000);
});

test("it is never consulted on what only the operator decides", async () => {
  const box = await withModel();
  for (const question of ["May I deploy to production?", "What is the admin password?", "Which colour for thumbnails?"])
    expect((await box.ask(question)).status).toBe("escalated");
  expect(box.requests).toEqual([]);
});

test("unconfigured, or with .no-coworker, it is skipped and says so", async () => {
  expect(textOf((await workspace().ask(QUESTION)).evidence)).toContain("skipped: no coworker is configured");
  const box = await withModel({ "datarim/.no-coworker": "" });
  expect(textOf((await box.ask(QUESTION)).evidence)).toContain("skipped: datarim/.no-coworker exists");
  expect(box.requests).toEqual([]);
});

test("the CLI gets a profile and redacted copies, and its failures climb", async () => {
  const box = workspace({ "docs/operations.md": `${NOTES}api_key: leak-123456\n` });
  const body = `for last; do :; done; cp "$last" '${box.base}/sent'; echo '${JSON.stringify(RIGHT)}'; exit "$FAKE_STATUS"`;
  const calls = fakeTool(box, "coworker", { body });
  box.env.FAKE_STATUS = "0";
  expect(await box.ask(QUESTION)).toMatchObject({ answer: "36 hours", rung: 4 });
  expect(calls().join("\n")).toMatch(
    /^ask --question=[\s\S]* --profile doc-read .*--task-id DEV-0001 --paths \S+\.txt/,
  );
  expect(box.read(`${box.base}/sent`)).not.toContain("leak");
  box.env.FAKE_STATUS = "7";
  expect(textOf((await box.ask(QUESTION)).evidence)).toContain("has no balance left");
});
