import { essence } from "../essence.ts";
import { spell, spellSorted, spellWithout, stringValue } from "../spell.ts";
import { type Declaration, declared, namespaceOf } from "../surface.ts";
import type { Syntax } from "../syntax.ts";
import type { Language } from "./language.ts";

export const go: Language = { name: "Go", grammar: "go", files: /\.go$/, unpublished: /_test\.go$/, declarations };

function declarations(root: Syntax): Declaration[] {
  const localTypes = new Set(root.ofType("type_declaration").flatMap((group) => group.parts.map((spec) => spec.name)));
  const topLevel = root.parts.flatMap((node) => {
    switch (node.type) {
      case "package_clause":
        return [namespaceOf(node.parts[0]?.text)];
      case "function_declaration":
        return isExported(node.name) ? [declared(node.name, signature(node))] : [];
      case "method_declaration":
        return method(node, localTypes);
      case "type_declaration":
        return node.parts.map(declareType);
      case "const_declaration":
        return constants(node.parts);
      case "var_declaration":
        return (node.ofType("var_spec_list")[0] ?? node).parts.flatMap((spec) => named(spec, valueShape(spec)));
      default:
        return [];
    }
  });
  return [...topLevel, ...root.descendants().filter(isLocalWireField).flatMap(declareField)];
}

/** A handler often declares the shape of its request or response in its own body. */
function isLocalWireField(node: Syntax): boolean {
  return node.is("field_declaration") && node.child("tag") !== undefined && node.closest("block") !== undefined;
}

function method(node: Syntax, localTypes: Set<string>): Declaration[] {
  if (!isExported(node.name)) return [];
  const receiver = node.child("receiver")?.parts[0]?.child("type")?.text ?? "";
  const owner = /[\p{L}\d_]+/u.exec(receiver)?.[0] ?? "";
  const member = declared(node.name, `${receiver.startsWith("*") ? "*" : ""} ${signature(node)}`);
  // Whether a type from another file of the package reaches its users cannot be seen from this one.
  return localTypes.has(owner)
    ? [declared(owner, "", isExported(owner), [member])]
    : [{ ...member, name: `${owner}.${node.name}` }];
}

function signature(node: Syntax): string {
  const result = node.child("result");
  const results = result?.is("parameter_list") ? parameters(result, false) : spell(result, types);
  return `${spell(node.child("type_parameters"), types)} ( ${parameters(node.child("parameters"), true)} ) ${results}`;
}

/** `a, b int` is `a int, b int`. The names of results are only variables of the body. */
function parameters(list: Syntax | undefined, withNames: boolean): string {
  const each = (list?.parts ?? []).flatMap((parameter) => {
    const type = spellWithout(parameter, ["name", ","], types);
    const names = namesOf(parameter);
    return names.length > 0 ? names.map((name) => (withNames ? `${name} : ${type}` : type)) : [type];
  });
  return each.join(" , ");
}

function declareType(spec: Syntax): Declaration {
  const type = spec.child("type");
  const generics = `${spell(spec.child("type_parameters"), types)} ${spec.has("=") ? "=" : ""}`;
  if (type?.is("interface_type")) {
    const members = type.parts.map((member) =>
      declared(member.name || spell(member), member.name ? signature(member) : spell(member)),
    );
    return declared(spec.name, `${generics} interface`, isExported(spec.name), members);
  }
  if (!type?.is("struct_type")) return declared(spec.name, `${generics} ${spell(type, types)}`, isExported(spec.name));
  const fields = type.parts[0]?.parts ?? [];
  // Tags say that the type is written to a wire or a store, whatever the case of its name.
  const isSerialised = fields.some((field) => field.child("tag"));
  return declared(spec.name, `${generics} struct`, isExported(spec.name) || isSerialised, fields.flatMap(declareField));
}

function declareField(field: Syntax): Declaration[] {
  const shape = spellWithout(field, ["name", ","], types);
  const names = namesOf(field);
  return names.length > 0
    ? names.filter(isExported).map((name) => declared(name, shape))
    : [declared(field.child("type")?.text ?? "", shape)];
}

/** A constant with no value repeats the one above it, and `iota` is its position. */
function constants(specs: Syntax[]): Declaration[] {
  let shape = "";
  return specs.flatMap((spec, position) => {
    if (spec.child("value")) shape = valueShape(spec);
    return named(spec, shape.replace(/\biota\b/g, `iota(${position})`));
  });
}

function valueShape(spec: Syntax): string {
  return `${spell(spec.child("type"), types)} = ${spell(spec.child("value"), essence)}`;
}

function named(spec: Syntax, shape: string): Declaration[] {
  return namesOf(spec).map((name) => declared(name, shape, isExported(name)));
}

function types(node: Syntax): string | undefined {
  if (node.text === "any" || (node.is("interface_type") && node.parts.length === 0)) return "any";
  if (node.is("field_declaration_list")) return `{ ${spellSorted(node.parts, types)} }`;
  return node.field === "tag" ? `/${stringValue(node)?.trim().split(/\s+/).sort().join("/")}` : undefined;
}

function namesOf(node: Syntax): string[] {
  return node.parts.filter((part) => part.field === "name").map((name) => name.text);
}

function isExported(name: string): boolean {
  return /^\p{Lu}/u.test(name);
}
