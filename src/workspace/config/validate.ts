import { closest } from "fastest-levenshtein";
import * as v from "valibot";
import { isMapping } from "../../support/mapping.ts";
import { type Config, configSchema } from "./schema.ts";

export type Settings = Record<string, unknown>;
export type KeyPath = (string | number)[];

export interface Problem {
  path: KeyPath;
  message: string;
}

interface SchemaNode {
  type: string;
  wrapped?: SchemaNode;
  entries?: Record<string, SchemaNode>;
  item?: SchemaNode;
  options?: readonly unknown[];
  literal?: unknown;
}

/** Settings as people type them, in the schema's own forms, with no defaults added. */
export function tidy(settings: unknown): unknown {
  return tidyValue(settings, configSchema as SchemaNode);
}

export function withDefaults(settings: Settings): Config {
  return v.parse(configSchema, settings);
}

export function findProblem(settings: unknown): Problem | undefined {
  const issues = v.safeParse(configSchema, settings).issues?.flatMap((issue) => problemsOf(issue, []));
  // A misspelt key also makes the right one go missing; the misspelling is the cause.
  return issues?.find(({ message }) => message.startsWith("unknown key")) ?? issues?.[0];
}

function problemsOf(issue: v.BaseIssue<unknown>, parent: KeyPath): Problem[] {
  const path = [...parent, ...(issue.path ?? []).map(({ key }) => key as string | number)];
  const nested = issue.issues?.filter((inner) => inner.path).flatMap((inner) => problemsOf(inner, path));
  return nested?.length ? nested : [{ path, message: describe(issue, path) }];
}

function describe(issue: v.BaseIssue<unknown>, path: KeyPath): string {
  const name = path.join(".") || "the file";
  if (issue.expected === "never") {
    const keys = Object.keys(nodeAt(path.slice(0, -1))?.entries ?? {});
    return `unknown key "${name}"; the nearest valid key is "${closest(String(path.at(-1)).toLowerCase(), keys)}"`;
  }
  if (issue.received === "undefined") return `${name} is missing`;
  if (issue.type === "non_empty") return `${name} ${issue.message}`;
  if (!issue.message.startsWith("Invalid")) return `${name} ${issue.message} (found ${issue.received})`;
  const wanted = { Object: "a mapping of keys to values", Array: "a list", string: "text", number: "a number" };
  const expected = wanted[issue.expected as keyof typeof wanted] ?? `one of ${issue.expected}`;
  return `${name} must be ${expected} (found ${issue.received})`;
}

function nodeAt(path: KeyPath): SchemaNode | undefined {
  let nodes = alternatives(configSchema as SchemaNode);
  for (const key of path) nodes = nodes.flatMap((node) => alternatives(node.item ?? node.entries?.[key]));
  return nodes.find((node) => node.entries);
}

function alternatives(node: SchemaNode | undefined): SchemaNode[] {
  if (!node) return [];
  if (node.wrapped) return alternatives(node.wrapped);
  return node.type === "union" ? (node.options as SchemaNode[]).flatMap(alternatives) : [node];
}

function tidyValue(value: unknown, schema: SchemaNode | undefined): unknown {
  const nodes = alternatives(schema);
  const item = nodes.find((node) => node.item)?.item;
  if (Array.isArray(value)) return value.map((element) => tidyValue(element, item));
  if (isMapping(value)) {
    const entries = nodes.find((node) => node.entries)?.entries ?? {};
    const given = Object.entries(value).filter(([key, inner]) => inner !== null || !Object.hasOwn(entries, key));
    return Object.fromEntries(
      given.map(([key, inner]) => {
        const name =
          Object.hasOwn(entries, key.toLowerCase()) && !(key.toLowerCase() in value) ? key.toLowerCase() : key;
        return [name, tidyValue(inner, entries[name])];
      }),
    );
  }
  if (typeof value === "number" || typeof value === "boolean") {
    return nodes.length === 1 && nodes[0]?.type === "string" ? String(value) : value;
  }
  if (typeof value !== "string") return value;
  const word = value.trim().toLowerCase();
  if (nodes.some((node) => node.literal === word || (node.type === "picklist" && node.options?.includes(word))))
    return word;
  if (nodes.some((node) => node.type === "number") && /^-?\d+(\.\d+)?$/.test(word)) return Number(word);
  return item ? [tidyValue(value, item)] : value;
}
