import { callOf } from "../../calls.ts";
import { spell, spellWithout, stringValue } from "../../spell.ts";
import { type Declaration, declared } from "../../surface.ts";
import type { Syntax } from "../../syntax.ts";
import type { Language } from "../language.ts";
import { assignedMembers, commonJsExports, isExportAlias } from "./assignments.ts";
import { describe, types } from "./shapes.ts";

const common = {
  unpublished:
    /\.(test|spec|e2e|e2e-spec|cy|stories|bench|test-d)\.\w+$|(^|\/)test\.\w+$|^(?!(.*\/)?(src|lib)\/)(.*\/)?([\w.-]+\.config|\.\w+rc)\.\w+$/,
  declarations,
};

export const typescript: Language = {
  ...common,
  name: "TypeScript",
  grammar: "typescript",
  files: /\.[cm]?ts$/i,
  interpreter: /\b(tsx|ts-node|deno|bun)\b/,
};
export const tsx: Language = { ...common, name: "TSX", grammar: "tsx", files: /\.tsx$/i };
export const javascript: Language = {
  ...common,
  name: "JavaScript",
  grammar: "javascript",
  files: /\.([cm]?js|jsx)$/i,
  interpreter: /\b(node|zx)\b/,
};

function declarations(root: Syntax, file: string): Declaration[] {
  const everything = root.descendants();
  const exported = commonJsExports(everything);
  const isModule =
    root.has("import_statement", "export_statement") ||
    exported.length > 0 ||
    everything.some((node) => callOf(node)?.callee === "require");
  // What a classic script declares is global, and so is all of a declaration file but the parts that it imports.
  const allPublic = /\.d\.[cm]?ts$/.test(file) || (!isModule && file.endsWith(".js") && !root.text.startsWith("#!"));
  const wrappers = new Set(exported.flatMap(({ node }) => blocksAround(node)));
  const scopes = [root, ...wrappers];
  const found = [
    ...scopes.flatMap((scope) => [...statements(scope, allPublic && scope === root), ...assignedMembers(scope)]),
    ...exported.flatMap((assignment) => assignment.declarations),
  ];
  return resolveLocalExports(found);
}

function blocksAround(node: Syntax): Syntax[] {
  const block = node.closest("statement_block");
  return block ? [block, ...blocksAround(block)] : [];
}

function statements(scope: Syntax, allPublic: boolean): Declaration[] {
  return scope.parts.flatMap((node) => (node.is("export_statement") ? exportsOf(node) : declare(node, allPublic)));
}

function exportsOf(node: Syntax): Declaration[] {
  const source = node.child("source");
  const declaration = node.child("declaration");
  const specifiers = node.ofType("export_clause")[0]?.parts;
  if (node.has("default", "=")) return [describe("default", declaration ?? node.parts.at(-1), true)];
  if (declaration) return declare(declaration, true);
  if (!specifiers) return [declared(spell(node, withoutExtension), "")];
  return specifiers.map((specifier) => {
    const name = specifier.child("alias")?.text ?? specifier.name;
    const origin = source ? importedAs(specifier.name, source) : localOrigin(specifier.name, node.parent);
    const typeOnly = node.has("type") || specifier.has("type");
    const hidesValue = typeOnly && (origin !== specifier.name || isValue(specifier.name, node.parent));
    return declared(name, hidesValue ? `type ${origin}` : origin);
  });
}

/** Importing a name and exporting it is a re-export. */
function localOrigin(name: string, scope: Syntax | undefined): string {
  for (const statement of scope?.ofType("import_statement") ?? []) {
    const specifier = statement
      .descendants()
      .find((each) => each.is("import_specifier") && (each.child("alias")?.text ?? each.name) === name);
    if (specifier) return importedAs(specifier.name, statement.child("source"));
  }
  return name;
}

function importedAs(name: string, source: Syntax | undefined): string {
  return `/${name} from /${spell(source, withoutExtension).replaceAll('"', "")}`;
}

/** `./a`, `./a.js` and `./a/index.js` are spellings of one module. */
function withoutExtension(node: Syntax): string | undefined {
  const source = node.field === "source" ? stringValue(node) : undefined;
  return source?.startsWith(".") ? JSON.stringify(source.replace(/(\/index)?(\.[cm]?[jt]sx?)?$/, "")) : undefined;
}

function isValue(name: string, scope: Syntax | undefined): boolean {
  return !scope?.ofType("interface_declaration", "type_alias_declaration").some((type) => type.name === name);
}

function declare(node: Syntax, isPublic: boolean): Declaration[] {
  switch (node.type) {
    case "lexical_declaration":
    case "variable_declaration":
      return node.ofType("variable_declarator").flatMap((variable) => declareVariable(variable, isPublic));
    case "ambient_declaration":
      if (node.has("global"))
        return [
          declared(
            "global",
            "",
            true,
            node.parts.flatMap((body) => statements(body, true)),
          ),
        ];
      return node.parts.flatMap((part) => declare(part, isPublic));
    case "expression_statement":
      return node.ofType("internal_module").flatMap((namespace) => declare(namespace, isPublic));
    case "internal_module":
    case "module": {
      const body = node.child("body");
      const isAmbient = node.closest("ambient_declaration") !== undefined;
      const augments = stringValue(node.child("name")) !== undefined;
      return [declared(node.name, "namespace", isPublic || augments, body && statements(body, isAmbient))];
    }
    case "import_alias":
      return [declared(node.parts[0]?.text ?? "", spell(node), isPublic)];
    case "function_declaration":
      // Callers of an overloaded function see only the overloads.
      return isOverloaded(node) ? [] : [describe(node.name, node, isPublic)];
    default:
      return node.child("name") ? [describe(node.name, node, isPublic)] : [];
  }
}

function declareVariable(variable: Syntax, isPublic: boolean): Declaration[] {
  const pattern = variable.child("name");
  const value = variable.child("value");
  if (pattern?.is("identifier")) {
    const { shape, members } = describe(pattern.text, value, isPublic);
    const type = spellWithout(variable, ["name", "value", "="], types);
    return [declared(pattern.text, `${type} ${shape}`.trim(), isPublic || isExportAlias(value), members)];
  }
  const bound = pattern?.descendants().filter((node) => node.is("identifier", "shorthand_property_identifier_pattern"));
  return (bound ?? []).map((name) => declared(name.text, "", isPublic));
}

function isOverloaded(implementation: Syntax): boolean {
  const statement = implementation.parent?.is("export_statement") ? implementation.parent : implementation;
  const siblings = statement.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(statement) - 1];
  const overload = previous?.child("declaration") ?? previous;
  return overload?.type === "function_signature" && overload.name === implementation.name;
}

/** Gives an export that only names a local declaration the shape of it, so that the local name is free to change. */
function resolveLocalExports(found: Declaration[]): Declaration[] {
  return found.flatMap((item) => {
    if (!item.isPublic || item.members?.length || !/^[\w$]+$/.test(item.shape)) return [item];
    const locals = found.filter((local) => local.name === item.shape && !local.isPublic);
    return locals.length > 0 ? locals.map((local) => ({ ...local, name: item.name, isPublic: true })) : [item];
  });
}
