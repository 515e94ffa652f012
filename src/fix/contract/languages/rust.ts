import { essence } from "../essence.ts";
import { spell, spellSorted, spellWithout } from "../spell.ts";
import { type Declaration, declared } from "../surface.ts";
import type { Syntax } from "../syntax.ts";
import type { Language } from "./language.ts";

export const rust: Language = {
  name: "Rust",
  grammar: "rust",
  files: /\.rs$/,
  unpublished: /(^|\/)tests?\.rs$|^build\.rs$/,
  declarations: items,
};

/** Attributes for the compiler's lints, its optimiser and the documentation. */
const INERT =
  /^(allow|warn|deny|forbid|expect|inline|cold|must_use|track_caller|doc|rustfmt|clippy|error|instrument|tracing|cfg_attr \( docsrs)\b/;
/** With one of these derives, even private fields are a wire format or a command line. */
const EXPOSING = /\b(Serialize|Deserialize|Parser|Args|Subcommand|ValueEnum|StructOpt|FromArgs)\b/;

function items(scope: Syntax | undefined): Declaration[] {
  const nodes = (scope?.parts ?? []).filter(
    (node) => !node.is("attribute_item") && !/\bcfg \( test \)/.test(attributes(node)),
  );
  const localTypes = new Set(
    nodes
      .filter((node) => node.is("struct_item", "enum_item", "union_item", "trait_item", "type_item"))
      .map((node) => node.name),
  );
  const privateTraits = new Set(nodes.filter((node) => node.is("trait_item") && !isPub(node)).map((node) => node.name));
  return nodes.flatMap((node) =>
    node.is("impl_item") ? implementation(node, localTypes, privateTraits) : item(node, isPub(node)),
  );
}

function item(node: Syntax, isPublic: boolean): Declaration[] {
  const marks = attributes(node);
  const header = (...omitted: string[]): string =>
    `${marks} ${spellWithout(node, ["visibility_modifier", "name", ...omitted], bounds)}`;
  const body = node.child("body");
  switch (node.type) {
    case "function_item":
    case "function_signature_item":
      return isPublic || /\b(no_mangle|export_name)\b/.test(marks) ? [declared(node.name, header("body"))] : [];
    case "struct_item":
    case "union_item":
      return [
        declared(node.name, header("body"), isPublic || EXPOSING.test(marks), fields(body, EXPOSING.test(marks))),
      ];
    case "enum_item":
      return [declared(node.name, header("body"), isPublic || EXPOSING.test(marks), variants(body, marks))];
    case "trait_item":
      return [declared(node.name, header("body"), isPublic, body?.parts.flatMap(traitMember))];
    case "mod_item":
      return [declared(node.name, `${marks} mod`, isPublic, items(body))];
    case "const_item":
    case "static_item":
      return [declared(node.name, `${header("value")} ${spell(node.child("value"), essence)}`, isPublic)];
    case "type_item":
    case "associated_type":
    case "extern_crate_declaration":
      return [declared(node.name, header(), isPublic)];
    case "use_declaration":
      return isPublic
        ? usePaths(node.child("argument")).map((path) =>
            declared(`use ${path.replaceAll(" ", "")}`, `${marks} ${path}`),
          )
        : [];
    case "macro_definition":
      return [
        declared(
          `${node.name}!`,
          spellSorted(node.ofType("macro_rule").flatMap((rule) => rule.child("left") ?? [])),
          /macro_export/.test(marks),
        ),
      ];
    case "foreign_mod_item":
      return items(body);
    case "expression_statement":
      return node.parts.flatMap((part) => item(part, false));
    case "macro_invocation":
      // What a macro declares cannot be known, so all that it is given counts.
      return [
        declared(
          `${node.child("macro")?.text}!`,
          spell(node, essence),
          !/^(thread_local|lazy_static)!/.test(node.text) || /\bpub\b/.test(node.text),
        ),
      ];
    default:
      return [];
  }
}

function implementation(node: Syntax, localTypes: Set<string>, privateTraits: Set<string>): Declaration[] {
  const owner = baseName(node.child("type"));
  const trait = node.child("trait");
  if (privateTraits.has(baseName(trait))) return [];
  const header = `${attributes(node)} ${spellWithout(node, ["body"], bounds)}`;
  const inside = node.child("body")?.parts ?? [];
  // The trait fixes the signatures of its methods, which leaves the associated types to the implementation.
  const members = trait
    ? [declared(`impl ${trait.text}`, `${header} ${spellSorted(inside.filter((member) => member.is("type_item")))}`)]
    : inside
        .filter(isPub)
        .flatMap((member) => item(member, true).map((each) => ({ ...each, shape: `${header} ${each.shape}` })));
  if (localTypes.has(owner)) {
    const isPublic = node.parent?.parts.some((sibling) => sibling.name === owner && isPub(sibling)) ?? false;
    return [declared(owner, "", isPublic, members)];
  }
  return members.map((member) => ({ ...member, name: `${owner}.${member.name}` }));
}

function traitMember(node: Syntax): Declaration[] {
  const requirement = node.is("function_item") ? "provided" : "";
  return item(node, true).map((member) => ({ ...member, shape: `${member.shape} ${requirement}` }));
}

function fields(list: Syntax | undefined, allPublic: boolean): Declaration[] {
  if (list?.is("ordered_field_declaration_list")) {
    const positional = list.parts.filter((part) => part.field === "type");
    return positional.flatMap((type, position) => {
      const visibility = type.precededBy("visibility_modifier")[0];
      return allPublic || visibility?.text === "pub"
        ? [declared(String(position), `${attributes(visibility ?? type)} ${spell([visibility, type], bounds)}`)]
        : [];
    });
  }
  const all = list?.ofType("field_declaration") ?? [];
  const shown = all.filter((field) => isPub(field) || (allPublic && !/serde \( skip \)/.test(attributes(field))));
  // The first private field stops users from writing the struct as a literal.
  const isSealed = all.some(isPub) && !all.every(isPub);
  return [
    ...shown.map((field) => declared(field.name, `${attributes(field)} ${spellWithout(field, ["name"], bounds)}`)),
    ...(isSealed ? [declared("(private fields)", "")] : []),
  ];
}

function variants(list: Syntax | undefined, marks: string): Declaration[] {
  const all = list?.ofType("enum_variant") ?? [];
  const isOrdered = /\b(repr|PartialOrd)\b/.test(marks) || all.some((variant) => variant.child("value"));
  return all.map((variant, position) => {
    const value = spell(variant.child("value")) || (isOrdered ? position : "");
    return declared(variant.name, `${attributes(variant)} ${value}`, true, fields(variant.child("body"), true));
  });
}

/** `a::{b, c as d}` is `a::b` and `a::c as d`. */
function usePaths(node: Syntax | undefined): string[] {
  if (node?.is("use_list")) return node.parts.flatMap(usePaths);
  if (node?.is("scoped_use_list"))
    return usePaths(node.child("list")).map((rest) => `${spell(node.child("path"))} :: ${rest}`);
  return [spell(node)];
}

function attributes(node: Syntax): string {
  const spelled = node.precededBy("attribute_item").flatMap((wrapper) => {
    const text = spell(wrapper.parts, essence).replace(
      /(, )?\b(help|help_heading|long_help|about|long_about|value_name) =( (?=[,)])| "[^"]*" )/g,
      " ",
    );
    const derives = /^derive \( (.*) \)$/.exec(text)?.[1]?.split(" , ");
    return (
      derives?.map((name) => `derive ${name}`) ??
      (INERT.test(text) ? [] : [text.replace(/\( +, /, "( ").replace(/ +/g, " ")])
    );
  });
  return spelled.sort().join(" ");
}

/** Leaves out what only the body sees: `mut` on a parameter, and the underscore of an unused one. */
function bounds(node: Syntax): string | undefined {
  if (node.is("trait_bounds")) return `: ${spellSorted(node.parts, bounds)}`;
  if (node.is("mutable_specifier") && node.parent?.is("parameter", "self_parameter") && !node.parent.has("&"))
    return "";
  return node.field === "pattern" && node.is("identifier") ? node.text.replace(/^_(?=\w)/, "") : undefined;
}

function baseName(type: Syntax | undefined): string {
  const inner = type?.child("type") ?? type?.child("name");
  return inner ? baseName(inner) : (type?.text ?? "");
}

/** `pub(crate)` and `pub(super)` stop short of the crate's users. */
function isPub(node: Syntax): boolean {
  return node.ofType("visibility_modifier")[0]?.text === "pub";
}
