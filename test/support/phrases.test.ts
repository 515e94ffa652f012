import { expect, test } from "vitest";
import { phrases } from "../../src/support/phrases.ts";

test.each([
  ["force push", "a Force-Push to main", "reinforce pushing"],
  ["deploy*", "the deployment", "redeploy"],
  ["push _ main", "push it to main", "push a b c d e main"],
  ["ship #", "ship v1.2", "ship it"],
  ["^go on$", "Go on?", "go on to step 2"],
  ["еще, прод", "ещё раз", "продукт"],
  ["删除…历史", "请删除全部的历史", "历史"],
  ["auto.yaml", "edit auto.yaml", "autoxyaml"],
])("%s", (list, found, other) => {
  expect([phrases(list).test(found), phrases(list).test(other)]).toEqual([true, false]);
});
