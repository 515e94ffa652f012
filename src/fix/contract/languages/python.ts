import { callOf } from "../calls.ts";
import { essence } from "../essence.ts";
import { spell, spellWithout, stringValue } from "../spell.ts";
import { type Declaration, declared } from "../surface.ts";
import type { Syntax } from "../syntax.ts";
import type { Language } from "./language.ts";

export const python: Language = {
  name: "Python",
  grammar: "python",
  files: /\.py[iw]?$/i,
  interpreter: /\bpython/,
  unpublished: /(^|\/)(test_[^/]*|[^/]*_test|tests|conftest|noxfile)\.py$/,
  declarations,
};

type IsPublic = (name: string) => boolean;
type IsReexported = (name: string, source: string) => boolean;

/** Statements whose branches declare into the enclosing scope. */
const BRANCHING = /^(if|try|with)_statement$|^(elif|else|except|except_group|finally)_clause$|^block$/;
const MAIN_GUARD = /^__name__ == "__main__"$/;
/** Decorators that change how a function runs, and not how it is called. */
const TRANSPARENT = /^@(\w+\.)*(lru_cache|cache|wraps|override|no_type_check)\b/;
/** Decorators that hand a function to a framework, which publishes it whatever its name. */
const REGISTERING =
  /^@(?!(unittest\.)?mock\.)(\w+\.)+(get|post|put|patch|delete|route|api_route|websocket|command|group|callback)\b/;
const STANDARD_LIBRARY =
  /^(__future__|typing\w*|abc|collections|contextlib|dataclasses|datetime|enum|functools|importlib|itertools|os|pathlib|sys)\b/;
const PACKAGE_SETTING = /^(entry_points|scripts|python_requires)$/;
const RECORD = /dataclass|NamedTuple|\b(attr|attrs) \.|\bdefine\b|\bfrozen\b|\bStruct\b/;

function declarations(root: Syntax, file: string): Declaration[] {
  const statements = statementsOf(root);
  const listed = listedNames(statements);
  const isPublic: IsPublic = (name) =>
    listed?.complete ? listed.names.includes(name) : isPublicGlobal(name) || !!listed?.names.includes(name);
  const isPackage = /(^|\/)__init__\.pyi?$/.test(file);
  const used = isPackage ? namesUsed(root) : new Set();
  // A package publishes what it imports, but for what it takes from another package for its own use.
  const isReexported: IsReexported = (name, source) => {
    const isOwn = source.startsWith(".") || file.split("/").includes(source.replace(/\..*/, ""));
    return isPublic(name) && (!!listed?.names.includes(name) || (isPackage && (isOwn || !used.has(name))));
  };
  return [
    ...(listed?.names ?? []).map((name) => declared(`__all__[${name}]`, "")),
    ...statements.flatMap((statement) =>
      statement.is("import_from_statement", "import_statement")
        ? imports(statement, isReexported)
        : declare(statement, isPublic),
    ),
    ...nestedHandlers(root).flatMap((handler) => declare(handler, () => true)),
    ...(/(^|\/)setup\.py$/.test(file) ? packageSettings(root) : []),
  ];
}

/** Routes and commands that a factory declares in its body. Their parameters are those of the request. */
function nestedHandlers(root: Syntax): Syntax[] {
  const registers = (node: Syntax): boolean => node.ofType("decorator").some(({ text }) => REGISTERING.test(text));
  return root.descendants().filter((node) => registers(node) && node.closest("function_definition"));
}

function packageSettings(root: Syntax): Declaration[] {
  const settings = root.descendants().filter((node) => node.is("keyword_argument") && PACKAGE_SETTING.test(node.name));
  return settings.map((setting) => declared(setting.name, spell(setting.child("value"))));
}

function statementsOf(scope: Syntax | undefined): Syntax[] {
  return (scope?.parts ?? []).flatMap((node) => {
    if (node.is("if_statement") && MAIN_GUARD.test(spell(node.child("condition")))) return [];
    if (BRANCHING.test(node.type)) return statementsOf(node);
    return node.is("expression_statement") ? node.parts : [node];
  });
}

/** What `__all__` names. It is not complete when part of it is computed. */
function listedNames(statements: Syntax[]): { names: string[]; complete: boolean } | undefined {
  const values = statements
    .filter((statement) => /^__all__\b/.test(statement.text))
    .flatMap((statement) => callOf(statement)?.args ?? statement.child("right") ?? [])
    .flatMap((value) => (value.is("list", "tuple", "expression_list") ? value.parts : [value]));
  if (values.length === 0) return undefined;
  const names = values.map((value) => stringValue(value) ?? spell(value));
  return { names, complete: values.every((value) => stringValue(value) !== undefined) };
}

function namesUsed(root: Syntax): Set<string> {
  const outsideImports = root.descendants((node) => node.is("import_from_statement", "import_statement"));
  return new Set(outsideImports.filter((node) => node.is("identifier")).map(({ text }) => text));
}

