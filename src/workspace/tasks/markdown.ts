import { printable } from "../../support/text.ts";

const FRONT_MATTER = /^\s*---[ \t]*\n([\s\S]*?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)/;

export interface Page {
  /** The top-level `key: value` lines, in order, with keys in lower case and values unquoted. */
  fields: [key: string, value: string][];
  body: string;
}

/** Datarim's front matter is often not valid YAML (`title: Fix: a colon`), so it is read line by line, as Datarim does. */
export function parsePage(text: string): Page {
  const page = text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  const [whole = "", front = ""] = page.match(FRONT_MATTER) ?? [];
  const pairs = [...front.matchAll(/^["']?(\w+)["']?[ \t]*:[ \t]*(.*)$/gm)];
  return {
    fields: pairs.map(([, key = "", value = ""]) => [key.toLowerCase(), unquote(value.trim())]),
    body: page.slice(whole.length),
  };
}

export function fieldOf(page: Page, name: string): string | undefined {
  return page.fields.find(([key]) => key === name)?.[1] || undefined;
}

/** The text under the first level-two heading that starts with `heading`, up to the next that starts with `until`. */
export function sectionOf(body: string, heading: string, until = ""): string | undefined {
  const section = new RegExp(`^## +(?:${heading}).*\\n?([\\s\\S]*?)(?=^## +${until}|(?![\\s\\S]))`, "im");
  return body.match(section)?.[1]?.trim() || undefined;
}

/** Values are YAML already. */
export function frontMatter(fields: Record<string, string | Record<string, string>>): string {
  const lines = Object.entries(fields).flatMap(([key, value]) =>
    typeof value === "string"
      ? `${key}: ${value}`
      : [`${key}:`, ...Object.entries(value).map(([name, inner]) => `  ${name}: ${inner}`)],
  );
  return ["---", ...lines, "---"].join("\n");
}

/** One line of text as a YAML string, quoted only where it must be. */
export function yamlText(text: string): string {
  const isPlain = /^\p{L}[\p{L}\p{N} ,./()_-]*$/u.test(text) && !/^(true|false|null|yes|no|on|off)$/i.test(text);
  return isPlain ? text : JSON.stringify(text);
}

/** Someone's own words for a task file. Where a line could pass for a heading, a label or an entry, all are quoted. */
export function verbatim(text: string): string {
  const lines = printable(text).trim().split("\n");
  const isProse = lines.every((line) => /^(?:\p{L}|\d(?!\d*[.)]\s)|$)/u.test(line));
  return (isProse ? lines : lines.map((line) => (line ? `> ${line}` : ">"))).join("\n");
}

export function fromVerbatim(text: string): string {
  return text.split("\n").every((line) => line.startsWith(">")) ? text.replace(/^> ?/gm, "") : text;
}

function unquote(value: string): string {
  const [, double, single] = value.match(/^(?:"(.*)"|'(.*)')(?:\s+#.*)?$/) ?? [];
  return double?.replace(/\\(["\\])/g, "$1") ?? single?.replaceAll("''", "'") ?? value.replace(/\s+#\s.*$/, "");
}
