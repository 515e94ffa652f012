import { shown } from "../files/paths.ts";
import type { Call, Family } from "../rule.ts";
import { isProtectedBranch } from "./branches.ts";
import { Repository } from "./repository.ts";

export const historyRewriters: Family = {
  tools: ["bfg", "bfg-repo-cleaner", "git-filter-repo", "git_filter_repo", "git-filter-branch"],
  rules: [
    {
      id: "git.rewrite-tool",
      class: "history-deletion",
      reason: "Rewrites every commit, so that all clones and open branches diverge.",
      unless: ["--analyze"],
      target: keptRepository,
      examples: {
        gated: ["bfg --delete-files id_rsa", "git-filter-repo --mailmap names"],
        allowed: ["git-filter-repo --analyze"],
      },
    },
  ],
};

export const javaArchives: Family = {
  tools: ["java"],
  singleDash: true,
  shim: false,
  rules: [
    {
      id: "git.rewrite-jar",
      class: "history-deletion",
      reason: "Runs BFG, which rewrites every commit, so that all clones and open branches diverge.",
      when: ({ args }) => /(?:^|\/)bfg[^/]*\.jar$/.test(args.value("-jar") ?? ""),
      target: keptRepository,
      examples: { gated: ["java -jar bfg-1.14.0.jar -b 10M"], allowed: ["java -jar app.jar"] },
    },
  ],
};

export const jujutsu: Family = {
  tools: ["jj"],
  valueFlags: ["-R", "--repository", "-r", "--to", "-b", "--bookmark", "--remote"],
  readOnly: ["log", "status", "st", "diff", "show"],
  observe: ({ args, scene }) => {
    const rewound = args.has("-B", "--allow-backwards") ? args.after("bookmark|branch|b set|move|s|m") : undefined;
    const names = args.after("bookmark|branch|b delete|d") ?? rewound ?? [];
    const name = names.find((bookmark) => isProtectedBranch(bookmark, scene));
    if (name) scene.changed.set("jj:rewound", name);
  },
  rules: [
    {
      id: "jj.push.rewound",
      class: "force-push",
      reason: "Pushes a protected bookmark that was deleted or moved backwards, and can lose other people's commits.",
      commands: ["git push"],
      target: ({ args, scene }) => {
        const name = scene.changed.get("jj:rewound");
        return name && shown(`${args.value("--remote") ?? "origin"}/${name}`);
      },
      examples: {
        gated: ["jj bookmark set main -r @-- --allow-backwards && jj git push"],
        allowed: ["jj bookmark set main -r @ && jj git push"],
      },
    },
    {
      id: "jj.expire",
      class: "history-deletion",
      reason: "Removes the operation log or unreachable commits, which are the only way back from a mistake.",
      when: ({ args }) => args.is("op|operation abandon") || (args.is("util gc") && args.value("--expire") === "now"),
      target: keptRepository,
      examples: { gated: ["jj op abandon ..@-", "jj util gc --expire=now"], allowed: ["jj abandon", "jj util gc"] },
    },
  ],
};

export const otherVersionControl: Family = {
  tools: ["hg", "svn"],
  valueFlags: ["-R", "--cwd", "-m", "-b", "--branch", "-B", "--bookmark"],
  readOnly: ["log", "status", "st", "diff", "info"],
  rules: [
    {
      id: "hg.push.force",
      class: "force-push",
      reason: "Forces new heads onto a shared branch.",
      commands: ["push"],
      flags: ["-f", "--force"],
      target: ({ args, scene }) => {
        const branch = args.value("-b", "--branch", "-B", "--bookmark") ?? "default";
        return branch === "default" || isProtectedBranch(branch, scene) ? shown(branch) : undefined;
      },
      examples: { gated: ["hg push --force"], allowed: ["hg push", "hg push -f -b feature"] },
    },
    {
      id: "hg.strip",
      class: "history-deletion",
      reason: "Removes commits from the repository itself.",
      commands: ["strip|debugstrip|censor"],
      target: keptRepository,
      examples: { gated: ["hg strip -r 0 --no-backup"], allowed: ["hg commit --amend"] },
    },
    {
      id: "vcs.discard",
      class: "data-loss",
      reason: "Discards any uncommitted work, and keeps no copy.",
      when: ({ tool, args }) =>
        tool === "svn"
          ? args.is("revert") || args.has("--remove-unversioned")
          : args.is("purge|clean") ||
            (args.is("revert|update|up|checkout|co") && args.has("-C", "--clean", "--no-backup")),
      unless: ["-p", "--print", "-n"],
      target: keptRepository,
      examples: {
        gated: ["hg update --clean", "hg purge", "svn revert -R ."],
        allowed: ["hg purge --print", "svn update"],
      },
    },
  ],
};

function keptRepository({ cwd, env, scene }: Call): string | undefined {
  const repository = new Repository({ cwd, env }, scene);
  return repository.isScratch ? undefined : shown(repository.top);
}
