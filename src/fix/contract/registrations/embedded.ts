import { graphqlDeclarations } from "../formats/graphql.ts";
import { definitionsIn } from "../formats/sql.ts";
import { stringValue } from "../spell.ts";
import { type Declaration, declared, Unreadable } from "../surface.ts";
import type { Syntax } from "../syntax.ts";

const SQL_DEFINITION =
  /(^|;)[ \t]*(create (or replace |unique |virtual )?(table|index|view|type|trigger)|(alter|drop) table)\s/im;
/** What tells a statement from a message such as "Create table failed". */
const LOOKS_LIKE_SQL = /\b(CREATE|ALTER|DROP)\b|[(;]|\b(add|drop|rename) column\b/;
const GRAPHQL_TYPE = /^[ \t]*(extend )?(type|input|interface|enum) \w+( implements [\w &]+)?( @.*)? \{/m;
const GRAPHQL_OWNER = /\b(gql|graphql|type_?defs|schema|sdl)\b|(build|Parse)Schema/i;

/** A schema counts wherever it is stored, and that may be a string in a function's body. */
export function embeddedSchemas(literal: Syntax): Declaration[] {
  const text = stringValue(literal);
  if (text === undefined) return [];
  if (SQL_DEFINITION.test(text) && LOOKS_LIKE_SQL.test(text)) return definitionsIn(text);
  if (!GRAPHQL_TYPE.test(text)) return [];
  const lead = (literal.parent?.parent?.text ?? "").split(literal.text, 1)[0]?.slice(-100);
  if (!GRAPHQL_OWNER.test(`${lead} ${text.slice(0, 20)}`)) return [];
  try {
    return graphqlDeclarations(text.replace(/^[ \t]*\$\{\w+\}[ \t]*$/gm, ""));
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return [declared("the GraphQL schema", text.replace(/\s+/g, " "))];
  }
}
