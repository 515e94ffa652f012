import { essence } from "../essence.ts";
import { spell, spellSorted, spellWithout } from "../spell.ts";
import { type Declaration, declared, namespaceOf } from "../surface.ts";
import type { Syntax } from "../syntax.ts";
import type { Language } from "./language.ts";

export const java: Language = { name: "Java", grammar: "java", files: /\.java$/, declarations };

const TYPES = [
  "class_declaration",
  "interface_declaration",
  "enum_declaration",
  "record_declaration",
  "annotation_type_declaration",
];
/** Modifiers and annotations that callers cannot observe. */
const INERT =
  /^(synchronized|native|strictfp|volatile|@([\w.]+\.)?(Override|Suppress\w+|SafeVarargs|CanIgnoreReturnValue|Slf4j|Log\w*|Generated|Autowired|Inject|Transactional|Timed|Cache\w+))\b/;
/** Annotations that put a private member on the wire, in a table or on the command line, or give it an accessor. */
const EXPOSING_MEMBER =
  /@([\w.]+\.)?(Json\w+|SerializedName|Expose|Xml\w+|\w*Column|Id|Option|Parameters?|Getter|Setter|\w+Mapping|Command|Path|GET|POST|PUT|DELETE|PATCH)\b/;
const EXPOSING_FIELDS =
  /@([\w.]+\.)?(Data|Value|Getter|Setter|Builder|AllArgsConstructor|Entity|Embeddable|Document)\b/;

function declarations(root: Syntax): Declaration[] {
  return root.parts.flatMap((node) => {
    if (node.is("package_declaration")) return [namespaceOf(node.parts.at(-1)?.text)];
    if (!node.is("module_declaration")) return member(node, undefined);
    const directives =
      node.child("body")?.parts.filter((directive) => !directive.is("requires_module_directive")) ?? [];
    return [declared(`module ${node.name}`, spellSorted(directives))];
  });
}

function member(node: Syntax, owner: Syntax | undefined): Declaration[] {
  const written = node.ofType("modifiers")[0]?.children ?? [];
  const inInterface = owner?.is("interface_declaration", "annotation_type_declaration") ?? false;
  const kept = written.filter(
    (modifier) => !INERT.test(modifier.text) && !(inInterface && modifier.is("public", "abstract")),
  );
  const modifiers = spellSorted(kept, essence);
  const has = (...keywords: string[]): boolean => written.some((modifier) => modifier.is(...keywords));
  const isPublic =
    has("public", "protected") ||
    (inInterface && !has("private")) ||
    written.some(({ text }) => EXPOSING_MEMBER.test(text));
  const header = (...omitted: string[]): string =>
    `${modifiers} ${spellWithout(node, ["modifiers", "name", ...omitted], signature)}`;
  if (node.is(...TYPES))
    return [declared(node.name, header("body"), isPublic || EXPOSING_MEMBER.test(node.text), members(node))];
  if (node.is("field_declaration", "constant_declaration")) {
    const hasAccessor = !has("static") && EXPOSING_FIELDS.test(owner?.ofType("modifiers")[0]?.text ?? "");
    return node.ofType("variable_declarator").map((variable) => {
      const shape = `${header("declarator", ",")} ${spellWithout(variable, ["name"], initialiser)}`;
      return declared(variable.name, shape, isPublic || hasAccessor);
    });
  }
  const isCallable = node.is("method_declaration", "constructor_declaration", "annotation_type_element_declaration");
  return isCallable && isPublic ? [declared(node.name, header("body"))] : [];
}

function members(type: Syntax): Declaration[] {
  const inside =
    type.child("body")?.parts.flatMap((node) => (node.is("enum_body_declarations") ? node.parts : [node])) ?? [];
  const constants = inside.filter((node) => node.is("enum_constant"));
  // A class with no constructor has a public one, which goes away when any is written.
  const hasDefaultConstructor =
    type.is("class_declaration") && !inside.some((node) => node.is("constructor_declaration"));
  return [
    ...constants.map((constant, ordinal) =>
      declared(constant.name, `${ordinal} ${spellWithout(constant, ["name", "body"], essence)}`),
    ),
    ...inside.flatMap((node) => member(node, type)),
    ...(hasDefaultConstructor ? [declared(type.name, "public ( )")] : []),
  ];
}

function signature(node: Syntax): string | undefined {
  if (node.is("final") || (node.is("annotation", "marker_annotation") && INERT.test(node.text))) return "";
  if (node.is("annotation")) return spell(node, essence);
  if (node.is("throws", "type_list")) return `${node.type} ${spellSorted(node.parts)}`;
  return node.field === "name" && node.parent?.is("formal_parameter") ? `/${node.text}` : undefined;
}

function initialiser(node: Syntax): string | undefined {
  return node.is("class_body") ? "" : essence(node);
}
