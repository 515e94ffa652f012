import { isProductionLike } from "../../workspace/config/vocabulary.ts";
import { derived, isForeign, riskier, unknown } from "../unknown.ts";
import type { Token } from "./reading/tokens.ts";
import type { Scope } from "./scope.ts";

/** Paths and numbers are strings. Objects, classes and modules are maps. */
export type Value = string | boolean | Value[] | Map<string, Value> | Routine | Reference;

export interface Arguments {
  list: Value[];
  named: Map<string, Value>;
}

export interface Step {
  name: string;
  args?: Arguments;
}

/** Something from outside the code that was read, known by how it was reached: `boto3.client("s3").delete_bucket`. */
export class Reference {
  readonly steps: readonly Step[];
  /** An environment variable or an argument that is not given, for which a default will stand. */
  readonly isUnset: boolean;

  constructor(steps: readonly Step[], isUnset = false) {
    this.steps = steps.length > 12 ? [...steps.slice(0, 4), ...steps.slice(-8)] : steps;
    this.isUnset = isUnset;
  }

  static named(dotted: string): Reference {
    return new Reference(dotted.split(/[./\\]/).flatMap((name) => (name === "" ? [] : [{ name }])));
  }

  static unset(name: string): Reference {
    return new Reference([{ name }], true);
  }

  get path(): string {
    return this.steps.map(({ name }) => name).join(".");
  }
}

export interface Parameter {
  /** Several for a destructured object. */
  pattern: Token;
  takesRest: boolean;
  fallback: Token[];
}

export class Routine {
  readonly name: string;
  readonly parameters: readonly Parameter[];
  readonly body: readonly Token[];
  readonly scope: Scope;
  /** The arguments that it has been read with, so that it is not read again for the same. */
  readonly results: Map<string, Value> = new Map();

  constructor(name: string, parameters: readonly Parameter[], body: readonly Token[], scope: Scope) {
    this.name = name;
    this.parameters = parameters;
    this.body = body;
    this.scope = scope;
  }
}

export const NOTHING: Reference = Reference.named("value");

const MAX_NESTING = 4;
const MAX_ITEMS = 200;

export function argumentsOf(...list: Value[]): Arguments {
  return { list, named: new Map() };
}

/** The value as it would appear in a command. Lists and maps appear as JSON. */
export function toText(value: Value | undefined, depth = 0): string {
  if (typeof value === "string" || typeof value === "boolean") return String(value);
  if (value instanceof Reference)
    return derived(value.path, ...value.steps.flatMap(({ args }) => args?.list.filter(isText) ?? []));
  if (value === undefined || value instanceof Routine || depth >= MAX_NESTING) return unknown("value");
  const quoted = (item: Value): string =>
    isText(item) ? JSON.stringify(item.slice(0, 2000)) : toText(item, depth + 1);
  const items = Array.isArray(value)
    ? value.slice(0, MAX_ITEMS >> (2 * depth)).map(quoted)
    : [...value].slice(0, MAX_ITEMS >> (2 * depth)).map(([key, item]) => `"${key}":${quoted(item)}`);
  return Array.isArray(value) ? `[${items.join(",")}]` : `{${items.join(",")}}`;
}

export function toWords(value: Value | undefined): string[] {
  const items = Array.isArray(value) ? value : [value];
  return items.flatMap((item) => (Array.isArray(item) ? item.map((word) => toText(word)) : toText(item)));
}

export function isText(value: unknown): value is string {
  return typeof value === "string";
}

/** One value to stand for two that cannot be decided between. */
export function either(first: Value, second: Value): Value {
  if (first === second || (second instanceof Reference && second.isUnset)) return first;
  if (isText(first) && isText(second)) return riskier(first, second);
  if (Array.isArray(first) && Array.isArray(second))
    return riskier(toText(first), toText(second)) === toText(first) ? first : second;
  if (typeof first === "boolean" || typeof second === "boolean") return NOTHING;
  const isEmpty =
    first instanceof Reference && (first.isUnset || /^(?:value|None|null|nil|undefined)$/.test(first.path));
  return isEmpty || (isText(second) && (isForeign(second) || isProductionLike(second))) ? second : first;
}

/** A named argument, or an entry of an options object among the others. */
export function optionOf({ list, named }: Arguments, ...names: string[]): Value | undefined {
  const tables = [named, ...list.filter((item) => item instanceof Map)];
  return names.flatMap((name) => tables.map((table) => table.get(name))).find((value) => value !== undefined);
}

export function isTrue(value: Value | undefined): boolean {
  return value === true || value === "1";
}
