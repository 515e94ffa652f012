import { callOf } from "./calls.ts";
import { spell, spellSorted, stringValue } from "./spell.ts";
import type { Syntax } from "./syntax.ts";

const FUNCTIONS = new Set([
  "arrow_function",
  "function_expression",
  "generator_function",
  "method_definition",
  "lambda",
  "lambda_expression",
  "func_literal",
  "closure_expression",
  "anonymous_function",
  "anonymous_method_expression",
  "do_block",
]);
const PAIRS = new Set([
  "pair",
  "keyword_argument",
  "keyed_element",
  "element_value_pair",
  "array_element_initializer",
  "argument",
  "attribute_argument",
  "assignment_expression",
  "field_initializer",
]);
const HELP_KEY =
  /^(help(_?(text|message))?|desc(ription|ribe)?|summary|usage|about|epilog|docs?|examples?|metavar|title|verbose_name|long_(help|about)|message)$/i;
const VALUE_KEY = /default|^(rename|alias|db_column)$/i;
const SERIALISER = /^(Json(Property(Name)?|Alias)|SerializedName|Xml(Element|Attribute)|Column|(Data|Enum)Member)$/;
const LISTS = ["array", "list", "tuple", "set", "subscript"];
const FIELDS = ["public_field_definition", "field_definition", "property_declaration", "property_element"];
const MAX_LABEL_WORDS = 3;
const PATTERN_MAKER = /^(re\.compile|regexp\.\w*Compile|Pattern\.compile|Regexp?(::|\.)new|(new)?Reg[eE]xp?)$/i;

/**
 * For `spell`: keeps what a value, an annotation or a registration promises to its users.
 * It leaves out what is behaviour or wording: the bodies of functions, patterns, help and messages.
 */
export function essence(node: Syntax): string | undefined {
  if (!node.named) return undefined;
  if (node.field === "body" && isFunction(node.parent)) return "";
  if (node.is("regex") || PATTERN_MAKER.test(callOf(node)?.callee ?? "")) return "pattern";
  if (HELP_KEY.test(keyOf(node) ?? "") && isWording(node.parts.at(-1))) return "";
  if (isProse(node) && !isValue(node)) return "";
  if (node.is("object", "dictionary", "hash")) return `{ ${spellSorted(node.parts, essence)} }`;
  if (node.is("array_creation_expression")) return `[ ${spell(node.parts, essence)} ]`;
  if (node.is("parenthesized_expression")) return spell(node.parts, essence);
  return undefined;
}

export function isFunction(node: Syntax | undefined): boolean {
  return node?.named === true && (FUNCTIONS.has(node.type) || (node.is("block") && node.field === "block"));
}

/** The name in `name: value` or `name=value`, as an argument or in a literal. */
export function keyOf(node: Syntax | undefined): string | undefined {
  const [key, value] = node && PAIRS.has(node.type) ? node.parts : [];
  return key && value ? (stringValue(key) ?? key.text.replace(/^:/, "")) : undefined;
}

/** A sentence, as opposed to a name, a path or a usage such as `-p, --port <number>`. */
function isProse(node: Syntax): boolean {
  if (node.is("concatenated_string", "chained_string")) return node.parts.some(isProse);
  const text = stringValue(node);
  return text !== undefined && !/^[-/]/.test(text) && /\p{L}[,.:;]?\s+[\p{L}%{$'"]/u.test(text);
}

/** Words that programs rely on, such as "in progress": a default, a serialised name, or one of a set of choices. */
function isValue(text: Syntax): boolean {
  const { parent } = text;
  if (!parent) return false;
  if (VALUE_KEY.test(keyOf(parent) ?? keyInTokens(text))) return true;
  if (parent.is(...FIELDS)) return !HELP_KEY.test(fieldName(parent));
  if (parent.is(...LISTS)) return text.text.split(/\s+/).length <= MAX_LABEL_WORDS;
  if (parent.is("assignment"))
    return /Enum\b/.test(parent.closest("class_definition")?.child("superclasses")?.text ?? "");
  if (parent.parent?.is("const_spec")) return parent.parent.child("type") !== undefined;
  return SERIALISER.test(callOf(text.closest("annotation", "attribute"))?.name ?? "");
}

/** Rust leaves the `name = value` of an attribute as bare tokens. */
function keyInTokens(value: Syntax): string {
  const tokens = value.parent?.is("token_tree") ? value.parent.children : [];
  return tokens[tokens.indexOf(value) - 2]?.text ?? "";
}

function fieldName(field: Syntax): string {
  return (field.name || (field.child("property")?.text ?? "")).replace(/^\$/, "");
}

/** Text, perhaps joined or translated, and not a field that happens to be called `title` or `description`. */
function isWording(value: Syntax | undefined): boolean {
  if (!value) return false;
  if (stringValue(value) !== undefined) return true;
  if (
    value.is(
      "concatenated_string",
      "binary_expression",
      "binary_operator",
      "parenthesized_expression",
      "literal_element",
    )
  )
    return value.parts.some(isWording);
  return /^(_|__|t|gettext\w*)$/.test(callOf(value)?.name ?? "");
}
