import { expect, test } from "vitest";
import { exampleJudge } from "./rules/projects.ts";

export const PUSH = "git push --force origin main";

export const scripts = (table, more = {}) => JSON.stringify({ ...more, scripts: table });

/** One test for each `[class or "allow", command]`, typed in a repository that holds `files`. Nothing is run. */
export function verdicts(files, rows) {
  const judge = exampleJudge();
  test.each(rows)("%s: %s", (expected, command) => {
    const { findings } = judge({ command, files });
    if (expected === "allow") expect(findings).toEqual([]);
    else expect(findings.map((finding) => finding.class)).toContain(expected);
    expect(findings.map((finding) => finding.rule)).not.toContain("opaque.error");
  });
}
