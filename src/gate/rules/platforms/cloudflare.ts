import { isProductionLike } from "../../../workspace/config/vocabulary.ts";
import { scriptRule } from "../databases/script-rule.ts";
import { databaseRule, deployRule, postRule, secretRule, storageRule } from "../kinds.ts";
import type { Call, Family } from "../rule.ts";
import { type Evidence, productionTarget } from "../targets/deployment.ts";
import { present, setting } from "../targets/settings.ts";

const WORKER: Evidence = {
  flags: ["-e", "-c"],
  variables: ["CLOUDFLARE_ENV"],
  defaults: configuredWorker,
};

/** The name in the project's file, unless the command chooses another worker, environment or resource. */
function configuredWorker(call: Call): (string | undefined)[] {
  const { args, env } = call;
  const choosesOwn = args.has("--name", "--env", "-e") || env.CLOUDFLARE_ENV || args.is("delete *", "d1|pages|r2");
  const file = args.value("-c", "--config");
  const files = file ? [file] : ["toml", "json", "jsonc"].map((ending) => `wrangler.${ending}`);
  const names = present(files.map((name) => setting(call, name, "name")));
  return choosesOwn ? names.filter(isProductionLike) : names;
}

export const wrangler: Family = {
  tools: ["wrangler"],
  valueFlags: ["--env", "-e", "--config", "-c", "--name", "--command", "--file", "--branch", "--project-name"],
  readOnly: ["dev", "tail", "whoami", "login", "types", "init", "docs", "help"],
  rules: [
    secretRule({
      id: "wrangler.secret",
      commands: ["** secret put|delete|bulk|create|update", "secret:bulk"],
      evidence: WORKER,
      examples: {
        gated: ["wrangler secret put API_KEY"],
        allowed: ["wrangler secret put API_KEY --env staging", "wrangler secret list"],
      },
    }),
    scriptRule({
      id: "wrangler.sql",
      when: ({ args }) => args.is("d1 execute"),
      text: ({ args }) => args.values("--command"),
      files: ({ args }) => args.values("--file"),
      names: ({ args }) => [args.operands[2], args.value("--env", "-e")],
      examples: {
        gated: ["wrangler d1 execute shop --remote --command 'DROP TABLE orders'"],
        allowed: ["wrangler d1 execute shop --remote --command 'SELECT 1'"],
      },
    }),
    databaseRule({
      id: "wrangler.database",
      commands: ["d1|vectorize delete", "d1 time-travel restore"],
      examples: { gated: ["wrangler d1 delete shop"], allowed: ["wrangler d1 delete shop-test"] },
    }),
    storageRule({
      id: "wrangler.storage",
      commands: ["r2 bucket delete", "kv namespace|bulk delete", "kv:namespace|kv:bulk|queues delete"],
      examples: { gated: ["wrangler r2 bucket delete uploads"], allowed: ["wrangler r2 bucket list"] },
    }),
    postRule({
      id: "wrangler.public",
      reason: "Makes stored data readable by anyone.",
      commands: ["r2 bucket dev-url|domain enable|add"],
      examples: { gated: ["wrangler r2 bucket dev-url enable docs"], allowed: ["wrangler r2 bucket dev-url get docs"] },
    }),
    deployRule({
      id: "wrangler.pages",
      commands: ["pages deploy|publish"],
      target: (call) => {
        const branch = call.args.value("--branch");
        if (branch === "main" || branch === "master")
          return `the ${branch} branch of ${call.args.value("--project-name") ?? "the project"}`;
        const isPreview = branch !== undefined && /^[\w./-]+$/.test(branch) && !isProductionLike(branch);
        return isPreview ? undefined : productionTarget(call);
      },
      examples: {
        gated: [
          "wrangler pages deploy dist --branch main",
          "wrangler pages deploy --project-name playground --branch main",
        ],
        allowed: ["wrangler pages deploy dist --branch fix-header"],
      },
    }),
    deployRule({
      id: "wrangler.deploy",
      when: ({ args }) =>
        args.is("deploy|publish|rollback|delete", "versions|triggers deploy", "pages project delete") ||
        (args.has("--remote") && args.is("d1 migrations apply", "** key|object put|delete")),
      evidence: { ...WORKER, context: ({ args }) => args.after("d1 migrations apply", "delete") ?? [] },
      examples: {
        gated: ["wrangler deploy", "wrangler d1 migrations apply shop --remote"],
        allowed: [
          "wrangler deploy --env staging",
          "wrangler versions upload",
          "wrangler d1 migrations apply shop --local",
        ],
      },
    }),
    deployRule({
      id: "wrangler.data",
      reason: "Changes data in production.",
      fallback: true,
      commands: ["** put|delete|create|update|trigger|terminate|purge"],
      unless: ["--local"],
      evidence: { flags: ["-e"], context: ({ args }) => args.after("r2 object *") ?? [], safeByDefault: true },
      examples: {
        gated: ["wrangler kv key put flag on --binding FLAGS --env production"],
        allowed: ["wrangler kv key put flag on --binding FLAGS --env production --local"],
      },
    }),
  ],
};
