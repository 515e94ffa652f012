import { isProductionLike } from "../../../workspace/config/vocabulary.ts";
import type { Family } from "../rule.ts";

export const vault: Family = {
  tools: ["vault"],
  singleDash: true,
  valueFlags: ["-address", "-mount", "-namespace"],
  readOnly: ["read", "list", "status"],
  rules: [
    {
      id: "vault.write",
      class: "secret-rotation",
      reason: "Changes a secret that running services may depend on.",
      commands: ["kv put|patch|delete|destroy"],
      target: ({ args }) => {
        const path = args.operands[2] ?? "";
        return /\bdev\b/.test(path) && !isProductionLike(path) ? undefined : path;
      },
      examples: { gated: ["vault kv put secret/api key=1"], allowed: ["vault kv put secret/dev/api key=1"] },
    },
  ],
};
