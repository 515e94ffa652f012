import { essence, isFunction } from "../../essence.ts";
import { spell, spellSorted, spellWithout, stringValue } from "../../spell.ts";
import { type Declaration, declared } from "../../surface.ts";
import type { Syntax } from "../../syntax.ts";

const FUNCTION_DECLARATIONS = ["function_declaration", "generator_function_declaration", "function_signature"];
const CLASSES = ["class", "class_declaration", "abstract_class_declaration"];
/** Decorators that put a private member on the wire, in a table or on the command line. */
const EXPOSING =
  /^@(Expose|Json\w*|\w*Column|Prop\w*|Field|Input|Output|Api\w*Property\w*|Option|Get|Post|Put|Patch|Delete)\b/;

/** A function, class, type or value, under the name by which it is known. */
export function describe(name: string, node: Syntax | undefined, isPublic: boolean): Declaration {
  const as = (shape: string, members?: Declaration[]): Declaration => declared(name, shape, isPublic, members);
  if (!node) return as("");
  if (isFunction(node) || node.is(...FUNCTION_DECLARATIONS)) return as(signature(node), assignedFields(node));
  if (node.is(...CLASSES)) return as(classHeader(node), node.child("body")?.parts.flatMap(classMember));
  switch (node.type) {
    case "interface_declaration":
      return as(spellWithout(node, ["name", "body"], types), node.child("body")?.parts.map(typeMember));
    case "type_alias_declaration":
      return as(spellWithout(node, ["name"], types));
    case "enum_declaration":
      return as(spellWithout(node, ["name", "body"]), node.child("body")?.parts.map(enumMember));
    case "object":
      return as("{}", node.parts.map(objectMember));
    case "assignment_expression":
      return describe(name, node.child("right"), isPublic);
    case "as_expression":
    case "satisfies_expression": {
      const { shape, members } = describe(name, node.parts[0], isPublic);
      return as(`${shape} ${spell(node.children.slice(1), types)}`, members);
    }
    case "parenthesized_expression":
      return describe(name, node.parts[0], isPublic);
    default:
      return as(spell(node, values));
  }
}

/** For `spell`: the order of a union or of a type's members means nothing. */
export function types(node: Syntax): string | undefined {
  if (node.is("union_type")) return unionMembers(node).sort().join(" | ");
  if (node.is("parenthesized_type") && node.parent?.is("type_alias_declaration", "type_annotation"))
    return spell(node.parts, types);
  if (node.is("object_type", "object_pattern")) return `{ ${spellSorted(node.parts, types)} }`;
  if (node.is("decorator")) return spell(node, essence);
  if (node.is("accessibility_modifier") && node.text !== "protected") return parameterProperty(node);
  if (node.is("readonly") && node.parent?.ofType("accessibility_modifier")[0]?.text === "private") return "";
  if (node.is("override_modifier") || (node.field === "body" && isFunction(node.parent))) return "";
  // A leading underscore only says that the body has no use for the parameter.
  if (node.is("identifier") && (node.field === "pattern" || node.parent?.is("formal_parameters")))
    return node.text.replace(/^_(?=\w)/, "");
  return undefined;
}

export function objectMember(member: Syntax): Declaration {
  if (member.is("pair")) return describe(memberName(member.child("key")), member.child("value"), true);
  if (member.is("method_definition")) return describe(memberName(member.child("name")), member, true);
  return declared(
    member.is("spread_element") ? spell(member, values) : member.text,
    spell(member.parts.at(-1) ?? member, values),
  );
}

function values(node: Syntax): string | undefined {
  if (isFunction(node)) return signature(node);
  // The text of a tagged template is a style, a query or a schema; schemas are found on their own.
  if (node.is("template_string") && node.field === "arguments") return "";
  if (node.is("jsx_element", "jsx_self_closing_element")) return "element";
  return essence(node) ?? types(node);
}

