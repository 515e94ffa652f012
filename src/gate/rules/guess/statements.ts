import { fits } from "../arguments.ts";
import { readSql } from "../databases/sql.ts";
import type { Call } from "../rule.ts";
import { followFile } from "../targets/settings.ts";

/** Whole statements only, in SQL and in the languages of other stores, so that a sentence is not taken for one. */
const STATEMENTS = [
  /(?:^|;)\s*(?:drop|truncate|remove) (?:table|database|schema|keyspace|namespace|collection|measurement)(?: if exists)? \S+(?: cascade)?\s*(?:;|$)/i,
  /(?:^|;)\s*(?:delete from|truncate) \S+(?: cascade)?\s*(?:;|$)/i,
  /^\s*update \S+ set (?![^;]*\bwhere\b)[^;]*=/i,
  /^\s*flush_?(?:all|db)\s*$/i,
  /^\s*\w+\.\S*?(?:drop|truncate)\w*\(/i,
];
const PROSE_FLAGS = "-m|--message|--title|--name|--description|--body|--text|--comment|--grep|--pattern";

/** A SQL file is run only by a tool that also connects somewhere: others format or check it. */
export function runsDestructiveFile(call: Call): boolean {
  if (!call.args.has("-S", "-H", "-h", "-U", "-d", "--host", "--server", "--url", "--dsn", "--db", "--database"))
    return false;
  const files = call.args.operands.filter((operand) => operand.endsWith(".sql"));
  return files.some((file) => readSql(followFile(call, file) ?? "").some(({ kind }) => kind === "destroys"));
}

export function holdsDestructiveStatement({ args, stdin }: Call): boolean {
  const prose = args.flags.filter(({ name }) => fits(PROSE_FLAGS, name)).map(({ value, next }) => value ?? next);
  const texts = [...args.operands, ...args.flags.map(({ value }) => value ?? ""), stdin ?? ""];
  return texts.some((text) => !prose.includes(text) && isDestructiveStatement(text));
}

export function isDestructiveStatement(text: string): boolean {
  return STATEMENTS.some((statement) => statement.test(text));
}
