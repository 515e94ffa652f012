import type { Hit, Invocation, Scene } from "../types.ts";
import { Arguments } from "./arguments.ts";
import type { Call, Family, Rule, RuleInfo, Target } from "./rule.ts";

export function callOf(invocation: Invocation, scene: Scene, family: Family): Call {
  return { ...invocation, args: new Arguments(invocation.args, family), scene };
}

/** The hits of one family's rules, in the order that the rules are written. */
export function applyFamily(family: Family, call: Call): Hit[] {
  if (isRehearsal(call.args, family)) return [];
  family.observe?.(call);
  if (family.readOnly?.includes(call.args.raw[0] ?? "")) return [];
  const specific = family.rules.filter((rule) => !rule.fallback && applies(rule, call));
  const rules = specific.length > 0 ? specific : family.rules.filter((rule) => rule.fallback && applies(rule, call));
  return rules.filter((rule) => !call.args.has(...(rule.unless ?? []))).flatMap((rule) => hitsOf(rule, call));
}

export function hit(rule: RuleInfo, target: Target): Hit {
  return {
    class: rule.class,
    rule: rule.id,
    reason: rule.reason,
    ...(typeof target === "string" ? { target } : target),
  };
}

function isRehearsal(args: Arguments, family: Family): boolean {
  const asksForHelp = family.helpFlags
    ? args.has(...family.helpFlags)
    : args.has("--help", "-help") || (args.has("-h") && args.raw.at(-1) === "-h");
  const asksForVersion = args.raw.length === 1 && args.has("--version", "-version", "-v", "-V");
  return asksForHelp || asksForVersion || args.has("--dry-run", "-dry-run", "--dryrun", ...(family.dryRun ?? []));
}

function applies(rule: Rule, call: Call): boolean {
  if (rule.commands && !call.args.is(...rule.commands)) return false;
  if (rule.flags && !call.args.has(...rule.flags)) return false;
  return rule.when?.(call) ?? true;
}

function hitsOf(rule: Rule, call: Call): Hit[] {
  const targets = rule.target ? rule.target(call) : [call.tool, ...call.args.certainOperands.slice(0, 4)].join(" ");
  return [targets ?? []].flat().map((target) => hit(rule, target));
}
