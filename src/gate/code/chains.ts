import { shellJoin } from "../../support/text.ts";
import { callValue } from "./calls.ts";
import { runInShell } from "./effects/processes.ts";
import { combine, evaluate, evaluateItems, readExpression } from "./expressions.ts";
import { memberOf, nameOf, setMember } from "./members.ts";
import { tokenise } from "./reading/tokenise.ts";
import { type Cursor, type Group, isBody, isGroup, splitItems, type Text, type Token } from "./reading/tokens.ts";
import { defineRoutine, readRoutine } from "./routines.ts";
import type { Scope } from "./scope.ts";
import { runBlock } from "./statements.ts";
import {
  type Arguments,
  argumentsOf,
  either,
  NOTHING,
  Reference,
  Routine,
  toText,
  toWords,
  type Value,
} from "./values.ts";

const PREFIXES = ["await", "new", "async", "void", "typeof", "yield", "throw", "raise", "-", "&", "@", "::", "\\"];
/** In Ruby and Perl, these after a name are not the first argument of a call without brackets. */
const NOT_ARGUMENTS = /^(?:if|unless|while|until|and|or|in|eq|ne|x|for|foreach|else|elsif|when|rescue|ensure)$/;

/** Reads an operand with all that is called on it, or assigned to it: `client("s3").objects[0].delete()`. */
export function readChain(cursor: Cursor, scope: Scope): Value {
  const { language } = scope.program;
  const dots = language === "php" || language === "perl" ? ["->", "?->", "::"] : [".", "?.", "&.", "::"];
  while (cursor.accept(...PREFIXES));
  const arrow = readArrow(cursor, scope);
  if (arrow) return arrow;
  const first = cursor.next();
  if (!first || first.kind === "sign") return backUp(cursor);
  let value = readOperand(first, cursor, scope);
  let store = first.kind === "name" ? (assigned: Value): void => scope.assign(first.text, assigned) : undefined;
  for (let name = first.kind === "name" ? first.text : undefined; ; ) {
    const args = readArguments(name, value, cursor, scope);
    const owner = value;
    if (args) {
      value = callValue(value, args, scope);
      name = undefined;
      continue;
    }
    const key = readKey(dots, cursor, scope);
    if (key === undefined) break;
    name = cursor.peek(-1)?.kind === "name" ? key : undefined;
    value = memberOf(owner, key, scope);
    store = (assigned) => setMember(owner, key, assigned, scope);
  }
  const sign = store && cursor.accept("=", "+=", ":=", "||=", "??=");
  if (language === "javascript") cursor.accept("!");
  if (!sign) return value;
  const right = readExpression(cursor, scope);
  const assigned = /^:?=$/.test(sign) ? right : combine(value, sign.slice(0, -1), right, scope);
  store?.(assigned);
  return assigned;
}

function backUp(cursor: Cursor): Value {
  cursor.at--;
  return NOTHING;
}

function readKey(dots: readonly string[], cursor: Cursor, scope: Scope): string | undefined {
  const hasDot = cursor.accept(...dots);
  const token = cursor.peek();
  if (hasDot && token?.kind === "name") return cursor.next()?.text;
  const isHashKey = scope.program.language === "perl" && isGroup(token, "{") && token.items.length === 1;
  if (!(isGroup(token, "[") || isHashKey) || token?.kind !== "group") return undefined;
  cursor.next();
  if (isHashKey && token.items[0]?.kind === "name") return token.items[0].text;
  const index = toText(evaluate(token.items, scope));
  return token.items.some(({ text }) => text === ":") ? `${index}:` : index;
}

/** The arguments of the call that follows, if one does. `name` is the word just read. */
function readArguments(name: string | undefined, callee: Value, cursor: Cursor, scope: Scope): Arguments | undefined {
  const { language } = scope.program;
  if (language === "javascript") skipTypeArguments(cursor);
  const token = cursor.peek();
  const omitsBrackets = (language === "ruby" || language === "perl") && name !== undefined && !/^[$@]/.test(name);
  let args: Arguments | undefined;
  if (isGroup(token, "(")) args = evaluateItems((cursor.next() as Group).items, scope);
  else if (language === "javascript" && token?.kind === "string" && callee instanceof Reference) {
    args = argumentsOf(fill(cursor.next() as Text, scope, /\$|execa/.test(callee.path)));
  } else if (omitsBrackets && startsArgument(token, cursor.peek(1))) {
    args = evaluateItems(
      cursor.takeUntil(({ text }) => text === ";" || text === "block" || NOT_ARGUMENTS.test(text)),
      scope,
    );
  } else if (omitsBrackets && (callee instanceof Routine || (callee instanceof Reference && /^[a-z]/.test(name)))) {
    args = /^(?:=|\+=|\|\|=|::)$/.test(token?.text ?? "") ? undefined : argumentsOf();
  }
  const block = language === "ruby" && (args || name) && isBody(cursor.peek()) ? (cursor.next() as Group) : undefined;
  if (!block) return args;
  const end = block.items[0]?.text === "|" ? block.items.findIndex(({ text }, index) => index > 0 && text === "|") : -1;
  const routine = defineRoutine("", block.items.slice(1, Math.max(1, end)), block.items.slice(end + 1), scope);
  return { list: [...(args?.list ?? []), routine], named: args?.named ?? new Map() };
}

