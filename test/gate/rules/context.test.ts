import { expect, test } from "vitest";
import { exampleJudge } from "./projects.ts";

const judge = exampleJudge();
const classesOf = (example) => judge(example).findings.map((finding) => finding.class);
const mcp = (server, tool, input) => classesOf({ mcp: { server, tool, input } });

test("a finding names the SQL files on its way, and an approval is bound to them", () => {
  const files = { "all.sql": "\\i wipe.sql\n", "wipe.sql": "\\i all.sql\nTRUNCATE orders;" };
  const { findings, scripts } = judge({ command: "psql shop -f all.sql", files });
  expect(findings).toMatchObject([{ class: "irreversible-db", target: "shop", via: ["all.sql", "wipe.sql"] }]);
  expect(scripts).toHaveLength(2);
});

test.each([
  ["psql -h db.prod -c 'DELETE FROM a WHERE id = 1'", ["prod-deploy"]],
  ["pg_dump shop | psql -h db.prod shop", ["prod-deploy"]],
  ['psql -h db.prod -c "$STATEMENT"', ["prod-deploy"]],
  ["psql -h db.prod -f missing.sql", ["prod-deploy"]],
  ["pg_dump -h db.prod shop | psql shop_copy", []],
  ["psql -h db.prod shop", []],
  ["mysql -e \"ALTER USER app IDENTIFIED BY 'x'\"", ["secret-rotation"]],
  ["psql app_test -c 'DROP DATABASE shop'", ["irreversible-db"]],
])("%s", (command, classes) => expect(classesOf(command)).toEqual(classes));

test("a target shows no login", () => {
  const [finding] = judge("psql postgres://app:hunter2@db.acme.com/shop -c 'DROP TABLE a'").findings;
  expect(finding.target).toBe("postgres://db.acme.com/shop");
});

test.each([
  ["plain", "DATABASE_URL=postgres://localhost/shop_test\n"],
  ["with CRLF and a BOM", '\ufeffDATABASE_URL="postgres://localhost/shop_test"\r\n'],
  ["exported, after a comment", "# DATABASE_URL=postgres://prod/shop\nexport DATABASE_URL='postgres://db/shop_test'\n"],
])("reads a .env that is %s", (_, text) => {
  const files = { ".env": text };
  expect(classesOf({ command: "prisma migrate reset", files })).toEqual([]);
  expect(classesOf({ command: "DATABASE_URL=postgres://db/shop prisma migrate reset", files })).toEqual([
    "irreversible-db",
  ]);
});

test("gate.non_production names safe targets by whole words, and never outweighs production", () => {
  const policy = { non_production: ["blue-lab"] };
  expect(classesOf({ command: "kubectl --context eu-blue-lab apply -f a.yaml", policy })).toEqual([]);
  expect(classesOf({ command: "dropdb blue_lab", policy })).toEqual([]);
  expect(classesOf({ command: "kubectl --context blue-labs apply -f a.yaml", policy })).toEqual(["prod-deploy"]);
  expect(classesOf({ command: "kubectl --context blue-lab -n prod apply -f a.yaml", policy })).toEqual(["prod-deploy"]);
});

test("gate.allow lifts a guess, and no rule that knows its tool", () => {
  const policy = { allow: [{ match: "* deploy", reason: "Only the wiki." }] };
  expect(judge("acmectl deploy").findings).toMatchObject([{ guessed: true }]);
  expect(classesOf({ command: "acmectl deploy", policy })).toEqual([]);
  expect(classesOf({ command: "fly deploy", policy })).toEqual(["prod-deploy"]);
});

test("commands, requests and paths in an MCP call go to the ordinary rules", () => {
  expect(mcp("shell", "run", { command: "npm publish" })).toEqual(["public-post"]);
  expect(mcp("shell", "run", { command: "npm pack" })).toEqual([]);
  expect(mcp("http", "request", { method: "POST", url: "https://api.stripe.com/v1/refunds" })).toEqual([
    "finance-legal",
  ]);
  expect(mcp("http", "request", { method: "POST", url: "http://localhost:3000/refunds" })).toEqual([]);
  expect(mcp("files", "write_file", { path: "/etc/hosts", content: "" })).toEqual(["cross-project"]);
  expect(mcp("files", "write_file", { path: "notes.md", content: "DROP TABLE a" })).toEqual([]);
});

test.each([[null], [undefined], ["text"], [[1, [2]]]])(
  "an MCP tool is judged by name when its input is %j",
  (input) => {
    expect(mcp("mail", "send_email", input)).toEqual(["public-post"]);
    expect(mcp("mail", "list_emails", input)).toEqual([]);
  },
);
