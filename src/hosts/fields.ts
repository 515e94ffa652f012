import { isMapping } from "../support/mapping.ts";

/** A JSON object from a host: a hook's payload, a line of its stream, or its settings. */
export type Fields = Record<string, unknown>;

export function parseFields(json: string): Fields | undefined {
  try {
    const value: unknown = JSON.parse(json);
    return isMapping(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function fieldsOf(value: unknown): Fields {
  return isMapping(value) ? value : {};
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function textOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}

export function requireText(fields: Fields, name: string): string {
  const value = fields[name];
  if (typeof value !== "string") throw new Error(`the payload has no text in "${name}"`);
  return value;
}

/** The text of a string, a content block or a list of blocks. */
export function contentText(content: unknown): string {
  if (Array.isArray(content)) return content.map(contentText).filter(Boolean).join("\n");
  return textOf(content) || textOf(fieldsOf(content).text);
}
