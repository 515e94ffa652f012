import { createRequire } from "node:module";
import treeSitter, { type Node, type TreeCursor } from "@vscode/tree-sitter-wasm";
import { Syntax } from "./syntax.ts";

export interface Parsed {
  root: Syntax;
  /** The text of each place that the grammar could not read. */
  faults: string[];
}

const NOT_CODE = /comment$|^(line_continuation|hash_bang_line|preproc_(region|endregion|pragma|nullable))$/;
const parsers = new Map<string, Promise<treeSitter.Parser>>();
let runtime: Promise<void> | undefined;

export async function parse(grammar: string, text: string): Promise<Parsed> {
  const parser = parsers.get(grammar) ?? loadParser(grammar);
  parsers.set(grammar, parser);
  const tree = (await parser).parse(text);
  if (!tree) throw new Error(`the ${grammar} parser gave up`);
  const cursor = tree.walk();
  try {
    return { root: copy(cursor, text, undefined), faults: faultsIn(tree.rootNode) };
  } finally {
    cursor.delete();
    tree.delete();
  }
}

async function loadParser(grammar: string): Promise<treeSitter.Parser> {
  runtime ??= treeSitter.Parser.init();
  await runtime;
  const file = createRequire(import.meta.url).resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`);
  return new treeSitter.Parser().setLanguage(await treeSitter.Language.load(file));
}

function copy(cursor: TreeCursor, source: string, parent: Syntax | undefined): Syntax {
  const text = source.slice(cursor.startIndex, cursor.endIndex);
  const node = new Syntax(cursor.nodeType, cursor.nodeIsNamed, cursor.currentFieldName ?? undefined, text, parent);
  if (!cursor.gotoFirstChild()) return node;
  do {
    if (!NOT_CODE.test(cursor.nodeType)) node.children.push(copy(cursor, source, node));
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
  return node;
}

function faultsIn(node: Node): string[] {
  if (!node.hasError) return [];
  if (node.isError) return [node.text];
  if (node.isMissing) return [node.parent?.text ?? ""];
  const inner = node.children.flatMap((child) => (child ? faultsIn(child) : []));
  // A missing token that the grammar hides, such as a line end, has no node of its own.
  return inner.length > 0 ? inner : [node.text];
}
