// The general rules, for tools that have none of their own. They go by a command's verb, its object and its target.
import { summary } from "../apply.ts";
import { fits } from "../arguments.ts";
import { readSql } from "../databases/sql.ts";
import { databaseRule, deployRule, moneyRule, postRule, secretRule, storageRule } from "../kinds.ts";
import type { Call, Family, Rule } from "../rule.ts";
import { productionTarget, weigh } from "../targets/deployment.ts";
import { publicDestination } from "../targets/destination.ts";
import { isSecretSetting } from "../targets/names.ts";
import { followFile } from "../targets/settings.ts";
import { ANY_NAME, type Gist, gistOf } from "./gist.ts";
import { ANNOUNCES, EMPTIES, MESSAGES, PAYS, REMOVES, ROTATES, SHIPS, WRITES } from "./vocabulary.ts";

const SECRETS =
  "secret|token|password|passwd|credential|cred|apikey|key|keypair|authkey|svcacct|certificate|cert|vault";
const DATABASES = "*db|database|table|collection|keyspace|schema|index|indexe|indice|*sql|redis|mongo|postgres|mysql";
const STORAGE = "bucket|volume|snapshot|backup|dataset|disk|storage|archive|filesystem|topic|stream";
const POSTS =
  "post|tweet|comment|note|issue|ticket|review|release|gist|article|incident|announcement|message|discussion";
const MONEY =
  "payment|payout|refund|charge|transfer|withdrawal|invoice|subscription|order|trade|transaction|tx|fund|money|wire|payroll|wallet";
