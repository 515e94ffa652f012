import path from "node:path";
import { test } from "vitest";
import { writeFiles } from "../../../support/sandbox.ts";
import { gatedProject } from "./gate.ts";

test("a test suite may reset, rewrite and force-push the repositories that it makes", () => {
  const setUp = 'd=$(mktemp -d); git init --bare "$d/r.git"; git clone "$d/r.git" "$d/w"; cd "$d/w"';
  gatedProject().expectVerdicts({
    [`${setUp}; git push -f origin main; git reset --hard; git clean -fdx; git gc --prune=now; rm -rf .git "$d"`]:
      "allow",
    [`${setUp}; git push -f https://git.example.com/acme/app.git main`]: "force-push",
    [`${setUp}; cd -; git stash clear`]: "history-deletion",
  });
});

test("a repository in a temp or ignored folder is scratch, and any other is not", () => {
  const { base, home, project, git, expectVerdicts } = gatedProject({ ".gitignore": "out/\n" });
  const folders = [
    path.join(base, "t"),
    path.join(project, "out/t"),
    path.join(project, "lib/t"),
    path.join(home, "t"),
  ];
  for (const folder of folders) {
    git("init", "-q", "--template=", folder);
    writeFiles(folder, { "notes.txt": "unsaved\n" });
  }
  expectVerdicts({
    [`git -C ${base}/t clean -fd`]: "allow",
    "git -C out/t clean -fd && rm -rf out/t/.git": "allow",
    "git -C lib/t clean -fd": "data-loss",
    "rm -rf lib/t/.git": "history-deletion",
    "git -C ~/t stash clear": "history-deletion",
  });
});

test("the workspace's own worktrees and remotes are not scratch, though they live in a temp folder", () => {
  const { base, git, expectVerdicts } = gatedProject();
  for (const name of ["own.git", "other.git"]) git("init", "-q", "--bare", "--template=", path.join(base, name));
  git("remote", "set-url", "origin", path.join(base, "own.git"));
  git("worktree", "add", "-q", path.join(base, "tree"), "main");
  expectVerdicts({
    "git push -f origin main": "force-push",
    [`git push -f file://${base}/own.git main`]: "force-push",
    [`git push -f ${base}/other.git main`]: "allow",
    [`git -C ${base}/tree stash clear`]: "history-deletion",
    [`git worktree add ${base}/new && git -C ${base}/new stash clear`]: "history-deletion",
    [`git clone . ${base}/new && git -C ${base}/new stash clear`]: "allow",
  });
});
