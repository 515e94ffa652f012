import type { Spending } from "../journal/events/run.ts";
import { requestStop } from "../mode/run-health.ts";
import type { Session } from "../mode/session.ts";
import { EXIT } from "../support/errors.ts";
import { limitsOf, METERS, spentReason } from "./limits.ts";

/** Records spending that has already happened, and stops the run once it is past a limit. */
export function spend(session: Session, source: string, spending: Spending): void {
  const { spent } = session.journal.append({ type: "budget.spent", source, ...spending });
  const limits = limitsOf(session.config);
  const meter = METERS.find((name) => spending[name] !== undefined && (spent[name] ?? 0) > limits[name]);
  if (meter) requestStop(session, EXIT.budgetSpent, spentReason(meter, spent, limits));
}