/** The same for a declaration, an arrow and a method that take and return the same. */
function signature(node: Syntax): string {
  const kind = node.ofType("async", "*", "get", "set", "?");
  const parameters = node.child("parameters")?.parts ?? [node.child("parameter")];
  const list = parameters.map((parameter) => spell(parameter, types)).join(" , ");
  const generics = spell(node.child("type_parameters"), types);
  return `${spell(kind)} ${generics} ( ${list} ) ${spell(node.child("return_type"), types)}`.trim();
}

function classHeader(node: Syntax): string {
  const decorators = node.parent?.is("export_statement") ? node.parent.ofType("decorator") : [];
  return `${spell(decorators, types)} ${spellWithout(node, ["name", "body"], types)}`;
}

function classMember(member: Syntax): Declaration[] {
  if (member.is("decorator", "class_static_block")) return [];
  if (member.is("index_signature")) return [typeMember(member)];
  const name = memberName(member.child("name") ?? member.child("property"));
  const decorators = [...member.precededBy("decorator"), ...member.ofType("decorator")];
  const isPrivate = member.ofType("accessibility_modifier")[0]?.text === "private" || isPrivateName(name, member);
  const isPublic = !isPrivate || decorators.some((decorator) => EXPOSING.test(decorator.text));
  const modifiers = member.ofType("accessibility_modifier", "static", "readonly", "abstract", "?");
  const prefix = `${spellSorted(decorators, types)} ${spell(modifiers, types)}`;
  if (member.is("field_definition", "public_field_definition")) {
    const { shape, members } = describe(name, member.child("value"), isPublic);
    return isPublic ? [declared(name, `${prefix} ${spell(member.child("type"), types)} ${shape}`, true, members)] : [];
  }
  const isImplementation =
    member.is("method_definition") && member.precededBy("method_signature").at(-1)?.name === name;
  const method = isPublic && !isImplementation ? [declared(name, `${prefix} ${signature(member)}`)] : [];
  return name === "constructor" ? [...method, ...assignedFields(member)] : method;
}

/** Plain JavaScript declares a field by assigning to `this` in the constructor. */
function assignedFields(constructorNode: Syntax): Declaration[] {
  const declaredFields = constructorNode.parent?.ofType("public_field_definition", "field_definition") ?? [];
  const taken = new Set(declaredFields.map((field) => (field.child("name") ?? field.child("property"))?.text));
  const isConstructor = /^(constructor$|[A-Z])/.test(constructorNode.name);
  const body = isConstructor ? (constructorNode.child("body")?.descendants(isFunction) ?? []) : [];
  return body.flatMap((node) => {
    const field = node.is("assignment_expression")
      ? /^this\.([a-z$][\w$]*)$/i.exec(node.child("left")?.text ?? "")?.[1]
      : undefined;
    const rebinds = node.child("right")?.text === `this.${field}.bind(this)`;
    return field && !rebinds && !taken.has(field) ? [declared(field, "")] : [];
  });
}

/** JavaScript has no `private`, so there an underscore says it. */
function isPrivateName(name: string, member: Syntax): boolean {
  const isJavaScript = member.parent?.parts.some((sibling) => sibling.field === "member") ?? false;
  return name.startsWith("#") || (isJavaScript && name.startsWith("_"));
}

/** `public` before a constructor's parameter declares a field; anywhere else it is the default. */
function parameterProperty(modifier: Syntax): string {
  const onParameter = modifier.parent?.is("required_parameter", "optional_parameter") ?? false;
  return onParameter && modifier.text === "public" ? "public" : "";
}

function typeMember(member: Syntax): Declaration {
  const shape = spellWithout(member, ["name"], types);
  return declared(
    member.is("index_signature") || !member.name ? "[signature]" : memberName(member.child("name")),
    shape,
  );
}

/** A member with no value of its own takes one from its position. */
function enumMember(member: Syntax, position: number): Declaration {
  if (member.is("enum_assignment")) return declared(memberName(member.child("name")), spell(member.child("value")));
  return declared(memberName(member), String(position));
}

function memberName(name: Syntax | undefined): string {
  return stringValue(name) ?? spell(name);
}

function unionMembers(node: Syntax): string[] {
  return node.is("union_type") ? node.parts.flatMap(unionMembers) : [spell(node, types)];
}
