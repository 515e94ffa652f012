export interface Options {
  /** What follows the options. */
  operands: string[];
  has(...names: string[]): boolean;
  /** The last value given under any of the names. */
  value(...names: string[]): string | undefined;
  values(...names: string[]): string[];
}

/** Reads the options in front of a command. `valued` lists, with spaces between, those that take a value. */
export function leadingOptions(args: readonly string[], valued = ""): Options {
  return readOptions(args, valued, false);
}

/** Reads options wherever they stand, up to `--`. */
export function allOptions(args: readonly string[], valued = ""): Options {
  return readOptions(args, valued, true);
}

/** The arguments before and after the first `--`. */
export function splitAtDashes(args: readonly string[]): [string[], string[]] {
  const at = args.indexOf("--");
  return at < 0 ? [[...args], []] : [args.slice(0, at), args.slice(at + 1)];
}

/** Separates the `NAME=value` words in front of a command from it. */
export function leadingAssignments(args: readonly string[]): [Record<string, string>, string[]] {
  const found = args.findIndex((arg) => !/^[\w.-]+=/.test(arg));
  const end = found < 0 ? args.length : found;
  return [toVariables(args.slice(0, end)), args.slice(end)];
}

/** Splits at blanks that are not in quotes, and takes the quotes off. */
export function splitWords(text: string): string[] {
  return (text.match(/(?:"[^"\n]*"|'[^'\n]*'|\S)+/g) ?? []).map((word) => word.replace(/(["'])(.*?)\1/g, "$2"));
}

export function toVariables(words: readonly string[]): Record<string, string> {
  const pairs = words.filter((word) => word.includes("="));
  return Object.fromEntries(pairs.map((word) => [word.slice(0, word.indexOf("=")), word.slice(word.indexOf("=") + 1)]));
}

function readOptions(args: readonly string[], valued: string, anywhere: boolean): Options {
  const takesValue = new Set(valued.split(" "));
  const given: [name: string, value?: string][] = [];
  const operands: string[] = [];
  let next = 0;
  for (; next < args.length; next++) {
    const arg = args[next] ?? "";
    const isOption = /^-./.test(arg);
    if (arg === "--") next++;
    if (arg === "--" || (!isOption && !anywhere)) break;
    if (!isOption) operands.push(arg);
    else if (takesValue.has(arg)) given.push([arg, args[++next]]);
    else if (arg.startsWith("--") || takesValue.has(arg.split("=")[0] ?? "")) given.push(nameAndValue(arg));
    else {
      for (let at = 1; at < Math.min(arg.length, 20); at++) {
        const name = `-${arg[at]}`;
        given.push(takesValue.has(name) ? [name, arg.slice(at + 1) || args[++next]] : [name]);
        if (takesValue.has(name)) break;
      }
    }
  }
  const values = (...names: string[]): string[] =>
    given.flatMap(([name, value]) => (names.includes(name) && value !== undefined ? [value] : []));
  return {
    operands: operands.concat(args.slice(next)),
    has: (...names) => given.some(([name]) => names.includes(name)),
    value: (...names) => values(...names).at(-1),
    values,
  };
}

function nameAndValue(arg: string): [string, string?] {
  const at = arg.indexOf("=");
  return at < 0 ? [arg] : [arg.slice(0, at), arg.slice(at + 1)];
}
