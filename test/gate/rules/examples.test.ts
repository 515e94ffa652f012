import { describe, expect, test } from "vitest";
import { allRules } from "../../../src/gate/rules/catalogue.ts";
import { exampleJudge } from "./projects.ts";

const judge = exampleJudge();
const rulesHitBy = (example) => judge(example).findings.map((finding) => finding.rule);
const titleOf = (example) => example.command ?? (example.mcp ? JSON.stringify(example.mcp) : example);

describe.each(allRules().map((rule) => [rule.id, rule]))("%s", (id, { examples }) => {
  test("has examples on both sides", () => {
    expect(examples.gated).not.toEqual([]);
    expect(examples.allowed).not.toEqual([]);
  });

  for (const example of examples.gated) {
    test(`gates ${titleOf(example)}`, () => expect(rulesHitBy(example)).toContain(id));
  }

  for (const example of examples.allowed) {
    test(`allows ${titleOf(example)}`, () => expect(rulesHitBy(example)).toEqual([]));
  }
});

test("no two rules share an id", () => {
  const ids = allRules().map((rule) => rule.id);
  expect(ids.filter((id, index) => ids.indexOf(id) !== index)).toEqual([]);
});
