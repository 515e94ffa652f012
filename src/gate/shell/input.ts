import { derived, isKnown, unknown } from "../unknown.ts";
import { toInteger } from "./arithmetic.ts";
import { splitFields } from "./expand.ts";
import { type Shell, withStatus } from "./shell.ts";

export function read(args: readonly string[], shell: Shell): Shell {
  const operands = args.filter((arg, index) => !arg.startsWith("-") && !/^-\w*[pdnNtui]$/.test(args[index - 1] ?? ""));
  const names = operands.length > 0 ? operands : ["REPLY"];
  const has = (flags: RegExp): boolean => args.some((arg) => arg.startsWith("-") && flags.test(arg));
  const { stdin } = shell.site;
  if (stdin === undefined || !isKnown(stdin) || has(/[nNu]/)) {
    // A line with a known start, such as a path that `find` prints, is worth more than a bare name.
    const line = names.length === 1 && stdin && isKnown(stdin.charAt(0)) ? stdin.split("\n")[0] : undefined;
    for (const name of names) shell.set(name, line && !isKnown(line) ? line : derived(`$${name}`, stdin));
    return shell;
  }
  const end = has(/d/) || !stdin.includes("\n") ? stdin.length : stdin.indexOf("\n");
  const line = stdin.slice(0, end).trim();
  const fields = names.length > 1 || has(/a/) ? splitFields(line, shell) : [line];
  for (const [index, name] of names.entries()) {
    const rest = index === names.length - 1 ? fields.slice(index).join(" ") : fields[index];
    shell.set(name, has(/a/) ? fields : (rest ?? ""));
  }
  shell.site = { ...shell.site, stdin: stdin.slice(end + 1) };
  return withStatus(shell, stdin !== "");
}

export function mapfile(args: readonly string[], shell: Shell): Shell {
  const name = args.findLast((arg) => /^[A-Za-z_]\w*$/.test(arg)) ?? "MAPFILE";
  shell.set(name, (shell.site.stdin ?? unknown(`$${name}`)).split("\n").filter(Boolean));
  return shell;
}

export function getopts([letters = "", name = ""]: readonly string[], shell: Shell): Shell {
  const position = toInteger(shell.text("OPTIND") ?? "1");
  const word = shell.args[(position ?? 1) - 1] ?? "";
  const takesValue = letters.includes(`${word.charAt(1)}:`);
  if (position === undefined || !isKnown(word) || (/^-\w./.test(word) && !takesValue)) {
    for (const changed of [name, "OPTARG", "OPTIND"]) shell.forget(changed);
    return shell;
  }
  if (!/^-\w/.test(word)) {
    shell.set("OPTIND", String(word === "--" ? position + 1 : position));
    return withStatus(shell, false);
  }
  const valueFollows = takesValue && word.length === 2;
  shell.set(name, letters.includes(word.charAt(1)) ? word.charAt(1) : "?");
  shell.set("OPTARG", valueFollows ? (shell.args[position] ?? "") : word.slice(2));
  shell.set("OPTIND", String(position + (valueFollows ? 2 : 1)));
  return withStatus(shell, true);
}
