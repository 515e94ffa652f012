import { isMigration } from "../paths.ts";
import { type Declaration, declared, Unreadable } from "../surface.ts";
import type { Format } from "./format.ts";

const COMMENT = /--.*|\/\*(?!!)[\s\S]*?\*\/|^[ \t]*#[ \t].*/;
const QUOTED = /'(?:''|[^'])*'|"[^"]*"|`[^`]*`/;
const TOKEN = new RegExp(`(${COMMENT.source})|${QUOTED.source}|\\$\\w*\\$|[\\p{L}\\d_]+|\\S`, "gmu");
/** Comments that a migration tool obeys. */
const DIRECTIVE = /^--\s*(\+goose|\+migrate|migrate:|changeset\b|rollback\b|liquibase\b|atlas:|!(Ups|Downs))/i;
/** sqlc and its like make a function of each query that has such a comment. */
const QUERY_NAME = /^--\s*name:\s*(\S+)(.*)/gm;
/** Statements that read or write rows, set up a session, or document. Any other may define something. */
const NO_DEFINITION =
  /^(select|with|insert|update|delete|merge|replace|truncate|copy|values|explain|analyze|vacuum|show|set|use|pragma|begin|start|commit|rollback|comment|\(|\{|\\)$/;
const DEFINITION = /\b(create|alter|drop) (\w+ ){0,4}?(table|view|index|type|function|procedure|trigger|sequence) /;
const ROUTINE = /^create (\S+ ){0,8}?(function|procedure|proc|trigger|package) /;
const NAME =
  /\b(?:table|view|index|type|function|procedure|trigger|sequence|schema) (?:if (?:not )?exists )?(\S+(?: \. \S+)*)/;

export const sql: Format = {
  recognises: (file) => /\.(p?sql|pgsql|ddl)$/i.test(file),
  declarations(text, file) {
    const tokens = tokensOf(text);
    if (tokens.includes("'")) throw new Unreadable("it does not parse as SQL");
    if (isMigration(file) || tokens.some((token) => DIRECTIVE.test(token)))
      return text === "" ? [] : [declared("the migration", statementsOf(tokens).join(" ; ")), ...definitionsIn(text)];
    const queries = [...text.matchAll(QUERY_NAME)].map(([, name = "", kind = ""]) => declared(name, kind.trim()));
    return [...definitionsIn(text), ...queries];
  },
};

/** The tables, indexes, routines and so on that some SQL defines or changes. */
export function definitionsIn(text: string): Declaration[] {
  const statements = statementsOf(tokensOf(text));
  // Without dollar quotes nothing shows where a routine's body ends, so each statement may belong to one.
  const hasOpenRoutine = statements.some((each) => ROUTINE.test(each) && !each.includes("$"));
  return statements
    .filter((each) => hasOpenRoutine || DEFINITION.test(each) || !NO_DEFINITION.test(each.split(" ", 1)[0] ?? ""))
    .map((each) => declared(NAME.exec(each)?.[1]?.replace(/["` ]/g, "") ?? each.split(" ", 3).join(" "), each));
}

function tokensOf(text: string): string[] {
  return [...text.matchAll(TOKEN)].flatMap(([token, comment]) => {
    if (comment) return DIRECTIVE.test(comment) ? [comment.trim()] : [];
    return /^['"`]/.test(token) ? token : token.toLowerCase();
  });
}

function statementsOf(tokens: string[]): string[] {
  const statements: string[][] = [[]];
  let dollarQuote: string | undefined;
  for (const token of tokens) {
    if (token === dollarQuote) dollarQuote = undefined;
    else if (/^\$\w*\$$/.test(token)) dollarQuote ??= token;
    if (token === ";" && !dollarQuote) statements.push([]);
    else statements.at(-1)?.push(token);
  }
  return statements.map((words) => words.join(" ")).filter(Boolean);
}
