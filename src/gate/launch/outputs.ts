import path from "node:path";
import { gitOutput } from "../../support/git.ts";
import { findCheckout } from "../../workspace/locate.ts";
import { echo, printf } from "../shell/printing.ts";
import { type Call, commandLine, variable } from "../site.ts";
import { derived, isKnown, rough, unknown } from "../unknown.ts";
import type { Walk } from "../walk.ts";
import { foreignOutput } from "./downloads.ts";
import { allOptions } from "./options.ts";
import { foundPaths } from "./repeaters.ts";

type Model = (call: Call, walk: Walk) => string | undefined;

const MODELS: Record<string, Model> = {
  echo: ({ args }) => echo(args),
  printf: ({ args }) => printf(args),
  cat: (call, walk) => contents(allOptions(call.args).operands, call, walk),
  tee,
  cp: copy,
  mv: copy,
  install: copy,
  ln: copy,
  mktemp,
  dirname: ({ args }) => `${path.dirname(args.at(-1) ?? "")}\n`,
  basename: ({ args }) => `${path.basename(args[0] ?? "", args[1])}\n`,
  realpath: absolutePath,
  readlink: (call) => (call.args.length > 1 ? absolutePath(call) : undefined),
  greadlink: absolutePath,
  which: ({ args }) => `${unknown("$(which)")}/${args.at(-1)}\n`,
  printenv: (call) => variable(call, call.args[0] ?? ""),
  git,
  find: (call, walk) => rough(`${foundPaths(call, walk).join("\n")}\n`),
  grep,
  sed: filter("-e -f --expression", 1),
  envsubst: (call) => call.stdin?.replace(/\$\{?(\w+)\}?/g, (whole, name) => variable(call, name) ?? unknown(whole)),
  ...Object.fromEntries(["sort", "uniq", "pv", "head", "tail"].map((name) => [name, filter("-n -c -k -t")])),
  ...Object.fromEntries("true false mkdir chmod sleep touch rm".split(" ").map((name) => [name, () => ""])),
};

/** What a program prints, as far as that can be told. Files that it saves are recorded for later steps. */
export function outputOf(call: Call, walk: Walk): string {
  const modelled =
    foreignOutput(call, walk) ?? (Object.hasOwn(MODELS, call.tool) ? MODELS[call.tool]?.(call, walk) : undefined);
  if (modelled !== undefined) return modelled;
  const saved = call.args.map((arg) => walk.disk.pending(path.resolve(call.cwd, arg)));
  return `${derived(`$(${commandLine([call.tool, ...call.args.slice(0, 8)])})`, call.stdin, ...saved)}\n`;
}

function contents(names: readonly string[], call: Call, walk: Walk): string | undefined {
  if (names.length === 0) return call.stdin;
  const read = (name: string): string | undefined =>
    name === "-" ? call.stdin : walk.input(path.resolve(call.cwd, name), call);
  const files = names.flatMap((name) => walk.disk.glob(name, call.cwd));
  return files.map((name) => read(name) ?? `${unknown(`$(cat ${name})`)}\n`).join("");
}

/** A program whose output is taken to resemble its input. `scripts` counts the operands that are not files. */
function filter(valued: string, scripts = 0): Model {
  return (call, walk) => {
    const options = allOptions(call.args, valued);
    const text = contents(options.operands.slice(options.has("-e", "-f") ? 0 : scripts), call, walk);
    return text === undefined || options.has("-i") ? undefined : rough(text);
  };
}

/** Only the usual way to drop a file's comments. Any other search gives unknown text. */
function grep(call: Call, walk: Walk): string | undefined {
  const options = allOptions(call.args);
  const [pattern = "", ...files] = options.operands;
  if (!options.has("-v") || !/^\^.{0,14}(?:#|--)/.test(pattern)) return undefined;
  return contents(files, call, walk)?.replace(/^[ \t]*(?:#|--).*\n?/gm, "");
}

function tee(call: Call, walk: Walk): string {
  const options = allOptions(call.args);
  const text = call.stdin ?? unknown("input");
  for (const file of options.operands.map((name) => path.resolve(call.cwd, name))) {
    const before = options.has("-a", "--append") ? (walk.disk.read(file) ?? "") : "";
    if (!file.startsWith("/dev/")) walk.disk.write(file, walk.allowance.text(before + text));
  }
  return text;
}

function copy(call: Call, { disk }: Walk): string {
  const files = allOptions(call.args, "-m -o -g").operands.map((name) => path.resolve(call.cwd, name));
  const destination = files.pop() ?? "";
  const intoFolder = files.length > 1 || call.args.at(-1)?.endsWith("/") || disk.isFolder(destination);
  for (const file of call.remote ? [] : files) {
    const text = file === "/dev/stdin" ? call.stdin : disk.read(file);
    if (text !== undefined) disk.write(intoFolder ? path.join(destination, path.basename(file)) : destination, text);
  }
  return "";
}

function mktemp(call: Call, walk: Walk): string {
  const options = allOptions(call.args, "-p --suffix");
  const [template] = options.operands;
  const temporary = variable(call, "TMPDIR") || "/tmp";
  const inTemporary = template === undefined || options.has("-t", "--tmpdir");
  const folder = options.value("-p", "--tmpdir") ?? (inTemporary ? temporary : ".");
  const name = (template ?? "tmp.").replace(/X*$/, walk.disk.freshName()) + (options.value("--suffix") ?? "");
  return `${path.resolve(call.cwd, folder, name)}\n`;
}

function absolutePath(call: Call): string | undefined {
  const name = call.args.at(-1) ?? "";
  return isKnown(name.charAt(0)) ? `${path.resolve(call.cwd, name)}\n` : undefined;
}

const BRANCH_QUERIES =
  /^(?:branch --show-current|rev-parse --abbrev-ref HEAD|symbolic-ref(?: -q| --quiet)? --short(?: -q)? HEAD)$/;

function git(call: Call, walk: Walk): string | undefined {
  const [folder = ".", args] = call.args[0] === "-C" ? [call.args[1], call.args.slice(2)] : [".", call.args];
  const cwd = path.resolve(call.cwd, folder);
  const query = args.join(" ");
  if (/^(?:checkout|switch) /.test(query)) walk.changed.set("engine.branch", "switched");
  if (call.remote && call.remote.kind !== "ci") return undefined;
  if (query === "rev-parse --show-toplevel") return findCheckout(cwd)?.top;
  if (query === "rev-parse --git-dir" || query === "rev-parse --absolute-git-dir") return findCheckout(cwd)?.gitFolder;
  if (!BRANCH_QUERIES.test(query) || walk.changed.has("engine.branch") || call.remote) return undefined;
  return gitOutput(cwd, ["branch", "--show-current"], { env: walk.context.env }) || undefined;
}
