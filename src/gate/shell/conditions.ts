import { isKnown } from "../unknown.ts";
import { applyOperator, toInteger } from "./arithmetic.ts";
import { expandPattern, expandText } from "./expand.ts";
import { escapePattern, matchesPattern } from "./pattern.ts";
import type { Shell } from "./shell.ts";
import type { TestExpression, Word } from "./syntax.ts";

/** Undefined where the answer depends on something that is not known. Files are never tested: a command can change them. */
type Verdict = boolean | undefined;

const COMPARISONS: Record<string, string> = {
  "-eq": "==",
  "-ne": "!=",
  "-lt": "<",
  "-le": "<=",
  "-gt": ">",
  "-ge": ">=",
};

export function not(verdict: Verdict): Verdict {
  return verdict === undefined ? undefined : !verdict;
}

export function some(verdicts: readonly Verdict[]): Verdict {
  if (verdicts.includes(true)) return true;
  return verdicts.includes(undefined) ? undefined : false;
}

function every(verdicts: readonly Verdict[]): Verdict {
  return not(some(verdicts.map(not)));
}

/** `test` and `[`. */
export function testArguments(args: readonly string[]): Verdict {
  const [first = "", second = "", third = ""] = args;
  if (args.length > 20) return undefined;
  for (const [operator, combine] of [
    ["-o", some],
    ["-a", every],
  ] as const) {
    const at = args.indexOf(operator, 1);
    if (at > 0 && args.length > 3) return combine([args.slice(0, at), args.slice(at + 1)].map(testArguments));
  }
  if (first === "!" && args.length > 1) return not(testArguments(args.slice(1)));
  if (args.length <= 1) return testUnary("-n", first);
  if (args.length === 2) return testUnary(first, second);
  return args.length === 3 ? testBinary(first, second, /=$/.test(second) ? escapePattern(third) : third) : undefined;
}

/** `[[ … ]]`. */
export function testExpression(node: TestExpression, shell: Shell): Verdict {
  switch (node.type) {
    case "TestUnary":
      return testUnary(node.operator, expandText(node.operand, shell));
    case "TestBinary": {
      const left = expandText(node.left, shell);
      if (node.operator === "=~") return testAlternation(left, expandText(node.right, shell));
      return testBinary(left, node.operator, expandPattern(node.right, shell));
    }
    case "TestLogical":
      return (node.operator === "&&" ? every : some)(node.operands.map((operand) => testExpression(operand, shell)));
    case "TestNot":
      return not(testExpression(node.operand, shell));
    case "TestGroup":
      return testExpression(node.expression, shell);
  }
}

export function testCasePattern(text: string, pattern: Word, shell: Shell): Verdict {
  return testPattern(text, expandPattern(pattern, shell));
}

function testPattern(text: string, pattern: string): Verdict {
  if (pattern === "*") return true;
  const decidable = isKnown(text) && isKnown(pattern) && !/[?*+@!]\(/.test(pattern) && text.length < 10_000;
  return decidable ? matchesPattern(pattern, text) : undefined;
}

function testUnary(operator: string, operand: string): Verdict {
  if (!isKnown(operand) || (operator !== "-n" && operator !== "-z")) return undefined;
  return (operand === "") === (operator === "-z");
}

function testBinary(left: string, operator: string, right: string): Verdict {
  if (operator === "=" || operator === "==") return testPattern(left, right);
  if (operator === "!=") return not(testPattern(left, right));
  const result = applyOperator(COMPARISONS[operator] ?? "", toInteger(left), toInteger(right));
  return result === undefined ? undefined : result === 1;
}

/** Decides only expressions such as `^(dev|staging)$`, which mean the same in every dialect and cannot run long. */
function testAlternation(text: string, expression: string): Verdict {
  const simple = /^\^?(?:\([\w|-]+\)|[\w|-]+)\$?$/.test(expression);
  return simple && isKnown(text) ? new RegExp(expression).test(text) : undefined;
}
