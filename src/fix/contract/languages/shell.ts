import { stringValue } from "../spell.ts";
import { type Declaration, declared } from "../surface.ts";
import type { Syntax } from "../syntax.ts";
import type { Language } from "./language.ts";

export const shell: Language = {
  name: "shell",
  grammar: "bash",
  files: /\.(sh|bash|zsh|ksh)$|(^|\/)\.(envrc|bashrc|bash_profile|profile|zshrc)$/i,
  interpreter: /\b(ba|da|k|z|a)?sh\b/,
  unpublished: /(^|\/)test[_-][^/]*$|[_.-]test\.\w+$/,
  declarations,
};

const LIBRARY = /(^|[/._-])(libs?|common|helpers?|utils?|functions|env|completions?)[/._-]/i;
const SOURCE_GUARD = /BASH_SOURCE.*\$\{?0|\$\{?0.*BASH_SOURCE|\bexport -f\b/;
/** Commands that a library may also run as it loads. */
const SET_UP = /^(set|shopt|source|\.|:|return|alias|complete|trap)$/;
const COMMAND_LINE = /^"?\$\{?(1|cmd|command|subcommand|subcmd|action|verb)\b/i;

function declarations(root: Syntax, file: string): Declaration[] {
  const everything = root.descendants();
  const topLevel = root.descendants(isFunction);
  const functions = everything.filter((node) => isFunction(node) && !node.closest("function_definition"));
  const isLibrary = LIBRARY.test(file) || !isProgram(root, topLevel);
  return [
    ...functions.filter(({ name }) => isLibrary || name === "main").map(declareFunction),
    declared("the script's arguments", positionalParameters(topLevel)),
    ...(isLibrary ? topLevel.filter(isExport).flatMap(exportedVariables) : []),
    ...everything.filter((node) => node.is("command")).flatMap(optionsOfGetopt),
    ...everything.filter((node) => node.is("case_statement")).flatMap(optionsOfCase),
    ...everything.filter((node) => node.is("binary_expression")).flatMap(optionsOfTest),
  ];
}

/** A program keeps its functions to itself, unless it lets itself be sourced or runs the one that its caller names. */
function isProgram(root: Syntax, topLevel: Syntax[]): boolean {
  const commands = topLevel.filter((node) => node.is("command") && !node.closest("command_substitution"));
  if (!root.text.startsWith("#!") || SOURCE_GUARD.test(root.text)) return false;
  return commands.some(({ name }) => !SET_UP.test(name)) && !commands.some(({ name }) => /\$\{?[@1]/.test(name));
}

function declareFunction(node: Syntax): Declaration {
  return declared(node.name, positionalParameters(node.descendants(isFunction)), !node.name.startsWith("_"));
}

/** The nearest thing to a signature: the last argument that is read, and the defaults that arguments have. */
function positionalParameters(nodes: Syntax[]): string {
  const uses = nodes.flatMap((node) => {
    const use = node.is("simple_expansion", "expansion") ? /^\$\{?([1-9])(?::?[-=](.+)\})?/s.exec(node.text) : null;
    return use ? [{ position: Number(use[1]), fallback: use[2]?.replace(/["']/g, "") }] : [];
  });
  const defaults = uses.flatMap(({ position, fallback }) => (fallback ? [`${position}=/${fallback}`] : []));
  return [Math.max(0, ...uses.map(({ position }) => position)), ...new Set(defaults.sort())].join(" ");
}

function isExport(node: Syntax): boolean {
  return node.is("declaration_command") && node.has("export");
}

function exportedVariables(command: Syntax): Declaration[] {
  const names = command.ofType("variable_assignment", "variable_name").map((each) => each.name || each.text);
  return names.filter((name) => !/^(_|PATH$|LC_|LANG$)/.test(name)).map((name) => declared(`$${name}`, ""));
}

function optionsOfGetopt(command: Syntax): Declaration[] {
  const words = command.parts.filter((part) => part.field === "argument").map((word) => stringValue(word) ?? word.text);
  const after = (flag: RegExp): string => words.find((_, position) => flag.test(words[position - 1] ?? "")) ?? "";
  const short = { getopts: words[0], getopt: after(/^(-o|--options)$/) || words[0] }[command.name];
  if (typeof short !== "string") return [];
  const long = after(/^(-l|--long\w*)$/)
    .split(",")
    .filter(Boolean);
  const options = [...(short.match(/\w:*/g) ?? []).map((letter) => `-${letter}`), ...long.map((name) => `--${name}`)];
  return options.map((option) => declared(`option ${option.replace(/:+$/, "")}`, /:*$/.exec(option)?.[0] ?? ""));
}

function optionsOfCase(statement: Syntax): Declaration[] {
  const owner = statement.closest("function_definition")?.name ?? "main";
  const dispatches = COMMAND_LINE.test(statement.child("value")?.text ?? "") && /main|parse|dispatch|cli/.test(owner);
  const patterns = statement.ofType("case_item").flatMap((item) => item.parts.filter((part) => part.field === "value"));
  return patterns.flatMap(({ text }) => {
    const pattern = text.replace(/["']/g, "");
    if (/^--?\w/.test(pattern)) return [declared(`option ${pattern}`, "")];
    return dispatches && /^\w/.test(pattern) ? [declared(`command ${pattern}`, "")] : [];
  });
}

/** `[ "$1" = --force ]` */
function optionsOfTest(test: Syntax): Declaration[] {
  const option = test.has("=", "==", "!=")
    ? /^["']?(--?[a-z][\w-]*)["']?$/i.exec(test.child("right")?.text ?? "")?.[1]
    : undefined;
  return option ? [declared(`option ${option}`, "")] : [];
}

function isFunction(node: Syntax): boolean {
  return node.is("function_definition");
}
