import type { Hit, Invocation, Scene, ShimPlan } from "../types.ts";
import { applyFamily, callOf } from "./apply.ts";
import { FAMILIES } from "./families.ts";
import { unfamiliarWriters } from "./files/index.ts";
import { isEverydayTool } from "./guess/everyday.ts";
import { ownProgram } from "./guess/own-program.ts";
import { unfamiliarTools } from "./guess/rules.ts";
import { remoteHosts } from "./infrastructure/remote-host.ts";
import { mcpTools } from "./mcp.ts";
import type { Call, Family, RuleInfo } from "./rule.ts";

export { judgeMcp } from "./mcp.ts";

let familiesByTool: Map<string, Family[]> | undefined;

function toolIndex(): Map<string, Family[]> {
  if (familiesByTool) return familiesByTool;
  familiesByTool = new Map();
  for (const family of FAMILIES) {
    for (const tool of family.tools) familiesByTool.set(tool, [...(familiesByTool.get(tool) ?? []), family]);
  }
  return familiesByTool;
}

/** `pg_restore-16` has the rules of `pg_restore`. */
function knownName(tool: string): string {
  const unversioned = tool.replace(/-?[\d.]+$/, "");
  return !toolIndex().has(tool) && toolIndex().has(unversioned) ? unversioned : tool;
}

/** Each family that names the tool, with the call as that family reads it. */
function readings(invocation: Invocation, scene: Scene): (readonly [Family, Call])[] {
  const tool = knownName(invocation.tool);
  return (toolIndex().get(tool) ?? []).map((family) => [family, { ...callOf(invocation, scene, family), tool }]);
}

export function toolsWithRules(): string[] {
  return [...toolIndex().keys()].filter((tool) => !tool.endsWith(":"));
}

export function hasRules(tool: string): boolean {
  return toolIndex().has(knownName(tool));
}

/** `followed` says that the program's own text was read, so that there is no need to guess from its arguments. */
export function judgeInvocation(invocation: Invocation, scene: Scene, { followed }: { followed: boolean }): Hit[] {
  const verdicts = readings(invocation, scene).map(([family, call]) => applyFamily(family, call));
  const hits = verdicts.flatMap((verdict) => verdict ?? []);
  if (followed) return hits;
  const call = callOf(invocation, scene);
  const isUnfamiliar = verdicts.every((verdict) => verdict === undefined) && !isEverydayTool(invocation.tool);
  const program = hits.length === 0 ? ownProgram(invocation) : undefined;
  if (program || isUnfamiliar) {
    hits.push(...(applyFamily(unfamiliarTools, program ? callOf({ ...invocation, ...program }, scene) : call) ?? []));
  }
  if (isUnfamiliar) hits.push(...(applyFamily(unfamiliarWriters, call) ?? []));
  // On a remote host any change counts, and `gate.allow` must not lift it along with a softer finding.
  const isHardGated = hits.some((hit) => !hit.guessed && hit.class !== "data-loss");
  return isHardGated ? hits : [...hits, ...(applyFamily(remoteHosts, call) ?? [])];
}

/** True for a database client that will read its statements from standard input, and whose target is not scratch. */
export function wantsStdin(invocation: Invocation, scene: Scene): boolean {
  return readings(invocation, scene).some(([family, call]) => family.wantsStdin?.(call));
}

/** A tool's shim may skip a call only if every family that names the tool would. */
export function ruleShimPlans(): ShimPlan[] {
  return [...toolIndex()].flatMap(([tool, all]) => {
    const families = all.filter((family) => family.shim !== false);
    if (families.length === 0) return [];
    const readOnly = families[0]?.readOnly?.filter((word) =>
      families.every((family) => family.readOnly?.includes(word)),
    );
    const globs = families.map((family) => (family.shim ? family.shim.onlyWhen : undefined));
    const onlyWhen = globs.includes(undefined) ? undefined : [...new Set(globs.flatMap((list) => list ?? []))];
    return [{ tool, readOnly, onlyWhen }];
  });
}

export function allRules(): RuleInfo[] {
  return [...FAMILIES, remoteHosts, mcpTools, unfamiliarTools, unfamiliarWriters].flatMap((family) => family.rules);
}

export function ruleById(id: string): RuleInfo | undefined {
  return allRules().find((rule) => rule.id === id);
}
