import { fits } from "../arguments.ts";
import { listed } from "../kinds.ts";
import type { Call, Family } from "../rule.ts";
import { statedNames } from "../targets/deployment.ts";
import { applicationDatabase } from "./application.ts";
import { readsStdin, type ScriptSource, scriptRule } from "./script-rule.ts";

const TEXT_FLAGS = ["-c", "-e", "-q", "-Q", "-command", "-execute", "-query", "-sql", "-ddl"];
const FILE_FLAGS = ["-f", "-i", "-file", "-filename", "-input-file", "-queries-file"];
const NAME_FLAGS = ["-d", "-h", "-H", "-S", "-k", "-a", "-u", "-dbname", "-keyspace", "-catalog", "-connection"];
const APPLICATION_TOOLS = "prisma|wp|drush|rails|manage.py|console|typeorm";

const CLIENTS: ScriptSource = {
  commands: {
    sqlcmd: ["**"],
    "mssql-cli": ["**"],
    sqlplus: ["**"],
    usql: ["**"],
    cqlsh: ["**"],
    "clickhouse-client": ["**"],
    clickhouse: ["client"],
    cockroach: ["sql"],
    snowsql: ["**"],
    snow: ["sql"],
    bq: ["query"],
    trino: ["**"],
    presto: ["**"],
    beeline: ["**"],
    hive: ["**"],
    "spark-sql": ["**"],
    "impala-shell": ["**"],
    "cypher-shell": ["**"],
    influx: ["$", "query"],
    dolt: ["sql"],
    turso: ["db shell"],
    pscale: ["shell"],
    supabase: ["db query"],
    prisma: ["db execute"],
    typeorm: ["query"],
    wp: ["db query"],
    drush: ["** sql:query|sql-query|sqlq"],
    console: ["dbal:run-sql|doctrine:query:sql"],
    rails: ["db|dbconsole"],
    "manage.py": ["dbshell"],
  },
  text: ({ args, stdin }) => [...args.values(...TEXT_FLAGS), ...args.operands.filter(isStatement), stdin],
  files: ({ args }) => args.values(...FILE_FLAGS),
  names,
};

function isStatement(operand: string): boolean {
  return /\s|^@.*\.sql$/.test(operand);
}

function names(call: Call): (string | undefined)[] {
  const { tool, args } = call;
  if (fits(APPLICATION_TOOLS, tool)) return applicationDatabase(call);
  // Only beeline gives its URL with `-u`; the others give a user.
  const flags = NAME_FLAGS.filter((flag) => flag !== "-u" || tool === "beeline");
  return [...statedNames(call, { flags }), ...args.certainOperands.filter((operand) => !isStatement(operand))];
}

export const otherSqlClients: Family = listed(
  [
    scriptRule({
      id: "sql.client",
      ...CLIENTS,
      examples: {
        gated: [
          "sqlcmd -S db-1 -d shop -Q 'TRUNCATE TABLE orders'",
          "bq query --use_legacy_sql=false 'DELETE FROM shop.orders WHERE true'",
          "cypher-shell 'MATCH (n) DETACH DELETE n'",
          "turso db shell shop 'DROP TABLE orders'",
        ],
        allowed: ["clickhouse-client -d events_test -q 'TRUNCATE TABLE hits'", "snowsql -q 'SHOW TABLES'"],
      },
    }),
  ],
  {
    singleDash: true,
    valueFlags: [...TEXT_FLAGS, ...FILE_FLAGS, ...NAME_FLAGS, "-U", "-P", "-p"],
    dryRun: ["-dry_run"],
    wantsStdin: (call) => readsStdin(call, CLIENTS),
  },
);
