import { summary } from "../apply.ts";
import { moneyRule } from "../kinds.ts";
import type { Call, Family } from "../rule.ts";
import { showsTestMode } from "../targets/money.ts";
import { present } from "../targets/settings.ts";

/** The CLI uses test mode unless it is given `--live` or a key. Its variable outranks its flag, so both must be test keys. */
function isLive({ args, env }: Call): boolean {
  const keys = present([env.STRIPE_API_KEY, args.value("--api-key")]);
  return args.has("--live") || keys.some((key) => !showsTestMode([key]));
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
        gated: [
          "stripe refunds create --charge ch_1 --live",
          'stripe post /v1/payouts --api-key "$STRIPE_KEY"',
          "STRIPE_API_KEY=sk_live_1 stripe refunds create --api-key sk_test_1",
        ],
        allowed: ["stripe refunds create --charge ch_1", "stripe charges list --live"],
      },
    }),
  ],
};
