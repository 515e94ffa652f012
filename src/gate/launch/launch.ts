import path from "node:path";
import { judgeCall } from "../judge.ts";
import { type Call, commandLine, type Outcome, type Site, variable } from "../site.ts";
import { isForeign, startsForeign } from "../unknown.ts";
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
  const tool = toolName(program);
  const call: Call = { ...site, program, tool, args, seen: site.seen || meetsShim(argv, site, walk) };
  const inner = { ...call, callers: [...site.callers, commandLine(argv).slice(0, MAX_CALLER_LENGTH)] };
  const outcome = walk.allowance.nested(() => runExecutable(inner, walk) ?? followerOf(tool)?.(inner, walk));
  judgeCall(call, walk, outcome !== undefined);
  return outcome ?? { output: outputOf(call, walk) };
}

/** `vercel` for `./node_modules/.bin/vercel` and for `vercel@latest`. */
export function toolName(program: string): string {
  return path.basename(program).replace(/(?<=.)(?:@|==).*$|\.(?:exe|cmd)$/, "");
}

function meetsShim(argv: readonly string[], site: Site, walk: Walk): boolean {
  const [program = ""] = argv;
  if (/^dr(?:-(?:auto|init|prd|plan|design|do|qa|compliance|archive))?$/.test(program)) return true;
  const { shimmed, env } = walk.context;
  if (!shimmed?.has(program) || site.bypassesShims || site.remote) return false;
  // A shim is handed the text itself, and cannot tell that it was downloaded.
  if (isForeign(site.stdin) || argv.some(isForeign)) return false;
  const searched = variable(site, "PATH");
  return searched === env.PATH || (searched?.startsWith(`${env.PATH}:`) ?? false);
}
