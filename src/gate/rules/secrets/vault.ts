import { secretRule } from "../kinds.ts";
import type { Family } from "../rule.ts";

/** Writing to these paths uses a secret and changes none. */
const USES = "write */login*|*/encrypt/*|*/decrypt/*|*/sign/*|*/verify/*|*/hmac/*|sys/wrapping/*|sys/tools/*|*/lookup*";

export const vault: Family = {
  tools: ["vault", "bao"],
  singleDash: true,
  valueFlags: ["-address", "-mount", "-namespace", "-format", "-field"],
  dryRun: ["-output-curl-string", "-output-policy", "-status"],
  readOnly: ["read", "list", "status", "login", "version", "server", "agent"],
  rules: [
    secretRule({
      id: "vault.write",
      commands: [
        "write|delete|patch",
        "kv put|patch|delete|destroy|rollback|undelete",
        "kv metadata delete",
        "token create|revoke",
        "lease revoke",
        "secrets|auth enable|disable|move|tune",
        "policy write|delete",
        "operator rotate|rekey|generate-root|seal",
      ],
      when: ({ args }) => !args.is(USES),
      evidence: { operands: true, flags: ["-mount"], variables: ["VAULT_ADDR", "VAULT_NAMESPACE", "BAO_ADDR"] },
      examples: {
        gated: ["vault kv put secret/api mode=test", "vault write -f database/rotate-root/shop"],
        allowed: [
          "vault kv put secret/dev/api key=1",
          "VAULT_ADDR=http://127.0.0.1:8200 vault kv put secret/api key=1",
          "vault write auth/approle/login role_id=a",
        ],
      },
    }),
  ],
};
