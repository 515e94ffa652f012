import { isMigration } from "./paths.ts";
import { spell, stringValue } from "./spell.ts";
import { type Declaration, declared } from "./surface.ts";
import type { Syntax } from "./syntax.ts";

/** How the migration of each common tool begins, for one that is kept in a folder of another name. */
const SIGNS = [
  /< ActiveRecord::Migration\b|\bActiveRecord::Schema(\[.*\])?\.define|\bSequel\.migration\b/,
  /^class \w+\(migrations\.Migration\)|^down_revision\b/m,
  /^(export |public |final |partial |return new )*class (\w+ )?(implements|extends|:) (Abstract|BaseJava)?Migration(Interface)?\b/m,
  /^(exports\.up =|export (async )?(function|const) up\b)/m,
];
const IMPORT = /^(import_\w+|future_import_statement|using_directive|namespace_use_declaration|use_declaration)$/;

/** All that a migration does is contract, so only its comments, layout and imports are free to change. */
export function migrationSteps(root: Syntax, file: string): Declaration[] {
  const isInFolder = isMigration(file) && !file.endsWith("/env.py");
  const isListOfSteps = /(^|\/)migrations\.\w+$/i.test(file) && /\b(create|alter) table\b/i.test(root.text);
  const isOne = isInFolder || isListOfSteps || SIGNS.some((sign) => sign.test(root.text));
  const steps = isOne ? spell(root, withoutWording) : "";
  return steps ? [declared("the migration", steps)] : [];
}

function withoutWording(node: Syntax): string | undefined {
  const isDocstring = node.is("expression_statement") && stringValue(node.parts[0]) !== undefined;
  return isDocstring || IMPORT.test(node.type) ? "" : undefined;
}
