import { Unreadable } from "../surface.ts";

/** The words up to a terminator, or those before a pair of braces and the statements between them. */
export interface Statement {
  words: string[];
  body: Statement[];
}

const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//;
const STRING = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/;
const TOKEN = new RegExp(`(${COMMENT.source})|${STRING.source}|@*[\\w.]+|\\n|\\S`, "g");
const CLOSERS = new Map([
  ["(", ")"],
  ["[", "]"],
  ["{", "}"],
]);

/** Reads a language of nested blocks with C's comments. What is in round or square brackets stays in one statement. */
export function readBlocks(text: string, terminator: ";" | "\n", language: string): Statement[] {
  const unreadable = new Unreadable(`it does not parse as ${language}`);
  const top: Statement = { words: [], body: [] };
  const blocks = [top];
  const expected: string[] = [];
  let words: string[] = [];
  const finish = (): Statement => {
    const statement = { words, body: [] };
    if (words.length > 0) blocks.at(-1)?.body.push(statement);
    words = [];
    return statement;
  };
  for (const [token, comment] of text.matchAll(TOKEN)) {
    if (comment) continue;
    if (token === '"' || token === "'") throw unreadable;
    if (expected.length === 0 && token === terminator) finish();
    else if (expected.length === 0 && token === "{") blocks.push(finish());
    else if (expected.length === 0 && token === "}") {
      finish();
      if (blocks.pop() === top) throw unreadable;
    } else if (token !== "\n") {
      if (/^[)\]}]$/.test(token) && expected.pop() !== token) throw unreadable;
      expected.push(...(CLOSERS.get(token) ?? []));
      words.push(token.replace(/^'(.*)'$/, '"$1"'));
    }
  }
  if (blocks.length > 1 || expected.length > 0) throw unreadable;
  finish();
  return top.body;
}
