import type { Limits, Spending } from "../journal/events/run.ts";
import type { Session } from "../mode/session.ts";
import { formatDuration, parseDuration } from "../support/time.ts";
import type { Config } from "../workspace/config/schema.ts";

export type Meter = keyof Limits;

export const METERS: readonly Meter[] = ["turns", "tool_calls", "wall_ms", "cost_usd"];

export function limitsOf({ budget }: Config): Limits {
  const { turns, tool_calls, cost_usd } = budget;
  return { turns, tool_calls, cost_usd, wall_ms: parseDuration(budget.wall_time, "budget.wall_time") };
}

export function remaining(session: Session): Limits {
  const limits = limitsOf(session.config);
  const { spent } = session.journal.state();
  for (const meter of METERS) limits[meter] = Math.max(0, limits[meter] - (spent[meter] ?? 0));
  return limits;
}

/** The first meter that has nothing left. */
export function exhaustedMeter(spent: Spending, limits: Limits): Meter | undefined {
  return METERS.find((meter) => (spent[meter] ?? -1) >= limits[meter]);
}

export function describeUse(meter: Meter, spent: Spending, limits: Limits): string {
  const format = (amount: number): string =>
    meter === "wall_ms" ? formatDuration(amount) : meter === "cost_usd" ? `$${amount.toFixed(2)}` : String(amount);
  return `${meter === "wall_ms" ? "wall_time" : meter} ${format(spent[meter] ?? 0)} of ${format(limits[meter])}`;
}

export function spentReason(meter: Meter, spent: Spending, limits: Limits): string {
  return `the budget is spent: ${describeUse(meter, spent, limits)}`;
}
