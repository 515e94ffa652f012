import { ruleShimPlans } from "./rules/index.ts";
import { matchesPattern } from "./shell/pattern.ts";
import { type Site, variable } from "./site.ts";
import type { GateContext, ShimPlan } from "./types.ts";
import { isForeign } from "./unknown.ts";

/** These start programs from places where no shim stands, so their own shim classifies what they will start. */
const RUNNERS = "npm npx pnpm pnpx yarn bun bunx make just task uv uvx poetry pipenv pipx bundle sudo ssh";

const OUR_COMMANDS = /(?:^|\/)dr(?:-(?:auto|init|prd|plan|design|do|qa|compliance|archive))?$/;

let plans: ShimPlan[] | undefined;

export function shimPlans(): ShimPlan[] {
  const runners = RUNNERS.split(" ");
  plans ??= [...ruleShimPlans().filter(({ tool }) => !runners.includes(tool)), ...runners.map((tool) => ({ tool }))];
  return plans;
}

/** Whether this call, when it runs, will be classified by a shim or by `dr` itself. */
export function meetsShim(argv: readonly string[], site: Site, { shimmed, env }: GateContext): boolean {
  const [program = "", ...args] = argv;
  if (OUR_COMMANDS.test(program)) return true;
  if (!shimmed?.has(program) || site.bypassesShims || site.remote) return false;
  // A shim is handed the text itself, and cannot tell that it was downloaded.
  if (isForeign(site.stdin) || argv.some(isForeign)) return false;
  const searched = variable(site, "PATH");
  if (searched !== env.PATH && !searched?.startsWith(`${env.PATH}:`)) return false;
  const { readOnly = [], onlyWhen } = shimPlans().find(({ tool }) => tool === program) ?? {};
  if (readOnly.includes(args[0] ?? "")) return false;
  return onlyWhen?.some((glob) => [site.cwd, ...args].some((word) => matchesPattern(glob, word))) ?? true;
}