/** The `<Row>` in `query<Row>(…)`. */
function skipTypeArguments(cursor: Cursor): void {
  if (cursor.peek()?.text !== "<") return;
  const ahead = cursor.tokens.slice(cursor.at, cursor.at + 16);
  const end = ahead.findIndex(({ text }) => /^(?:\(|;|&&|\|\|)$/.test(text));
  if (ahead[end]?.text === "(" && ahead[end - 1]?.text === ">") cursor.at += end;
}

function startsArgument(token: Token | undefined, next: Token | undefined): boolean {
  if (token?.text === "*") return next?.kind === "name";
  return token?.kind === "string" || (token?.kind === "name" && !NOT_ARGUMENTS.test(token.text));
}

/** `(a) => …`, `lambda a: …`, `function (a) {…}` and their kin. */
function readArrow(cursor: Cursor, scope: Scope): Value | undefined {
  const { language } = scope.program;
  const first = cursor.peek();
  if (first?.kind === "name" && (first.text === "function" || (first.text === "sub" && language === "perl"))) {
    cursor.next();
    return readRoutine(cursor, scope) ?? NOTHING;
  }
  let parameters: Token[];
  if (language === "python" && cursor.accept("lambda")) parameters = cursor.takeUntil(({ text }) => text === ":");
  else if (first && language === "javascript" && arrowFollows(cursor)) {
    parameters = isGroup(first, "(") ? first.items : [first];
    cursor.takeUntil(({ text }) => text === "=>");
  } else return undefined;
  cursor.next();
  const block = isBody(cursor.peek()) && language !== "python" ? (cursor.next() as Group) : undefined;
  return defineRoutine(
    "",
    parameters,
    block?.items ?? cursor.takeUntil(({ text }) => text === "," || text === ";"),
    scope,
  );
}

function arrowFollows(cursor: Cursor): boolean {
  if (cursor.peek(1)?.text === "=>") return true;
  if (!isGroup(cursor.peek(), "(") || cursor.peek(1)?.text !== ":") return false;
  const returnType = cursor.tokens.slice(cursor.at + 2, cursor.at + 14);
  return returnType.find(({ text }) => /^(?:=>|;|\(|=)$/.test(text))?.text === "=>";
}

function readOperand(token: Token, cursor: Cursor, scope: Scope): Value {
  if (token.kind === "group") return readGroup(token, scope);
  if (token.kind !== "string") return nameOf(token.text, scope);
  let text = fill(token, scope, false);
  while (scope.program.language === "python" && cursor.peek()?.kind === "string")
    text += fill(cursor.next() as Text, scope, false);
  return token.runs ? runInShell(text, argumentsOf(), scope.program) : text;
}

function readGroup({ text, items }: Group, scope: Scope): Value {
  if (text === "block") return runBlock(items, scope);
  const entries = text === "{" && scope.program.language === "javascript" ? withKeys(items) : items;
  const { list, named } = evaluateItems(entries, scope);
  if (text === "{" && (named.size > 0 || list.length === 0)) return named;
  if (text === "(" && list.length === 1 && items.at(-1)?.text !== ",") return list[0] ?? NOTHING;
  if (text === "(" && items.some((item) => item.text === "for")) return list.reduce(either, NOTHING);
  return named.size > 0 ? named : list;
}

/** Spells out an object's shorthand properties and methods. */
function withKeys(items: readonly Token[]): Token[] {
  const word = (text: string, kind: "name" | "sign" = "sign"): Token => ({ kind, text });
  return splitItems(items).flatMap((entry) => {
    const [key, ...rest] = entry.slice(entry[0]?.text === "async" ? 1 : 0);
    if (key?.kind !== "name" || rest[0]?.text === ":") return [...entry, word(",")];
    return [key, word(":"), rest.length === 0 ? key : word("function", "name"), ...rest, word(",")];
  });
}

/** `quotes` is for templates such as zx's, which pass each value as an argument. */
function fill({ parts }: Text, scope: Scope, quotes: boolean): string {
  const { language, walk } = scope.program;
  const texts = parts.map((part) => {
    if (typeof part === "string") return part;
    const code = language === "python" ? part.code.replace(/(?:![rs]|:[^\])'"]*)$/, "") : part.code;
    const value = evaluate(tokenise(walk.allowance.text(code), language), scope);
    return quotes ? shellJoin(toWords(value)) : toText(value);
  });
  return walk.allowance.text(texts.join(""));
}
