import type { Syntax } from "./syntax.ts";

/** Gives other words for a node, or none with "". Undefined leaves the node as it is written. */
export type Respell = (node: Syntax) => string | undefined;

const STRINGS = new Set([
  "string",
  "template_string",
  "string_literal",
  "raw_string",
  "raw_string_literal",
  "interpreted_string_literal",
  "verbatim_string_literal",
  "interpolated_string_expression",
  "encapsed_string",
  "heredoc",
  "heredoc_body",
  "nowdoc",
]);
const CLOSERS = new Set([")", "]", "}", ">"]);

/** Code as a line of tokens, the same however it is laid out, quoted or commented. */
export function spell(code: Syntax | undefined | (Syntax | undefined)[], respell?: Respell): string {
  const tokens: string[] = [];
  const visit = (node: Syntax | undefined): void => {
    if (!node) return;
    const token = respell?.(node) ?? tokenOf(node);
    if (token === undefined) node.children.forEach(visit);
    else if (token !== "") addToken(tokens, token);
  };
  [code].flat().forEach(visit);
  return tokens.join(" ");
}

/** `spell` for a declaration without the parts that have these roles or types, such as its `body`. */
export function spellWithout(node: Syntax, omitted: string[], respell?: Respell): string {
  const kept = node.children.filter((child) => !omitted.includes(child.field ?? "") && !child.is(...omitted));
  return spell(kept, respell);
}

/** `spell` for things whose order means nothing, such as modifiers. */
export function spellSorted(nodes: Syntax[], respell?: Respell): string {
  const spelled = nodes.map((node) => spell(node, respell));
  return spelled.filter(Boolean).sort().join(" ");
}

/** What a string literal holds, without its quotes. Undefined for any other node. */
export function stringValue(node: Syntax | undefined): string | undefined {
  if (!node?.named || !STRINGS.has(node.type)) return undefined;
  const quoted = /^[a-z@$]{0,3}#*("""|'''|["'`])(.*)\1#*$/is.exec(node.text);
  return (quoted?.[2] ?? node.text).replace(/\\(["'])/g, "$1");
}

function tokenOf(node: Syntax): string | undefined {
  const string = stringValue(node);
  if (string !== undefined) return JSON.stringify(string);
  if (node.children.length > 0) return undefined;
  return node.is(";") ? "" : node.text.trim();
}

/** A comma counts only between two things. */
function addToken(tokens: string[], token: string): void {
  if (tokens.at(-1) === "," && (token === "," || CLOSERS.has(token))) tokens.pop();
  if (token !== "," || !/^[([{]$/.test(tokens.at(-1) ?? "(")) tokens.push(token);
}
