import { databaseRule, deployRule, listed, secretRule, storageRule } from "../kinds.ts";
import type { Family } from "../rule.ts";
import { isSecretSetting } from "../targets/names.ts";

const FLAGS = ["-e", "-a", "-s", "-d", "-p", "-t", "--branch", "--channel"];

export const otherPlatforms: Family = listed([
  deployRule({
    id: "platform.deploy",
    commands: {
      railway: ["up|redeploy|restart|down|delete|deploy", "environment|service delete"],
      render: ["deploys create", "restart", "jobs create"],
      koyeb: ["deploy", "* redeploy|create|update|delete|pause|resume|init"],
      kamal: [
        "deploy|redeploy|rollback|setup|remove|upgrade",
        "app|accessory|proxy|traefik boot|reboot|start|stop|restart|remove|maintenance",
      ],
      cap: ["** deploy|deploy:rollback|deploy:migrate|deploy:migrating|deploy:restart|*:restart|*:stop"],
      mina: ["** deploy|rollback"],
      dep: ["deploy|rollback"],
      dokku: ["ps:restart|ps:rebuild|ps:scale|ps:stop|apps:destroy|git:sync|git:from-image|config:set|config:unset"],
      caprover: ["deploy"],
      eb: ["deploy|terminate|create|swap|scale|setenv|restore|upgrade"],
      copilot: ["deploy", "svc|job|env|app|pipeline deploy|delete"],
      amplify: ["push|publish|delete"],
      ampx: ["pipeline-deploy"],
      zappa: ["deploy|update|undeploy|rollback"],
      cf: ["push|delete|restage|restart|stop|scale|set-env|map-route|unmap-route|delete-service|rollback"],
      azd: ["up|deploy|provision|down"],
      func: ["azure functionapp publish", "deploy"],
      platform: ["push|redeploy|merge|environment:push|environment:redeploy|environment:delete|environment:merge"],
      upsun: ["push|deploy|redeploy|merge|environment:push|environment:redeploy|environment:delete|environment:merge"],
      clever: ["deploy|restart|stop|scale|delete"],
      scalingo: ["deploy|restart|scale|destroy"],
      aptible: ["deploy|restart|apps:scale|apps:deprovision"],
      convox: ["deploy|restart", "releases promote|rollback"],
      vapor: ["deploy|redeploy|rollback|down"],
      terminus: ["env:deploy|env:wipe|env:clone-content"],
      modal: ["deploy", "app stop|rollback"],
      convex: ["deploy"],
      surge: ["teardown", "* *.*"],
      "gh-pages": ["$"],
      mkdocs: ["gh-deploy"],
      mike: ["deploy"],
      docusaurus: ["deploy"],
      hugo: ["deploy"],
      shopify: ["theme publish", "app deploy|release"],
      sf: ["project deploy start|quick"],
      sfdx: ["force:source:deploy|force:mdapi:deploy"],
      databricks: ["bundle deploy|destroy"],
      eas: ["update|update:republish|update:rollback|channel:edit"],
      appcenter: ["codepush release*|promote|rollback"],
      balena: ["push|deploy"],
    },
    when: ({ tool, args }) => tool !== "mike" || args.has("--push", "-p"),
    unless: ["--preview", "--preview-create", "--no-push", "--checkonly"],
    evidence: { operands: true, flags: FLAGS },
    examples: {
      gated: ["railway up", "cap production deploy", "kamal deploy", "gh-pages -d dist"],
      allowed: [
        "railway up -e staging",
        "cap staging deploy",
        "kamal deploy -d staging",
        "eb status",
        "mike deploy 1.2",
      ],
    },
  }),
  deployRule({
    id: "platform.promote",
    commands: {
      deployctl: ["deploy"],
      deno: ["deploy"],
      swa: ["deploy"],
      eas: ["deploy"],
      chalice: ["deploy|delete"],
      encore: ["deploy"],
      arc: ["deploy"],
      dbt: ["run|build|seed|snapshot|run-operation"],
      shopify: ["theme push", "hydrogen deploy"],
    },
    evidence: { flags: ["-e", "-t"], variables: ["DBT_TARGET"], safeByDefault: true },
    examples: {
      gated: ["deployctl deploy --prod main.ts", "dbt run --target prod"],
      allowed: ["deployctl deploy main.ts", "dbt run"],
    },
  }),
  secretRule({
    id: "platform.secret",
    commands: {
      railway: ["variables|variable|vars"],
      dokku: ["config:set|config:unset"],
      eb: ["setenv"],
      cf: ["set-env|unset-env"],
      convex: ["env set|remove|rm"],
      scalingo: ["env-set|env-unset"],
      clever: ["env set|rm"],
      aptible: ["config:set|config:unset"],
      eas: ["secret:create|secret:delete|secret:push|env:create|env:update|env:delete"],
    },
    when: ({ tool, args }) =>
      (tool !== "railway" || args.has("--set") || args.is("* set|delete")) &&
      [...args.operands, ...args.values("--set", "--name")].some(isSecretSetting),
    evidence: {
      flags: FLAGS,
      context: ({ tool, args }) => (tool === "dokku" || tool === "cf" ? [args.operands[1]] : []),
    },
    examples: {
      gated: ["railway variables --set API_TOKEN=x"],
      allowed: ["railway variables", "dokku config:set shop-staging API_TOKEN=x"],
    },
  }),
  databaseRule({
    id: "platform.database",
    commands: {
      dokku: ["postgres:destroy|mysql:destroy|redis:destroy|mongo:destroy"],
      aptible: ["db:deprovision"],
      encore: ["db reset"],
    },
    examples: { gated: ["dokku postgres:destroy shop"], allowed: ["dokku postgres:info shop"] },
  }),
  storageRule({
    id: "platform.volume",
    commands: { railway: ["volume delete"], modal: ["volume delete"] },
    examples: { gated: ["modal volume delete models"], allowed: ["modal volume ls models"] },
  }),
]);
