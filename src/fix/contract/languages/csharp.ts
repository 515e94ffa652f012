import { essence } from "../essence.ts";
import { spell, spellSorted, spellWithout } from "../spell.ts";
import { type Declaration, declared, namespaceOf } from "../surface.ts";
import type { Syntax } from "../syntax.ts";
import type { Language } from "./language.ts";

export const csharp: Language = {
  name: "C#",
  grammar: "c-sharp",
  files: /\.cs$/i,
  unpublished: /\.\w*(Tests?|Specs?)\/|Tests\.cs$/,
  declarations: (root) => members(root, undefined),
};

const TYPES = [
  "class_declaration",
  "struct_declaration",
  "interface_declaration",
  "record_declaration",
  "enum_declaration",
];
const BODIES = ["body", "arrow_expression_clause", "constructor_initializer"];
/** Modifiers and attributes that callers cannot observe. */
const INERT =
  /^(async|partial|unsafe|extern|volatile|new|([\w.]+\.)?(\w*SuppressMessage|MethodImpl|Debugger\w+|ExcludeFromCodeCoverage|Pure)(Attribute)?)\b/;
const SERIALISED =
  /\b(Json(Property\w*|Include)|DataMember|Xml(Element|Attribute)|ProtoMember|Column|SerializeField|Option)\b/;

function members(scope: Syntax | undefined, owner: Syntax | undefined): Declaration[] {
  return (scope?.parts ?? []).flatMap((node) => {
    if (node.type.startsWith("preproc_")) return members(node, owner);
    if (node.is("namespace_declaration", "file_scoped_namespace_declaration"))
      return [namespaceOf(node.name), ...members(node.child("body") ?? node, owner)];
    return node.type.endsWith("_declaration") ? member(node, owner) : [];
  });
}

function member(node: Syntax, owner: Syntax | undefined): Declaration[] {
  const attributes = node.ofType("attribute_list").flatMap((list) => list.ofType("attribute"));
  const inInterface = owner?.is("interface_declaration") ?? false;
  const marks = [...attributes, ...node.ofType("modifier")].filter(
    ({ text }) => !INERT.test(text) && !(inInterface && text === "public"),
  );
  const isPublic = isVisible(node, inInterface) || attributes.some(({ text }) => SERIALISED.test(text));
  const header = (...omitted: string[]): string =>
    `${spellSorted(marks, essence)} ${spellWithout(node, ["attribute_list", "modifier", "name", ...BODIES, ...omitted], signature)}`;
  if (node.is(...TYPES)) return [declared(node.name, header(), isPublic, typeMembers(node))];
  const variables = node.ofType("variable_declaration")[0];
  if (variables) {
    const prefix = `${header("variable_declaration")} ${spell(variables.child("type"))}`;
    const declarators = variables.ofType("variable_declarator");
    return declarators.map((each) =>
      declared(each.name, `${prefix} ${spellWithout(each, ["name"], essence)}`, isPublic),
    );
  }
  if (!isPublic) return [];
  const name = node.name || (node.is("indexer_declaration") ? "this[]" : "operator");
  if (!node.is("property_declaration", "indexer_declaration", "event_declaration")) return [declared(name, header())];
  const initialValue = node.has("=") ? spell(node.child("value"), essence) : "";
  return [declared(name, `${header("accessors", "value", "=")} ${accessors(node)} ${initialValue}`)];
}

function typeMembers(type: Syntax): Declaration[] {
  const body = type.child("body");
  if (type.is("enum_declaration")) {
    return (body?.ofType("enum_member_declaration") ?? []).map((each, position) =>
      declared(each.name, `${spellWithout(each, ["name"], essence)} ${each.child("value") ? "" : position}`),
    );
  }
  // A class with no constructor has a public one, which goes away when any is written.
  const hasDefaultConstructor =
    type.is("class_declaration") &&
    !type.has("parameter_list") &&
    !hasModifier(type, "static") &&
    !body?.ofType("constructor_declaration").some((each) => !hasModifier(each, "static"));
  return [...members(body, type), ...(hasDefaultConstructor ? [declared(type.name, "public ( )")] : [])];
}

/** `=> value` is `{ get; }`, and a private setter is no setter. */
function accessors(node: Syntax): string {
  const list = node.child("accessors");
  if (!list) return "get";
  const visible = list.ofType("accessor_declaration").filter((accessor) => isVisible(accessor, true));
  return visible
    .map((accessor) => spellWithout(accessor, ["attribute_list", ...BODIES]))
    .sort()
    .join(" ");
}

function isVisible(node: Syntax, byDefault: boolean): boolean {
  if (hasModifier(node, "private")) return false;
  if (hasModifier(node, "public") || hasModifier(node, "protected")) return true;
  // Another part of a partial type may be the one that says `public`.
  const isOpen = byDefault || (node.is(...TYPES) && hasModifier(node, "partial"));
  return isOpen && !hasModifier(node, "internal");
}

function hasModifier(node: Syntax, keyword: string): boolean {
  return node.ofType("modifier").some(({ text }) => text === keyword);
}

function signature(node: Syntax): string | undefined {
  if (node.is("attribute")) return spell(node, essence);
  if (node.is("base_list")) return `: ${spellSorted(node.parts, signature)}`;
  if (node.is("argument_list") && node.closest("base_list")) return "";
  return node.field === "name" && node.parent?.is("parameter") ? `/${node.text}` : undefined;
}