function imports(statement: Syntax, isReexported: IsReexported): Declaration[] {
  const source = statement.child("module_name")?.text;
  const isStandard = source === undefined || STANDARD_LIBRARY.test(source);
  return statement.parts.flatMap((part) => {
    if (part.field === "module_name") return [];
    const original = part.child("name")?.text ?? part.text;
    const alias = part.child("alias")?.text;
    const name = part.is("wildcard_import") ? `* from ${source}` : (alias ?? original);
    // `import a as a` is the convention for a re-export.
    const counts = alias === original || (!isStandard && isReexported(name, source));
    return counts ? [declared(name, `import /${original}`)] : [];
  });
}

function declare(statement: Syntax, isPublic: IsPublic): Declaration[] {
  const node = statement.child("definition") ?? statement;
  const decorators = statement.ofType("decorator").filter((decorator) => !TRANSPARENT.test(decorator.text));
  const prefix = spell(decorators, essence);
  switch (node.type) {
    case "function_definition": {
      const isRegistered = decorators.some((decorator) => REGISTERING.test(decorator.text));
      const signature = spellWithout(node, ["name", "body"], parameters);
      return [declared(node.name, `${prefix} ${signature}`, isPublic(node.name) || isRegistered)];
    }
    case "class_definition": {
      const header = `${prefix} ${spell([node.child("type_parameters"), ...(node.child("superclasses")?.parts ?? [])])}`;
      return [declared(node.name, header, isPublic(node.name), classMembers(node, header))];
    }
    case "assignment":
      return variables(node, isPublic);
    case "type_alias_statement": {
      const name = /\w+/.exec(node.parts[0]?.text ?? "")?.[0] ?? "";
      return [declared(name, spell(node), isPublic(name))];
    }
    default:
      return [];
  }
}

/** A default is compared as written, but for the help in a marker such as `typer.Option(…, help="…")`. */
function parameters(node: Syntax): string | undefined {
  if (node.is("call")) return spell(node, essence);
  if (node.is("parenthesized_expression") && node.parent?.is("type", "default_parameter", "typed_default_parameter"))
    return spell(node.parts, parameters);
  return node.is("string") && node.parent?.is("type") ? stringValue(node) : undefined;
}

function variables(assignment: Syntax, isPublic: IsPublic): Declaration[] {
  const target = assignment.child("left");
  const value = assignment.child("right");
  const names = target?.is("pattern_list", "tuple_pattern") ? target.parts : [target];
  const isField = assignment.child("type") !== undefined && assignment.closest("class_definition") !== undefined;
  const shape = `${spell(assignment.child("type"), parameters)} ${value ? "=" : ""} ${spell(value, isField ? parameters : essence)}`;
  return [
    ...names.flatMap((name) => (name?.is("identifier") ? [declared(name.text, shape, isPublic(name.text))] : [])),
    ...(value?.is("assignment") ? variables(value, isPublic) : []),
  ];
}

function classMembers(node: Syntax, header: string): Declaration[] {
  const statements = statementsOf(node.child("body"));
  const members = statements.flatMap((statement) => declare(statement, isPublicMember));
  const fields = statements.filter((statement) => statement.is("assignment") && statement.child("type"));
  // The fields of a record, private ones too, are the parameters of its constructor. `auto()` numbers by position.
  const positional = RECORD.test(header)
    ? fields
    : statements.filter((statement) => /=\s*(enum\.)?auto\(\)$/.test(statement.text));
  const order = positional.map((field) => `/${field.child("left")?.text}`).join(" ");
  const declaredNames = new Set(members.map(({ name }) => name));
  const attributes = instanceAttributes(node).filter(({ name }) => !declaredNames.has(name));
  return [...members, ...attributes, ...(order ? [declared("(order of fields)", order)] : [])];
}

function instanceAttributes(node: Syntax): Declaration[] {
  const inside = node.descendants((inner) => inner.is("class_definition"));
  return inside.flatMap((assignment) => {
    if (!assignment.is("assignment")) return [];
    const target = assignment.child("left");
    const type = spell(assignment.child("type"), parameters);
    return (target?.is("pattern_list", "tuple_pattern") ? target.parts : [target]).flatMap((each) => {
      const name = /^self\.([^\W_]\w*)$/.exec(each?.text ?? "")?.[1];
      return name ? [declared(name, ""), ...(type ? [declared(name, type)] : [])] : [];
    });
  });
}

function isPublicGlobal(name: string): boolean {
  return /^__(getattr|dir)__$/.test(name) || (!name.startsWith("_") && !/^log(ger)?$/i.test(name));
}

function isPublicMember(name: string): boolean {
  return !name.startsWith("_") || /^__(?!(post_init|slots|doc)__)\w+__$/.test(name);
}