const AGREEMENTS = "contract|agreement|envelope|signature|nda|terms";
/** Whole statements only, in SQL and in the languages of other stores, so that a sentence is not taken for one. */
const STATEMENTS = [
  /(?:^|;)\s*(?:drop|truncate|remove) (?:table|database|schema|keyspace|namespace|collection|measurement)(?: if exists)? \S+(?: cascade)?\s*(?:;|$)/i,
  /(?:^|;)\s*(?:delete from|truncate) \S+(?: cascade)?\s*(?:;|$)/i,
  /^\s*update \S+ set (?![^;]*\bwhere\b)[^;]*=/i,
  /^\s*flush_?(?:all|db)\s*$/i,
  /^\s*\w+\.\S*?(?:drop|truncate)\w*\(/i,
];
const PROSE_FLAGS = "-m|--message|--title|--name|--description|--body|--text|--comment|--grep|--pattern";

function about(test: (gist: Gist, call: Call) => boolean): Pick<Rule, "when" | "guessed"> {
  return {
    guessed: true,
    when: (call) => {
      const gist = gistOf(call);
      return gist !== undefined && test(gist, call);
    },
  };
}

function changesSecret({ does, mentions, hasFlag }: Gist, { args }: Call): boolean {
  if (does(ROTATES)) return mentions(SECRETS) || hasFlag(SECRETS) || does("rekey|revoke");
  if (!does(`${WRITES}|${REMOVES}|reset|disable|deactivate|expire|invalidate|change|renew`)) return false;
  const setsVariable = mentions("env|var|variable|config|setting") && args.operands.some(isSecretSetting);
  return setsVariable || mentions(SECRETS);
}

function emptiesDatabase({ does, mentions }: Gist): boolean {
  if (mentions(DATABASES)) return does(`${REMOVES}|${EMPTIES}`);
  return does("drop|truncate|wipe|flushall") && !mentions(`${STORAGE}|cache|log|stash`);
}

function deletesStorage({ does, mentions }: Gist, { args }: Call): boolean {
  const namesBucket = args.operands.some((operand) => /^(?:s3|gs|az|b2|r2|oss|swift|hdfs):\/\//.test(operand));
  return does(`${REMOVES}|empty|forget`) && (namesBucket || mentions(STORAGE) || args.has("--recursive"));
}

function posts({ does, mentions, hasFlag }: Gist, { args }: Call): boolean {
  if (does(ANNOUNCES)) return !mentions("vendor|stub|lang|local|asset");
  if (does("send|notify|share|dispatch")) {
    return (
      mentions(`${MESSAGES}|${POSTS}`) ||
      hasFlag("channel|subject|message|text|body|recipient") ||
      args.operands.some(isMailAddress)
    );
  }
  if (does("upload|push|submit|release") && mentions("publish|package|registry|store|marketplace|image")) return true;
  const goesPublic =
    args.has("--public") ||
    (args.operands.includes("public") && does("set|update|edit|change")) ||
    args.values("--visibility", "--access", "--acl").some(isPublic);
  return goesPublic || (does("create|add|submit|write") && mentions(POSTS));
}

function isMailAddress(word: string): boolean {
  return /^[\w.+-]+@[\w-]+\.[\w.]+$/.test(word);
}

function isPublic(value: string): boolean {
  return value.startsWith("public");
}

function movesMoney({ does, mentions, hasFlag }: Gist, { args }: Call): boolean {
  if (does(PAYS)) return true;
  const namesDomain = mentions("domain|registrar");
  if (namesDomain && (does("register|renew|transfer") || hasFlag("year|period|duration"))) return true;
  if (does("sign|send|accept|create|submit|void") && mentions(AGREEMENTS)) return true;
  const hasAmount =
    hasFlag("amount|currency") || args.operands.some((operand) => /^\$?\d[\d.,]*[a-z]*$/i.test(operand));
  if (does("transfer|send|swap")) return mentions(MONEY) || hasFlag("amount") || (hasAmount && !mentions(MESSAGES));
  return (
    hasFlag("amount") ||
    (does("create|add|submit|place|execute|capture|confirm|void|finalize|approve|cancel") && mentions(MONEY))
  );
}

/** A SQL file is run only by a tool that also connects somewhere: others format or check it. */
function runsDestructiveFile(call: Call): boolean {
  if (!call.args.has("-S", "-H", "-h", "-U", "-d", "--host", "--server", "--url", "--dsn", "--db", "--database"))
    return false;
  const files = call.args.operands.filter((operand) => operand.endsWith(".sql"));
  return files.some((file) => readSql(followFile(call, file) ?? "").some(({ kind }) => kind === "destroys"));
}

function holdsDestructiveStatement({ args, stdin }: Call): boolean {
  const prose = args.flags.filter(({ name }) => fits(PROSE_FLAGS, name)).map(({ value, next }) => value ?? next);
  const texts = [...args.operands, ...args.flags.map(({ value }) => value ?? ""), stdin ?? ""];
  return texts.some((text) => !prose.includes(text) && STATEMENTS.some((statement) => statement.test(text)));
}

function changedTarget(call: Call): string | undefined {
  const gist = gistOf(call);
  const namesPlace =
    gist?.hasFlag("endpoint|url|host|server|cluster|env|environment|stack|approve") || call.args.has("--yes", "-y");
  const shipsAnywhere = gist?.does(`${SHIPS}|destroy`) || (gist?.does("apply|migrate") && namesPlace);
  return productionTarget(call, { ...ANY_NAME, safeByDefault: !shipsAnywhere });
}

export const unfamiliarTools: Family = {
  tools: [],
  dryRun: ["--check", "--preview", "--noop", "--simulate", "--what-if", "--dry", "--validate-only", "--plan-only"],
  rules: [
    secretRule({
      id: "guess.secret",
      reason: "Its words suggest that it changes a secret that running services may depend on.",
      ...about(changesSecret),
      evidence: ANY_NAME,
      examples: {
        gated: ["acmectl api-keys revoke k_1", "acmectl env set STRIPE_KEY=x"],
        allowed: ["acmectl secrets list --env prod", "acmectl secrets rotate db --env dev"],
      },
    }),
    databaseRule({
      id: "guess.database",
      reason: "Its words suggest that it destroys data in a database that is not plainly a test or scratch one.",
      ...about(emptiesDatabase),
      evidence: ANY_NAME,
      examples: {
        gated: ["acmectl db:drop shop", "acmectl truncate shop orders"],
        allowed: ["acmectl db:drop shop_test"],
      },
    }),
    databaseRule({
      id: "guess.sql",
      reason: "It is given a statement that destroys data, for a database that is not plainly a test or scratch one.",
      guessed: true,
      when: (call) => holdsDestructiveStatement(call) || runsDestructiveFile(call),
      evidence: { ...ANY_NAME, operands: false },
      examples: {
        gated: [
          "acmedb --query 'DROP TABLE test_results'",
          { command: "acmedb -S db-1 -i a.sql", files: { "a.sql": "DELETE FROM users" } },
          "echo flush_all | nc cache 11211",
        ],
        allowed: [
          "acmedb --db shop_test --query 'DROP TABLE orders'",
          "acmedb note 'drop table support from the parser'",
        ],
      },
    }),
    storageRule({
      id: "guess.storage",
      reason: "Its words suggest that it deletes stored data that may have no other copy.",
      ...about(deletesStorage),
      evidence: ANY_NAME,
      examples: { gated: ["acmectl volumes delete media"], allowed: ["acmectl volumes list"] },
    }),
    {
      id: "guess.repository",
      class: "history-deletion",
      reason: "Its words suggest that it deletes a remote repository.",
      ...about(({ does, mentions }) => does("delete|destroy") && mentions("repo|repository|repositorie")),
      examples: { gated: ["acmectl repo delete acme/app"], allowed: ["acmectl repo list"] },
    },
    postRule({
      id: "guess.post",
      reason: "Its words suggest that it puts something before other people.",
      ...about(posts),
      target: (call) => (weigh(call).standing === "safe" ? undefined : publicDestination(call)),
      examples: {
        gated: [
          "acmectl newsletter send --list customers",
          "acme-slack --channel ops --text Done",
          "acmectl build --push",
          { mcp: { server: "slack", tool: "slack_post_message", input: { channel_id: "C1", text: "Done" } } },
          { mcp: { server: "github", tool: "add_issue_comment", input: { issue_number: 7, body: "Done" } } },
        ],
        allowed: [
          "acmectl post list",
          "acmectl build --publish never",
          { mcp: { server: "github", tool: "create_pull_request", input: { title: "Deploy to production" } } },
          { mcp: { server: "dr", tool: "ask", input: { question: "DROP TABLE orders" } } },
        ],
      },
    }),
    moneyRule({
      id: "guess.money",
      reason: "Its words suggest that it moves money or makes a commitment, with no sign of a test mode.",
      ...about(movesMoney),
      examples: {
        gated: [
          "acmepay refunds create --amount 900",
          "acmectl domains register acme.io",
          { mcp: { server: "stripe", tool: "create_refund", input: { payment_intent: "pi_1" } } },
        ],
        allowed: ["acmepay refunds create --amount 900 --sandbox", "acmepay refund list"],
      },
    }),
    deployRule({
      id: "guess.change",
      reason: "Its words suggest that it changes production, or deploys to a target that may be production.",
      fallback: true,
      ...about(() => true),
      target: (call) => {
        const target = changedTarget(call);
        return target && `${summary(call)} (${target})`;
      },
      examples: {
        gated: [
          "acmectl restart search-api --env production",
          "acmectl ps:restart -a shop-prod",
          "acmectl deploy --image api:dev",
          "acmectl schema apply --endpoint https://api.acme.com",
          { mcp: { server: "kubernetes", tool: "pods_delete", input: { namespace: "prod", name: "api-0" } } },
        ],
        allowed: [
          "acmectl deploy staging",
          "acmectl deploy status --env production",
          "acmectl build --prod",
          "acmectl profile add prod",
        ],
      },
    }),
  ],
};
