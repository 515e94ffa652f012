import path from "node:path";
import { judgeCall } from "../judge.ts";
import { isPlainReader } from "../read-only.ts";
import { hasRules } from "../rules/index.ts";
import { meetsShim } from "../shim-plans.ts";
import { type Call, commandLine, type Outcome, type Site } from "../site.ts";
import { forPeople, isKnown, isWhollyUnknown, knownPart, startsForeign } from "../unknown.ts";
import type { Walk } from "../walk.ts";
import { followerOf } from "./followers.ts";
import { outputOf } from "./outputs.ts";
import { runExecutable } from "./scripts.ts";

/** Walks through what a program starts. Undefined when it starts nothing that can be read. */
export type Follower = (call: Call, walk: Walk) => Outcome | undefined;

const MAX_CALLER_LENGTH = 2000;

/** Judges one program, and everything that it will start. */
export function launch(argv: readonly string[], site: Site, walk: Walk): Outcome {
  const [program, ...args] = argv;
  if (program === undefined) return { output: "" };
  if (startsForeign(program)) walk.reportForeignCode(site);
  else if (!isKnown(path.basename(program))) {
    for (const reading of readingsOf(program, args)) walk.allowance.nested(() => launch(reading, site, walk));
  } else if (args.length > 1 && isUnsetVariable(args[0] ?? "") && /opt|flag|arg/i.test(forPeople(args[0] ?? ""))) {
    walk.allowance.nested(() => launch([program, ...args.slice(1)], site, walk));
  }
  const tool = toolName(program);
  const call: Call = { ...site, program, tool, args, seen: site.seen || meetsShim(argv, site, walk.context) };
  const inner = { ...call, callers: [...site.callers, commandLine(argv).slice(0, MAX_CALLER_LENGTH)] };
  const outcome = walk.allowance.nested(() => runExecutable(inner, walk) ?? followerOf(tool)?.(inner, walk));
  if (outcome ? !isTransparent(call) : !isPlainReader(call)) walk.readOnly = false;
  judgeCall(call, walk, outcome !== undefined);
  return outcome ?? { output: outputOf(call, walk) };
}

/** `vercel` for `./node_modules/.bin/vercel` and for `vercel@latest`. */
export function toolName(program: string): string {
  return path.basename(program).replace(/(?<=.)(?:@|==).*$|\.(?:exe|cmd)$/, "");
}

/** What a program that is not known may be: a prefix such as `$SUDO`, or the tool that `$KUBECTL_BIN` is named for. */
function readingsOf(program: string, args: readonly string[]): string[][] {
  const rest = knownPart(program);
  if (rest !== "") return /^[a-z]+$/.test(rest) && program.endsWith(rest) ? [[rest, ...args]] : [];
  const words = forPeople(program)
    .toLowerCase()
    .split(/[^a-z\d]+/);
  const named = words.filter((word) => hasRules(word) || followerOf(word)).slice(-1);
  const isPrefix = isUnsetVariable(program) && !/edit|pager|browser|open|view/.test(words.join());
  return [...named.map((tool) => [tool, ...args]), ...(isPrefix && named.length === 0 ? [[...args]] : [])];
}

/** Such a word may well be empty, as `$GIT_OPTIONS` in front of a subcommand usually is. */
function isUnsetVariable(word: string): boolean {
  return isWhollyUnknown(word) && /^\$\{?[A-Za-z_]\w*(?:\[@\])?\}?$/.test(forPeople(word));
}

/** These do nothing but start what has been judged already. */
function isTransparent(call: Call): boolean {
  return /^(?:(?:ba|z|da)?sh|env|timeout|nice|xargs|sudo|command)$/.test(call.program) || isPlainReader(call);
}
