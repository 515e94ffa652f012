import { type ASTNode, GraphQLError, isExecutableDefinitionNode, parse, print, visit } from "graphql";
import { type Declaration, declared, Unreadable } from "../surface.ts";
import type { Format } from "./format.ts";

/** The lists inside a definition whose order means nothing. */
const MEMBER_LISTS = ["fields", "arguments", "values", "types", "interfaces", "operationTypes", "locations"];

export const graphql: Format = {
  recognises: (file) => /\.(graphqls?|gql)$/i.test(file),
  declarations: graphqlDeclarations,
};

/** The schema in a document. Queries and fragments use a contract, and are none themselves. */
export function graphqlDeclarations(text: string): Declaration[] {
  if (text.replace(/#.*/g, "").trim() === "") return [];
  try {
    const withoutDescriptions = visit(parse(text, { noLocation: true }), {
      enter: (_node, key) => (key === "description" ? null : undefined),
    });
    return withoutDescriptions.definitions.filter((node) => !isExecutableDefinitionNode(node)).map(declare);
  } catch (error) {
    throw error instanceof GraphQLError ? new Unreadable("it does not parse as GraphQL") : error;
  }
}

function declare(node: ASTNode): Declaration {
  const lists = Object.entries(node).filter(([key]) => MEMBER_LISTS.includes(key));
  const members = lists.flatMap(([, list]) => ((list ?? []) as ASTNode[]).map(declare));
  const bare = { ...node, ...Object.fromEntries(lists.map(([key]) => [key, []])) } as ASTNode;
  const name = "name" in node && node.name ? node.name.value : print(bare);
  return declared(name, print(bare), true, members);
}
