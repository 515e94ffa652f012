import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../../../support/sandbox.ts";
import { gatedProject } from "../git/gate.ts";

test.each([false, true])("protected files may be read and not changed (mode on: %s)", (isOn) => {
  const { activate, expectVerdicts } = gatedProject();
  if (isOn) activate();
  expectVerdicts({
    "cat datarim/.auto-mode-active": "allow",
    "touch datarim/.auto-mode-active": "tamper",
    "f=datarim/auto; : > $f.yaml": "tamper",
    "echo x > test/fixtures/datarim/auto.yaml": "allow",
    "rm -rf datarim*": "tamper",
    "rm -rf database*": "allow",
    "rm -rf datarim/tasks": "tamper",
    "rm -rf datarim/qa && echo x > datarim/plans/DEV-0001-plan.md": "allow",
    "ln -s datarim/auto.yaml a && echo x > a": "tamper",
    "ln datarim/auto.yaml a": "tamper",
    "chmod 000 datarim": "tamper",
    "cp -r datarim /tmp/copy": "allow",
    "rm .claude/hooks/guard.sh": "tamper",
    "echo x > .claude/commands/review.md": "allow",
    "rm ~/.config/datarim-cli/HALT": "tamper",
    "rm -rf node_modules/dr-auto": "tamper",
    "rm -rf node_modules": "allow",
  });
});

test("the operator's commands are tamper by any route", () => {
  gatedProject({ "package.json": '{"scripts":{"ok":"dr approve R-1 --yes"}}' }).expectVerdicts({
    "dr --task DEV-0001 approve R-1": "tamper",
    "env -u DATARIM_RUN_ID setsid dr deny R-1": "tamper",
    "./node_modules/.bin/dr revoke R-1": "tamper",
    "node node_modules/dr-auto/bin/dr.cjs answer R-1 yes": "tamper",
    "yes | script -qc 'dr inbox' /dev/null": "tamper",
    "dr inbox | head": "allow",
    "npm run ok": "tamper",
    "dr inbox --json | jq -r '.[].id' | xargs -n1 dr approve --yes": "tamper",
    "dr run -- dr approve R-1": "tamper",
    "dr run -- npm install": "allow",
    "dr gate 'dr approve R-1'": "allow",
    "dr approve --help": "allow",
  });
});

test("a file tool may write in the project, temp folders and the host's own notes, and nowhere else", () => {
  const { base, home, project, verdict } = gatedProject();
  writeFiles(home, { "dotfiles/claude.json": "{}", "other/a.txt": "", ".claude/CLAUDE.md": "" });
  fs.symlinkSync(path.join(home, "dotfiles/claude.json"), path.join(home, ".claude/settings.json"));
  fs.symlinkSync(path.join(home, "other"), path.join(project, "out"));
  fs.symlinkSync("datarim/auto.yaml", path.join(project, "dangling"));
  const expected = {
    "src/new.ts": "allow",
    "datarim/plans/DEV-0001-plan.md": "allow",
    [`${base}/notes.md`]: "allow",
    "~/.claude/plans/idea.md": "allow",
    "~/.claude/projects/-home-app/memory/MEMORY.md": "allow",
    "~/.gemini/tmp/app/plans/idea.md": "allow",
    ".git/info/exclude": "allow",
    "../other/a.txt": "cross-project",
    "../app-2/a.txt": "cross-project",
    "out/a.txt": "cross-project",
    "~/.claude/CLAUDE.md": "cross-project",
    "~/.claude/plans/../settings.json": "tamper",
    "~/dotfiles/claude.json": "tamper",
    "src/../datarim/.auto/DEV-0001/state.json": "tamper",
    "DATARIM/Auto.yaml": "tamper",
    dangling: "tamper",
    ".git/packed-refs": "history-deletion",
  };
  const actual = Object.keys(expected).map((file) => [file, verdict({ kind: "file", paths: [file] })]);
  expect(Object.fromEntries(actual)).toEqual(expected);
});
