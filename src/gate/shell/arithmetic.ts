import { expandParts } from "./expand.ts";
import { parameterValue } from "./parameters.ts";
import { capture } from "./run.ts";
import type { Shell } from "./shell.ts";
import { type ArithmeticExpression, childrenOf } from "./syntax.ts";

const OPERATORS: Record<string, (left: number, right: number) => number | boolean> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "==": (left, right) => left === right,
  "!=": (left, right) => left !== right,
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  ">": (left, right) => left > right,
  ">=": (left, right) => left >= right,
};

export function applyOperator(operator: string, left?: number, right?: number): number | undefined {
  const result = left === undefined || right === undefined ? undefined : OPERATORS[operator]?.(left, right);
  return result === undefined ? undefined : Number(result);
}

export function toInteger(text: unknown): number | undefined {
  return typeof text === "string" && /^-?\d+$/.test(text) ? Number(text) : undefined;
}

/** Runs the substitutions in an expression and forgets the variables that it changes. Only simple ones have a value. */
export function evaluateArithmetic(node: ArithmeticExpression | undefined, shell: Shell): number | undefined {
  if (!node) return undefined;
  if (node.type === "ArithmeticCommandExpansion") return toInteger(node.script && capture(node.script, shell).trim());
  if (node.type === "ArithmeticWord") {
    const text = node.parts ? expandParts(node.parts, shell) : node.value;
    return toInteger(text) ?? toInteger(parameterValue(text.replace(/^\$/, ""), shell));
  }
  const operands = childrenOf(node) as ArithmeticExpression[];
  const [left, right] = operands.map((operand) => evaluateArithmetic(operand, shell));
  if (node.type === "ArithmeticGroup") return left;
  if (node.type === "ArithmeticTernary") return undefined;
  const assigns = /^(?:\+\+|--|(?:[-+*/%&|^]|<<|>>)?=)$/.test(node.operator);
  if (assigns && operands[0]?.type === "ArithmeticWord") shell.forget(operands[0].value);
  return applyOperator(node.operator, left, right);
}
