import path from "node:path";
import { databaseRule, deployRule, secretRule, storageRule } from "../kinds.ts";
import type { Call, Family } from "../rule.ts";
import type { Evidence } from "../targets/deployment.ts";
import { readFile, setting } from "../targets/settings.ts";

function appsOf(call: Call): (string | undefined)[] {
  const { args, env } = call;
  const named = args.after("apps|app *", "destroy|restart") ?? [];
  if (named.length > 0) return named;
  const isFolder = (operand: string): boolean =>
    args.certainOperands.includes(operand) || readFile(call, `${operand}/fly.toml`) !== undefined;
  const folder = args.after("deploy")?.find(isFolder) ?? ".";
  const file = path.resolve(call.cwd, folder, args.value("-c", "--config") ?? "fly.toml");
  return [args.value("-a", "--app") ?? env.FLY_APP ?? setting(call, file, "app")];
}

const APP: Evidence = {
  flags: ["-c"],
  ignore: ["--env"],
  context: appsOf,
};

export const fly: Family = {
  tools: ["fly", "flyctl"],
  valueFlags: ["-a", "--app", "-c", "--config", "-i", "--image", "-r", "--region", "-C", "--command", "-e", "--env"],
  readOnly: ["status", "logs", "version", "help", "auth", "doctor", "proxy", "dashboard"],
  rules: [
    secretRule({
      id: "fly.secret",
      commands: ["secrets set|unset|import|deploy", "tokens create|revoke"],
      evidence: APP,
      examples: {
        gated: ["fly secrets set API_KEY=x"],
        allowed: ["fly secrets list", "fly secrets set API_KEY=x -a shop-staging"],
      },
    }),
    storageRule({
      id: "fly.volume",
      commands: ["volumes|volume|vol|storage destroy|delete|rm"],
      evidence: APP,
      examples: { gated: ["fly volumes destroy vol_1"], allowed: ["fly volumes list"] },
    }),
    databaseRule({
      id: "fly.database",
      commands: ["redis|mpg|mysql destroy|delete|reset"],
      examples: { gated: ["fly redis destroy cache"], allowed: ["fly redis status cache"] },
    }),
    deployRule({
      id: "fly.deploy",
      commands: [
        "deploy|launch|destroy|restart",
        "scale count|vm|memory",
        "apps|app|machine|machines|m|postgres|pg|image|ips|certs destroy|delete|remove|rm|restart|stop|start|kill|update|run|clone|move|suspend|failover|release",
        "releases rollback",
      ],
      unless: ["--build-only", "--no-deploy"],
      evidence: APP,
      examples: {
        gated: [
          "fly deploy",
          "flyctl scale count 0 -a shop",
          "RAILS_ENV=test DATABASE_URL=postgres://localhost/a fly deploy",
        ],
        allowed: [
          "fly deploy -c fly.staging.toml",
          { command: "fly deploy", files: { "fly.toml": 'app = "shop-staging"\n' } },
          "fly scale show",
        ],
      },
    }),
  ],
};
