import { callOf } from "../calls.ts";
import type { Declaration } from "../surface.ts";
import type { Syntax } from "../syntax.ts";
import { dispatchedByHand } from "./by-hand.ts";
import { embeddedSchemas } from "./embedded.ts";
import { optionsOfCall, optionsOfLiteral } from "./options.ts";
import { railsRoutes } from "./rails.ts";
import { routeOfLiteral, routesOfCalls } from "./routes.ts";

/** What a file publishes by other means than its language's: routes, options and schemas, at any depth. */
export function registrations(root: Syntax, file: string): Declaration[] {
  const nodes = root.descendants(isRustTest);
  const calls = nodes.flatMap((node) => callOf(node) ?? []);
  return [
    ...(/(^|\/)config\/routes(\/.*)?\.rb$/.test(file) || /\.routes\.draw\b/.test(root.text)
      ? railsRoutes(root)
      : routesOfCalls(calls)),
    ...calls.flatMap(optionsOfCall),
    ...nodes.flatMap((node) => [
      ...routeOfLiteral(node),
      ...optionsOfLiteral(node),
      ...dispatchedByHand(node),
      ...embeddedSchemas(node),
    ]),
  ];
}

function isRustTest(node: Syntax): boolean {
  if (!node.is("mod_item", "function_item")) return false;
  return node.precededBy("attribute_item").some(({ text }) => /^#\[(cfg\(test\)|(\w+::)?test\b)/.test(text));
}
