import { isMapping } from "../../support/mapping.ts";

/** The flag that overrides one of Codex's settings for this start alone. */
export function setting(key: string, value: unknown): string[] {
  return ["-c", `${key}=${inlineToml(value)}`];
}

function inlineToml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inlineToml).join(",")}]`;
  if (!isMapping(value)) return JSON.stringify(value);
  const pairs = Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}=${inlineToml(item)}`);
  return `{${pairs.join(",")}}`;
}
