import { shellQuote } from "../../support/text.ts";
import { MAX_BYTES, tooLarge } from "../limits.ts";

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\\": "\\", '"': '"', e: "\x1b" };
const DIRECTIVE = /%[-+ #0-9.*]*([a-zA-Z%])/g;

export function echo(args: readonly string[]): string {
  const start = args.findIndex((arg) => !/^-[neE]+$/.test(arg));
  const flags = args.slice(0, start < 0 ? undefined : start).join("");
  const text = start < 0 ? "" : args.slice(start).join(" ");
  return (flags.includes("e") ? decodeEscapes(text) : text) + (flags.includes("n") ? "" : "\n");
}

export function printf(args: readonly string[]): string {
  const [format = "", ...values] = args[0] === "--" ? args.slice(1) : args;
  const template = decodeEscapes(format);
  let output = "";
  let used = 0;
  do {
    output += template.replace(DIRECTIVE, (_, kind: string) =>
      kind === "%" ? kind : convert(kind, values[used++] ?? ""),
    );
    if (output.length > MAX_BYTES) throw tooLarge("text that the command builds");
  } while (used > 0 && used < values.length);
  return output;
}

export function decodeEscapes(text: string): string {
  return text.replace(
    /\\(?:x([\da-fA-F]{1,2})|u([\da-fA-F]{4})|(0?[0-7]{1,3})|([\s\S]))/g,
    (whole, hex, wide, octal, letter) => {
      if (letter !== undefined) return ESCAPES[letter] ?? whole;
      return String.fromCharCode(octal === undefined ? Number.parseInt(hex ?? wide, 16) : Number.parseInt(octal, 8));
    },
  );
}

function convert(kind: string, value: string): string {
  if (kind === "q") return shellQuote(value);
  return kind === "b" ? decodeEscapes(value) : value;
}
