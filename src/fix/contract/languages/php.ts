import { callOf } from "../calls.ts";
import { essence } from "../essence.ts";
import { spell, spellSorted, spellWithout, stringValue } from "../spell.ts";
import { type Declaration, declared, namespaceOf } from "../surface.ts";
import type { Syntax } from "../syntax.ts";
import type { Language } from "./language.ts";

export const php: Language = {
  name: "PHP",
  grammar: "php",
  files: /\.php$/i,
  interpreter: /\bphp/,
  unpublished: /[a-z]Test\.php$/,
  declarations: statements,
};

const TYPES = ["class_declaration", "interface_declaration", "trait_declaration", "enum_declaration"];
const MODIFIERS = [
  "attribute_list",
  "visibility_modifier",
  "static_modifier",
  "abstract_modifier",
  "final_modifier",
  "readonly_modifier",
  "var_modifier",
];
/** `public` is the default, and these attributes speak only to the engine. */
const INERT = /^(public|var|\\?(Override|ReturnTypeWillChange|SensitiveParameter))$/i;
const SERIALISED = /\b(SerializedName|Groups|Column|Serializer|Route)\b/;

function statements(scope: Syntax | undefined): Declaration[] {
  return (scope?.parts ?? []).flatMap((node) => {
    if (node.is("namespace_definition")) return [namespaceOf(node.name), ...statements(node.child("body"))];
    // A function is often declared under `if (!function_exists(…))`.
    if (node.is("if_statement", "compound_statement", "else_clause", "expression_statement")) return statements(node);
    const call = callOf(node);
    if (call?.callee === "define")
      return [declared(stringValue(call.args[0]) ?? "define", spell(call.args[1], essence))];
    return member(node);
  });
}

function member(node: Syntax): Declaration[] {
  const header = (...omitted: string[]): string =>
    `${modifiers(node)} ${spellWithout(node, [...MODIFIERS, "body", ...omitted], signature)}`;
  if (node.is(...TYPES)) return [declared(node.name, header(), true, node.child("body")?.parts.flatMap(member))];
  switch (node.type) {
    case "function_definition":
      return [declared(node.name, header())];
    case "method_declaration":
      return [...(isVisible(node) ? [declared(node.name, header())] : []), ...promotedProperties(node)];
    case "property_declaration":
      return node.ofType("property_element").map((each) => property(node, each));
    case "const_declaration":
      return node
        .ofType("const_element")
        .map((each) =>
          declared(
            each.parts[0]?.text ?? "",
            `${header("const_element", ",")} ${spell(each.parts.slice(1), essence)}`,
            isVisible(node),
          ),
        );
    case "enum_case":
      return [declared(node.name, spell(node))];
    case "use_declaration":
      return node.parts.map((trait) => declared(`use ${spell(trait)}`, ""));
    default:
      return [];
  }
}

function promotedProperties(method: Syntax): Declaration[] {
  const promoted = method.child("parameters")?.ofType("property_promotion_parameter") ?? [];
  return promoted.map((parameter) =>
    declared(
      parameter.name,
      `${modifiers(parameter)} ${spell(parameter.child("type"), signature)} `,
      isVisible(parameter),
    ),
  );
}

function property(declaration: Syntax, element: Syntax): Declaration {
  const shape = `${modifiers(declaration)} ${spell(declaration.child("type"), signature)} ${spell(element.child("default_value"), defaults)}`;
  return declared(element.name, shape, isVisible(declaration));
}

/** A console command's `$signature` reads like prose, but declares its options. Their help follows a colon. */
function defaults(node: Syntax): string | undefined {
  const isUsage = node.closest("property_element")?.name === "$signature";
  return isUsage
    ? stringValue(node)
        ?.replace(/ : [^}]*/g, "")
        .replace(/\s+/g, " ")
    : essence(node);
}

function modifiers(node: Syntax): string {
  const marks = node
    .ofType(...MODIFIERS)
    .flatMap((mark) => (mark.is("attribute_list") ? mark.parts.flatMap((group) => group.parts) : [mark]));
  return spellSorted(
    marks.filter(({ text }) => !INERT.test(text)),
    essence,
  );
}

function isVisible(node: Syntax): boolean {
  const isPrivate = node.ofType("visibility_modifier").some(({ text }) => text.toLowerCase() === "private");
  return !isPrivate || node.ofType("attribute_list").some(({ text }) => SERIALISED.test(text));
}

function signature(node: Syntax): string | undefined {
  if (node.is("property_promotion_parameter", "simple_parameter")) return spellWithout(node, MODIFIERS, signature);
  if (node.is("array_creation_expression")) return `[ ${spell(node.parts)} ]`;
  if (node.is("variable_name")) return `/${node.text}`;
  if (node.is("optional_type")) return [spell(node.parts), "null"].sort().join(" ");
  return node.is("union_type", "class_interface_clause") ? spellSorted(node.parts) : undefined;
}
