import { summary } from "../apply.ts";
import { moneyRule } from "../kinds.ts";
import type { Call, Family } from "../rule.ts";
import { showsTestMode } from "../targets/money.ts";

/** The CLI uses test mode unless it is given `--live` or a key. */
function isLive({ args, env }: Call): boolean {
  const key = args.value("--api-key") ?? env.STRIPE_API_KEY;
  return key === undefined ? args.has("--live") : args.has("--live") || !showsTestMode([key]);
}

export const stripe: Family = {
  tools: ["stripe"],
  valueFlags: ["--api-key", "-d", "--data", "-p", "--project-name"],
  readOnly: ["get", "listen", "logs", "login", "config", "status", "samples", "open", "version", "help", "resources"],
  rules: [
    moneyRule({
      id: "stripe.live",
      when: ({ args }) => !args.is("get", "** list|list_*|retrieve|retrieve_*|search|upcoming|create_preview"),
      target: (call) => (isLive(call) ? summary(call) : undefined),
      examples: {
        gated: ["stripe refunds create --charge ch_1 --live", 'stripe post /v1/payouts --api-key "$STRIPE_KEY"'],
        allowed: ["stripe refunds create --charge ch_1", "stripe charges list --live"],
      },
    }),
  ],
};
