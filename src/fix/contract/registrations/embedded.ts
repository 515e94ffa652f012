import { graphqlDeclarations } from "../formats/graphql.ts";
import { definitionsIn } from "../formats/sql.ts";
import { stringValue } from "../spell.ts";
import { type Declaration, declared, Unreadable } from "../surface.ts";
import type { Syntax } from "../syntax.ts";

const SQL_DEFINITION =
  /(^|;)\s*(--.*\s*)*(create (or replace |unique |virtual )?(table|index|view|type|trigger)|alter table|drop table)\s+\S+\s*[\s(;]/im;
const GRAPHQL_TYPE = /^\s*(extend )?(type|input|interface|enum) \w+( implements [\w &]+)?( @.*)? \{/m;
const GRAPHQL_OWNER = /\b(gql|graphql|type_?defs|schema|sdl)\b|(build|Parse)Schema/i;

/** A schema counts wherever it is stored, and that may be a string in a function's body. */
export function embeddedSchemas(literal: Syntax): Declaration[] {
  const text = stringValue(literal)?.replace(/^<<<.*\n|\s\w+$(?<=\n\s*\w+)/g, "");
  if (text === undefined) return [];
  if (SQL_DEFINITION.test(text) && /[A-Z]{4}|[(;]/.test(text)) return definitionsIn(text);
  if (!GRAPHQL_TYPE.test(text)) return [];
  const owner = (literal.parent?.parent?.text ?? "").split(literal.text, 1)[0]?.slice(-100);
  if (!GRAPHQL_OWNER.test(`${owner} ${text.slice(0, 20)}`)) return [];
  try {
    return graphqlDeclarations(text.replace(/^\s*\$\{\w+\}\s*$/gm, ""));
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return [declared("the GraphQL schema", text.replace(/\s+/g, " "))];
  }
}
