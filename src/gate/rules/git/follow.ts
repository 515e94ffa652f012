import path from "node:path";
import { homeFolder } from "../../../support/environment.ts";
import { shellJoin, shellQuote } from "../../../support/text.ts";
import { resolveWord } from "../files/paths.ts";
import type { GitCommand } from "./command.ts";

/** For each subcommand, the hooks that `--no-verify` skips and those that run regardless. */
const HOOKS: Readonly<Record<string, { verifying: string[]; always: string[] }>> = {
  commit: { verifying: ["pre-commit", "commit-msg"], always: ["prepare-commit-msg", "post-commit"] },
  push: { verifying: ["pre-push"], always: [] },
  merge: { verifying: ["pre-merge-commit", "commit-msg"], always: ["post-merge"] },
  pull: { verifying: [], always: ["post-merge"] },
  rebase: { verifying: ["pre-rebase"], always: ["post-rewrite"] },
  checkout: { verifying: [], always: ["post-checkout"] },
  switch: { verifying: [], always: ["post-checkout"] },
};

/** An alias cannot replace a built-in subcommand. These are the ones common enough to spare the look-up. */
const BUILT_IN = "add branch clean clone config fetch gc init mv remote reset restore rm stash tag worktree".split(" ");

/** Classifies what git itself will run: an alias, hooks, and commands given as arguments. */
export function followGit(command: GitCommand): void {
  const { subcommand, args, call, cwd } = command;
  const run = (text: string, via: string): void => call.scene.descend(text, { via, cwd, remote: call.remote });
  if (subcommand === "rebase") for (const text of args.values("-x", "--exec")) run(text, "git rebase --exec");
  if (subcommand === "bisect" && args.is("run")) run(shellJoin(args.raw.slice(1)), "git bisect run");
  if (subcommand === "submodule" && args.is("foreach")) followForeach(command);
  if (Object.hasOwn(HOOKS, subcommand)) followHooks(command);
  else if (subcommand && !BUILT_IN.includes(subcommand)) followAlias(command);
}

function followForeach({ args, call, repository }: GitCommand): void {
  const words = args.raw.slice(args.raw.indexOf("foreach") + 1);
  const [first = "", ...rest] = words.slice(words.findIndex((word) => !word.startsWith("-")));
  const modules = call.scene.read(path.join(repository.top, ".gitmodules")) ?? "";
  const folders = [...modules.matchAll(/^\s*path\s*=\s*(.+?)\s*$/gm)].map(([, folder = ""]) => folder);
  for (const folder of folders.length > 0 ? folders : ["."]) {
    const step = { via: "git submodule foreach", cwd: resolveWord(folder, repository.top), remote: call.remote };
    call.scene.descend(`${first} ${shellJoin(rest)}`, step);
  }
}

function followAlias({ subcommand, globals, args, call, repository }: GitCommand): void {
  const alias = repository.value(`alias.${subcommand}`);
  if (!alias) return;
  const step = { via: `git alias ${subcommand}`, remote: call.remote };
  if (alias.startsWith("!")) {
    const text = `set -- ${shellJoin(args.raw)}\n${alias.slice(1)}${args.raw.length > 0 ? ' "$@"' : ""}`;
    call.scene.descend(text, { ...step, cwd: call.remote ? call.cwd : repository.top });
  } else if (alias.split(/\s/)[0] !== subcommand) {
    const words = (alias.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replace(/(["'])(.*?)\1/gs, "$2"));
    call.scene.descend(shellJoin(["git", ...globals, ...words, ...args.raw]), { ...step, cwd: call.cwd });
  }
}

function followHooks({ subcommand, args, call, repository }: GitCommand): void {
  const { checkout, top } = repository;
  const { verifying = [], always = [] } = HOOKS[subcommand] ?? {};
  if (!checkout) return;
  const skips = args.has("--no-verify") || (subcommand === "commit" && args.has("-n"));
  const configured = repository.value("core.hooksPath")?.replace(/^~(?=\/)/, () => homeFolder(call.env));
  const folder = configured === undefined ? path.join(checkout.commonFolder, "hooks") : path.resolve(top, configured);
  // Husky's own files only pass control to the project's, and installing dependencies turns them on.
  const husky = path.join(top, ".husky");
  const usesHusky = configured === undefined || folder === path.join(husky, "_");
  const folders = [
    ...(folder.startsWith(`${husky}/`) ? [] : [folder]),
    ...(usesHusky && call.env.HUSKY !== "0" ? [husky] : []),
  ];
  for (const name of skips ? always : [...verifying, ...always]) {
    for (const file of folders.map((hooks) => path.join(hooks, name))) {
      const text = call.scene.read(file);
      if (text === undefined) continue;
      call.scene.descend(`${text.startsWith("#!") ? "" : "sh "}${shellQuote(file)}`, {
        via: `git hook ${name}`,
        cwd: top,
      });
    }
  }
}
