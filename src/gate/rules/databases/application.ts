import { fits } from "../arguments.ts";
import type { Call } from "../rule.ts";
import { declaredEnvironment } from "../targets/database.ts";
import { statedNames } from "../targets/deployment.ts";
import { dotenv, present, setting } from "../targets/settings.ts";

const CONNECTION_VARIABLES = [
  "DATABASE_URL",
  "DATABASE_URI",
  "SQLALCHEMY_DATABASE_URI",
  "DB_URL",
  "DB_HOST",
  "DB_NAME",
  "DB_DATABASE",
  "PGHOST",
  "PGDATABASE",
  "MONGODB_URI",
  "GOOSE_DBSTRING",
  "FLYWAY_URL",
  "LIQUIBASE_COMMAND_URL",
];
const NAME_FLAGS = ["-e", "-u", "--settings", "--connection", "--dsn", "-Dflyway.url", "--alias"];
/** Files that hold a tool's connection, and the key in each. */
const CONFIG_FILES: Readonly<Record<string, readonly [file: string, key: string]>> = {
  alembic: ["alembic.ini", "sqlalchemy\\.url"],
  flyway: ["flyway.conf", "flyway\\.url"],
  liquibase: ["liquibase.properties", "(?:liquibase\\.command\\.)?url"],
  prisma: ["prisma/schema.prisma", "url"],
};
/** These connect to the same URL whatever environment is declared. */
const IGNORES_ENVIRONMENT = "prisma|drizzle-kit|dbmate|diesel|sqlx";

/** What says which database an ORM or a migration tool will use: the command, then `.env`, then the tool's own file. */
export function applicationDatabase(call: Call): string[] {
  const stated = [
    ...statedNames(call, { flags: NAME_FLAGS, assignments: true }),
    ...call.args.operands.filter(isConnection),
  ];
  const declared = declaredEnvironment(call.env);
  const file = dotenvFor(call, call.args.value("--env") ?? declared[0]);
  const variables = present(CONNECTION_VARIABLES.map((name) => call.env[name] ?? file[name]));
  if (stated.some(isConnection)) return [...stated, ...declared];
  const connections = variables.length > 0 ? variables : configuredConnection(call);
  if (connections.length > 0 && fits(IGNORES_ENVIRONMENT, call.tool)) return [...stated, ...connections];
  const isDeclared = declared.length > 0 || call.args.has("--env");
  return [...stated, ...connections, ...(isDeclared ? declared : declaredEnvironment(file))];
}

export function isConnection(text: string): boolean {
  return /:\/\/|^(?:jdbc|file|sqlite):|\b(?:dbname|[hH]ost|Server|Data Source)=|^\ufffc.*(?:URL|URI|DSN)/.test(text);
}

function dotenvFor(call: Call, environment: string | undefined): Record<string, string | undefined> {
  const usesOwnFile = environment !== undefined && /^\w+$/.test(environment) && !fits(IGNORES_ENVIRONMENT, call.tool);
  return { ...dotenv(call), ...(usesOwnFile ? dotenv(call, `.env.${environment}`) : {}) };
}

function configuredConnection(call: Call): string[] {
  const place = Object.hasOwn(CONFIG_FILES, call.tool) ? CONFIG_FILES[call.tool] : undefined;
  return place ? present([setting(call, ...place)]).filter(isConnection) : [];
}
