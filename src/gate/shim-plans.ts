import { ruleShimPlans } from "./rules/index.ts";
import type { ShimPlan } from "./types.ts";

/** These start programs from places where no shim stands, so their own shim classifies what they will start. */
const RUNNERS = [
  "npm",
  "npx",
  "pnpm",
  "pnpx",
  "yarn",
  "bun",
  "bunx",
  "make",
  "just",
  "task",
  "uv",
  "uvx",
  "bundle",
  "sudo",
];

export function shimPlans(): ShimPlan[] {
  const plans = ruleShimPlans().filter((plan) => !RUNNERS.includes(plan.tool));
  return [...plans, ...RUNNERS.map((tool) => ({ tool }))];
}
