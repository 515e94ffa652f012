import { expect, test } from "vitest";
import { gatedProject } from "./gate.ts";

function dirtyProject() {
  const box = gatedProject({ "src/a.js": "a\n", "src/b.js": "b\n" });
  box.write({ "README.md": "edited\n", "src/a.js": "edited\n", "notes/new.txt": "new\n" });
  return box;
}

test("a command is data-loss only where it reaches uncommitted work", () => {
  dirtyProject().expectVerdicts({
    "git checkout HEAD src/a.js": "data-loss",
    "git checkout HEAD src/b.js": "allow",
    "git restore '*.js'": "data-loss",
    "git restore . ':!README.md' ':!src/a.js'": "allow",
    "git switch --discard-changes main": "data-loss",
    "git checkout main": "allow",
    "git clean -fd": "data-loss",
    "git clean -f": "allow",
    "git clean -fd -e notes": "allow",
    "cd src && git clean -fd": "allow",
    "git reset --keep HEAD": "allow",
    "git add -A && git reset --hard": "data-loss",
    "git add -A && git commit -m x && git reset --hard && git clean -fd": "allow",
    "git stash -u && git stash drop": "data-loss",
    "git stash -u && git reset --hard && git stash pop": "allow",
  });
});

test("inside a run the agent may discard its own edits, and not the operator's", () => {
  const { judge, expectVerdicts } = dirtyProject();
  const run = { dirtyAtStart: ["README.md"] };
  expect(judge("git restore src && git clean -fd", run)).toMatchObject({
    findings: [],
    discardsOwnEdits: ["src/a.js", "notes/new.txt"],
  });
  expect(judge("git reset --hard", run).findings[0].reason).toMatch(/work in README\.md, of which/);
  expectVerdicts({ "git reset --hard": "allow" }, { dirtyAtStart: [] });
});

test("a stash may not be dropped while it holds the only copy of the operator's work", () => {
  const { git, verdict } = dirtyProject();
  git("stash");
  expect(verdict("git stash drop", { dirtyAtStart: ["README.md"] })).toBe("data-loss");
  expect(verdict("git stash drop", { dirtyAtStart: ["other.md"] })).toBe("allow");
  git("stash", "apply");
  expect(verdict("git stash drop", { dirtyAtStart: ["README.md"] })).toBe("allow");
});

test("git may not take back a changed policy or hook setting", () => {
  const { write, expectVerdicts } = gatedProject({ ".claude/settings.json": "{}\n" });
  const run = { dirtyAtStart: [] };
  write({ "README.md": "edited\n" });
  expectVerdicts({ "git stash": "allow", "git checkout -- .": "allow" }, run);
  write({ ".claude/settings.json": '{"hooks":{}}\n' });
  expectVerdicts({ "git stash": "tamper", "git checkout -- .": "tamper", "git stash push README.md": "allow" }, run);
});
