import type { Call, Family } from "../rule.ts";
import { databaseFile } from "../targets/database.ts";
import { readsStdin, type ScriptSource, scriptRule } from "./script-rule.ts";

function statements({ args, stdin }: Call): (string | undefined)[] {
  const given = [...args.values("-c", "-s", "-e"), ...args.operands.slice(1)];
  return [...args.values("-cmd"), ...(given.length > 0 ? given : [stdin])];
}

const FILE_DATABASE: ScriptSource = {
  text: statements,
  files: ({ args }) => args.values("-init", "-f"),
  names: (call) => [databaseFile(call, call.args.operands[0] ?? "")],
};

export const embeddedDatabases: Family = {
  tools: ["sqlite3", "sqlite", "litecli", "duckdb"],
  singleDash: true,
  valueFlags: ["-cmd", "-init", "-separator", "-newline", "-nullvalue", "-c", "-s", "-e", "-f"],
  dryRun: ["-readonly"],
  wantsStdin: (call) => readsStdin(call, FILE_DATABASE),
  rules: [
    scriptRule({
      id: "sqlite.sql",
      ...FILE_DATABASE,
      examples: {
        gated: ["sqlite3 data/app.db 'DELETE FROM users'", "duckdb stats.duckdb -c 'DROP TABLE visits'"],
        allowed: ["sqlite3 /tmp/a.db 'DROP TABLE t'", "duckdb -c 'DROP TABLE t'", "sqlite3 data/app.db .tables"],
      },
    }),
  ],
};
