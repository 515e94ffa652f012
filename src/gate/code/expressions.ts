import path from "node:path";
import { isKnown } from "../unknown.ts";
import { readChain } from "./chains.ts";
import { fillPercent } from "./effects/text.ts";
import { Cursor, isGroup, splitItems, type Token } from "./reading/tokens.ts";
import { bind } from "./routines.ts";
import type { Scope } from "./scope.ts";
import { itemsOf } from "./statements.ts";
import { type Arguments, either, isText, NOTHING, Reference, toText, type Value } from "./values.ts";

/** Operators by how loosely they bind. PHP and Perl join strings with a dot. */
const LEVELS: readonly (readonly string[])[] = [
  ["||", "??", "or"],
  ["&&", "and"],
  ["==", "===", "!=", "!==", "eq", "ne", "in", "not", "is", "<", ">", "<=", ">=", "instanceof"],
  ["+", "-", "*", "/", "%", ".", "<<"],
];

/** The value of the first expression in the tokens. The rest are read for what they do. */
export function evaluate(tokens: readonly Token[], scope: Scope): Value {
  const cursor = new Cursor(tokens);
  const value = readExpression(cursor, scope);
  while (!cursor.isDone) {
    const from = cursor.at;
    readExpression(cursor, scope);
    if (cursor.at === from) cursor.next();
  }
  return value;
}

export function readExpression(cursor: Cursor, scope: Scope): Value {
  const { program } = scope;
  program.count();
  return program.walk.allowance.deeper(() => {
    const value = readDeclaration(cursor, scope) ?? readOperation(cursor, scope, 0);
    if (cursor.accept("?")) {
      const yes = scope.doubting(() => readExpression(cursor, scope));
      return cursor.accept(":")
        ? choose(
            value,
            yes,
            scope.doubting(() => readExpression(cursor, scope)),
          )
        : yes;
    }
    if (program.language !== "python" || !cursor.accept("if")) return value;
    const condition = readOperation(cursor, scope, 0);
    return cursor.accept("else") ? choose(condition, value, readExpression(cursor, scope)) : value;
  });
}

/** The items between brackets. `name=value`, `name: value` and `name => value` are named. */
export function evaluateItems(tokens: readonly Token[], scope: Scope): Arguments {
  const args: Arguments = { list: [], named: new Map() };
  scope.program.count(tokens.length);
  const loop = scope.program.language === "python" ? tokens.findIndex(({ text }) => text === "for") : -1;
  if (loop > 0) return { ...args, list: comprehend(tokens.slice(0, loop), tokens.slice(loop + 1), scope) };
  const signs = { python: "= :", javascript: ":", ruby: ": =>", perl: "=>", php: "=> :" }[scope.program.language].split(
    " ",
  );
  for (const item of splitItems(tokens)) {
    const [first, second] = item;
    if (first && first.kind !== "sign" && first.text !== "lambda" && signs.includes(second?.text ?? "")) {
      args.named.set(
        first.kind === "name" ? first.text : toText(evaluate([first], scope)),
        evaluate(item.slice(2), scope),
      );
      continue;
    }
    const spreads = /^(?:\*\*?|\.\.\.)$/.test(first?.text ?? "");
    const value = evaluate(spreads ? item.slice(1) : item, scope);
    if (spreads && value instanceof Map) for (const [name, entry] of value) args.named.set(name, entry);
    else if (Array.isArray(value) && (spreads || scope.program.language === "perl"))
      args.list.push(...value.slice(0, 1000));
    else args.list.push(value);
  }
  return args;
}

function comprehend(item: readonly Token[], clause: readonly Token[], scope: Scope): Value[] {
  const at = clause.findIndex(({ text }) => text === "in");
  const inner = scope.child();
  return itemsOf(evaluate(clause.slice(at + 1), scope)).map((value) => {
    if (clause[0]) bind(at > 1 ? { kind: "group", text: "[", items: clause.slice(0, at) } : clause[0], value, inner);
    return evaluate(item, inner);
  });
}

/** `const name: Type = value`, also with a pattern for the name. */
function readDeclaration(cursor: Cursor, scope: Scope): Value | undefined {
  const isAnnotated =
    scope.program.language === "python" && cursor.peek()?.kind === "name" && cursor.peek(1)?.text === ":";
  const pattern = cursor.peek(isAnnotated ? 0 : 1);
  if (!pattern || pattern.kind === "sign" || !(isAnnotated || cursor.accept("const", "let", "var", "my", "our")))
    return undefined;
  cursor.next();
  if (cursor.peek()?.text === ":") cursor.takeUntil(({ text }) => text === "=" || text === ";");
  const value = cursor.accept("=") ? readExpression(cursor, scope) : NOTHING;
  bind(isGroup(pattern, "(") ? { ...pattern, text: "[" } : pattern, value, scope);
  return value;
}

function readOperation(cursor: Cursor, scope: Scope, level: number): Value {
  const operators = LEVELS[level];
  if (!operators) return readChain(cursor, scope);
  if (level === 2 && cursor.accept("not", "!")) {
    const value = scope.program.walk.allowance.deeper(() => readOperation(cursor, scope, level));
    return typeof value === "boolean" ? !value : NOTHING;
  }
  let left = readOperation(cursor, scope, level + 1);
  for (let operator = cursor.accept(...operators); operator; operator = cursor.accept(...operators)) {
    const whole = operator === "not" && cursor.accept("in") ? "not in" : operator;
    left = combine(left, whole, readOperation(cursor, scope, level + 1), scope);
  }
  return left;
}

function choose(condition: Value, yes: Value, no: Value): Value {
  if (typeof condition === "boolean") return condition ? yes : no;
  return condition instanceof Reference && condition.isUnset ? no : either(yes, no);
}

export function combine(left: Value, operator: string, right: Value, scope: Scope): Value {
  if (LEVELS[0]?.includes(operator))
    return left === false || right === true ? right : left === true || isCertainText(left) ? left : either(left, right);
  if (LEVELS[1]?.includes(operator))
    return left === true || right === false ? right : left !== false && (isText(right) ? right : NOTHING);
  if (LEVELS[2]?.includes(operator)) return compare(left, operator, right, scope);
  if (Array.isArray(left) && operator === "+")
    return [...left, ...(Array.isArray(right) ? right : [right])].slice(0, 1000);
  if (Array.isArray(left) && operator === "<<") return left.push(right) > 0 && left;
  if (!isText(left) && !isText(right)) return NOTHING;
  if (operator === "%") return fillPercent(toText(left), Array.isArray(right) ? right : [right]);
  if (operator === "/") return path.join(toText(left), toText(right));
  if (operator === "-" || operator === "*" || (/^\d+$/.test(toText(left)) && operator === "+")) return NOTHING;
  return scope.program.walk.allowance.text(toText(left) + toText(right));
}

/** Decides only on what the program was given: any other value may stand for several. */
export function compare(left: Value, operator: string, right: Value, { program }: Scope): Value {
  const candidates = operator.endsWith("in") && Array.isArray(right) ? right : [right];
  const isWord = (value: Value): boolean => isCertainText(value) && !/^\d/.test(value);
  const isEquality = /^(?:[=!]==?|eq|ne)$/.test(operator) || candidates === right;
  if (!isEquality || !isWord(left) || !candidates.every(isWord)) return NOTHING;
  if (!program.isGiven(left) && !candidates.every((word) => program.isGiven(word))) return NOTHING;
  return candidates.includes(left) !== /^[!n]/.test(operator);
}

function isCertainText(value: Value): value is string {
  return isText(value) && value !== "" && isKnown(value);
}
