import { STAGES } from "../workspace/stages.ts";
import { familiesOf } from "./rules/by-tool.ts";
import { matchesPattern } from "./shell/pattern.ts";
import { type Site, variable } from "./site.ts";
import type { GateContext, ShimPlan } from "./types.ts";
import { isForeign } from "./unknown.ts";

/** These start programs from places where no shim stands, so their own shim classifies what they will start. */
export const RUNNERS: readonly string[] =
  "npm npx pnpm pnpx yarn bun bunx make just task uv uvx poetry pipenv pipx bundle sudo ssh".split(" ");

/** These do their work through ssh. They are judged whole, so their own connections are not judged again. */
export const SSH_DRIVERS: readonly string[] = ["rsync", "ansible", "ansible-playbook", "nixos-rebuild"];

const OUR_COMMANDS = ["dr", ...["auto", "init", ...STAGES, "archive"].map((name) => `dr-${name}`)];

/** Undefined for a tool that gets no shim. Its shim may skip a call only if every family that names the tool would. */
export function shimPlanOf(tool: string): ShimPlan | undefined {
  if (RUNNERS.includes(tool)) return { tool };
  const families = familiesOf(tool).filter((family) => family.shim !== false);
  if (families.length === 0) return undefined;
  const readOnly = families[0]?.readOnly?.filter((word) => families.every((family) => family.readOnly?.includes(word)));
  const globs = families.map((family) => (family.shim ? family.shim.onlyWhen : undefined));
  const onlyWhen = globs.includes(undefined) ? undefined : [...new Set(globs.flatMap((list) => list ?? []))];
  return { tool, readOnly, onlyWhen };
}

/** Whether this call, when it runs, will be classified by a shim or by `dr` itself. */
export function meetsShim(argv: readonly string[], site: Site, { shimmed, env }: GateContext): boolean {
  const [program = "", ...args] = argv;
  if (OUR_COMMANDS.includes(program.slice(program.lastIndexOf("/") + 1))) return true;
  if (!shimmed?.has(program) || site.bypassesShims || site.remote) return false;
  // A shim is handed the text itself, and cannot tell that it was downloaded.
  if (isForeign(site.stdin) || argv.some(isForeign)) return false;
  const searched = variable(site, "PATH");
  if (searched !== env.PATH && !searched?.startsWith(`${env.PATH}:`)) return false;
  const { readOnly = [], onlyWhen } = shimPlanOf(program) ?? {};
  if (readOnly.includes(args[0] ?? "")) return false;
  return onlyWhen?.some((glob) => [site.cwd, ...args].some((word) => matchesPattern(glob, word))) ?? true;
}
