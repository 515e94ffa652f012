import { decodeEscapes } from "../../shell/printing.ts";
import { type Language, type Part, type Token, textToken } from "./tokens.ts";

export interface Literal {
  token?: Token;
  end: number;
}

interface Quoting {
  close: string;
  open?: string;
  /** What opens an expression, such as `${`. */
  hole?: string;
  /** `$name` is filled in too. */
  fillsNames?: boolean;
  isRaw?: boolean;
  /** Where a quote is only an apostrophe in markup, the damage ends with its line. */
  endsWithLine?: boolean;
}

const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}", "<": ">" };
const FILLING: Readonly<Record<Language, Partial<Quoting>>> = {
  python: { hole: "{" },
  javascript: { hole: "${" },
  ruby: { hole: "#{" },
  perl: { fillsNames: true },
  php: { fillsNames: true, hole: "{$" },
};

export function matchAt(pattern: RegExp, source: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(source);
}

/** The string, word list or regular expression that starts here, if one does. `followsValue` tells `a / b` from `/a/`. */
export function readLiteral(
  source: string,
  at: number,
  language: Language,
  followsValue: boolean,
): Literal | undefined {
  if (language === "python") return readPythonString(source, at);
  const quote = source.charAt(at);
  if (quote === "'" || quote === '"' || quote === "`") {
    const isScript = language === "javascript";
    const fills = isScript ? quote === "`" : quote !== "'";
    const quoting = { close: quote, isRaw: !isScript && !fills, ...(fills ? FILLING[language] : {}) };
    const { parts, end } = readParts(source, at + 1, { ...quoting, endsWithLine: isScript && !fills });
    return { token: textToken(parts, quote === "`" && !isScript), end };
  }
  if (followsValue || language === "php") return undefined;
  const expression =
    quote === "/" ? matchAt(/\/(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/\\\n[])+\/[a-z]*/y, source, at) : null;
  if (expression) return { token: { kind: "name", text: "RegExp" }, end: at + expression[0].length };
  return language === "javascript" ? undefined : readDelimited(source, at, language);
}

/** The body of a heredoc, which starts at `from`. */
export function readHereDocument(
  source: string,
  from: number,
  opener: string,
  language: Language,
): Literal & { parts: Part[] } {
  const tag = /\w+/.exec(opener)?.[0] ?? "";
  const closing = matchAt(new RegExp(`^[ \\t]*${tag}\\b`, "gm"), source, from);
  const body = source.slice(from, closing?.index);
  const parts = opener.includes("'") ? [body] : readParts(body, 0, { close: "\0", ...FILLING[language] }).parts;
  return { parts, end: closing ? closing.index + closing[0].length : source.length };
}

function readPythonString(source: string, at: number): Literal | undefined {
  const [opener, prefix = "", close = ""] = matchAt(/([rbfu]{0,2})('''|"""|'|")/iy, source, at) ?? [];
  if (opener === undefined) return undefined;
  const quoting = { close, isRaw: /r/i.test(prefix), ...(/f/i.test(prefix) ? FILLING.python : {}) };
  const { parts, end } = readParts(source, at + opener.length, quoting);
  return { token: textToken(parts), end };
}

/** Ruby's `%w[…]` and `%x(…)`, Perl's `qw(…)` and `s/…/…/`, and their kin. */
function readDelimited(source: string, at: number, language: Language): Literal | undefined {
  const pattern = language === "ruby" ? /%([wWiqQxr]?)([([{<|!/])/y : /(?:q([wxqr]?)|(s|m|tr|y))([([{</|!#])/y;
  const match = matchAt(pattern, source, at);
  if (!match) return undefined;
  const [opener, kind = ""] = match;
  const open = opener.slice(-1);
  const fills = /^[WQx]$/.test(kind) || (language === "ruby" ? kind === "" : kind === "q");
  const quoting = { open, close: CLOSERS[open] ?? open, isRaw: !fills, ...(fills ? FILLING[language] : {}) };
  const { parts, end } = readParts(source, at + opener.length, quoting);
  if (/^(?:s|tr|y)/.test(opener))
    return { token: textToken([]), end: readParts(source, CLOSERS[open] ? end + 1 : end, quoting).end };
  if (!/^[wWi]$/.test(kind)) return { token: textToken(parts, kind === "x"), end };
  const words = parts.flatMap((part): Part[] =>
    typeof part === "string" ? part.split(/\s+/).filter(Boolean) : [part],
  );
  const items = words.flatMap((word): Token[] => [textToken([word]), { kind: "sign", text: "," }]);
  return { token: { kind: "group", text: "[", items }, end };
}

function readParts(
  source: string,
  from: number,
  { open, close, hole, fillsNames, isRaw, endsWithLine }: Quoting,
): { parts: Part[]; end: number } {
  const parts: Part[] = [];
  let start = from;
  let depth = 0;
  let at = from;
  const flush = (resume: number): void => {
    const text = source.slice(start, at).replaceAll(`\\${close}`, close);
    parts.push(isRaw ? text : decodeEscapes(text.replace(/\\\n|\\([$@`'])/g, "$1")));
    start = resume;
    at = resume;
  };
  while (at < source.length && !(depth === 0 && source.startsWith(close, at))) {
    if (endsWithLine && source[at] === "\n") break;
    const name = fillsNames ? matchAt(/\$ENV\{\w+\}|\$\{?[A-Za-z_]\w*\}?/y, source, at)?.[0] : undefined;
    if (source[at] === "\\") at += 2;
    else if (hole === "{" && (source.startsWith("{{", at) || source.startsWith("}}", at))) flush(++at + 1);
    else if (hole && source.startsWith(hole, at)) {
      const opening = at + hole.indexOf("{");
      const end = closingBrace(source, opening);
      flush(end + 1);
      parts.push({ code: source.slice(opening + 1, end) });
    } else if (name) {
      flush(at + name.length);
      parts.push({ code: name.replace(/^\$\{(\w+)\}/, "$$$1") });
    } else {
      if (open !== close) depth += Number(source[at] === open) - Number(source[at] === close);
      at++;
    }
  }
  flush(Math.min(at + close.length, source.length));
  return { parts, end: at };
}

function closingBrace(source: string, opening: number): number {
  let depth = 0;
  for (let at = opening; at < source.length; at++) {
    if (source[at] === "{") depth++;
    if (source[at] === "}" && --depth === 0) return at;
  }
  return source.length;
}
