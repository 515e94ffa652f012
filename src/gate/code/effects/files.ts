import path from "node:path";
import { writeFile } from "../../judge.ts";
import { isKnown, unknown } from "../../unknown.ts";
import type { Effect, OuterCall } from "../calls.ts";
import { isText, isTrue, NOTHING, optionOf, Reference, toText, toWords, type Value } from "../values.ts";

const LIBRARIES = /^(?:os|shutil|fs|fs-extra|graceful-fs|shelljs|Deno|Bun|File|FileUtils|IO|Dir)\./;

/** The commands that do what the file functions of each language do. */
const COMMANDS: readonly [RegExp, string][] = [
  [/^(?:rmtree|remove_tree|rm_rf?|remove_dir|remove_entry(?:_secure)?|emptyDir|rimraf)$/, "rm -rf"],
  [/^(?:rm|rm_f|remove|unlink|delete)$/, "rm"],
  [/^(?:rename|renames|replace|move|mv)$/, "mv"],
  [/^(?:copy|copy2|copyfile|copyFile|copytree|cp|cp_r)$/, "cp -r"],
  [/^(?:symlink|ln_sf?|link)$/, "ln -s"],
  [/^(?:touch|utimes?)$/, "touch"],
];
const WRITES =
  /^(?:(?:write|append|output)(?:Text)?(?:File|Json|JSON)?|write_(?:text|bytes)|file_put_contents|createWriteStream|binwrite|truncate)$/;
const READS = /^(?:read(?:Text)?(?:File)?|read_(?:text|bytes)|file_get_contents)$/;

/** The step that stands for an open file. Its one argument is the path. */
const OPENED = "<file>";

/** Deletes, moves, writes and reads files. */
export const fileCall: Effect = (call) => {
  const name = /^(?:rimraf|del)(?:\.|$)/.test(call.path) ? "rimraf" : call.name.replace(/Sync$/, "");
  const operands = fileOperands(call, name);
  if (!operands) return undefined;
  const [file, second] = operands;
  const { program } = call;
  if (/^f?open$/.test(name) || call.path === "File.new") return open(operands, call);
  if (WRITES.test(name) || (call.before.at(-1)?.name === OPENED && /^(?:puts|print|writelines)$/.test(name))) {
    const appends = name.startsWith("append") || call.before.at(-1)?.name === OPENED;
    writeFile(toText(file), second === undefined ? "" : toText(second), appends, program.call, program.walk);
    return NOTHING;
  }
  if (READS.test(name)) {
    const text = toText(file);
    if (/^(?:0|\/dev\/stdin|php:\/\/stdin)$/.test(text)) return program.input ?? unknown("input");
    return /^https?:/.test(text)
      ? undefined
      : (program.walk.input(path.resolve(program.call.cwd, text), program.call) ?? unknown(`$(cat ${text})`));
  }
  const command = COMMANDS.find(([pattern]) => pattern.test(name))?.[1];
  if (command === undefined) return undefined;
  const isRecursive = command === "rm" && (isTrue(optionOf(call, "recursive")) || /^fs-extra\.remove/.test(call.path));
  const paths = operands.filter((value) => isText(value) || Array.isArray(value) || value instanceof Reference);
  const count = command.startsWith("rm") && !/^(?:shelljs|unlink)/.test(call.path) ? 1 : 2;
  program.actAs([...(isRecursive ? "rm -rf" : command).split(" "), ...toWords(paths.slice(0, count))]);
  return NOTHING;
};

/** The path and the other arguments, when this is a call on a file. */
function fileOperands({ path: dotted, list, receiver, before, program }: OuterCall, name: string): Value[] | undefined {
  const opened = before.at(-1)?.name === OPENED ? before.at(-1)?.args?.list : undefined;
  if (opened) return /^(?:write|read|puts|print)/.test(name) ? [...opened, ...list] : undefined;
  if (isText(receiver)) {
    const isPathMethod = /^(?:(?:write|read)_(?:text|bytes)|unlink|rmtree|touch|open|rename)$/.test(name);
    return isPathMethod && isKnown(receiver.slice(-1)) ? [receiver, ...list] : undefined;
  }
  if (name === "rimraf") return list;
  const isGlobal =
    before.length === 0 &&
    (program.language === "python" ? /^(?:open|rmtree)$/.test(name) : program.language !== "javascript");
  return (LIBRARIES.test(dotted) || isGlobal || /^(?:io|codecs)\.open$/.test(dotted)) && list.length > 0
    ? list
    : undefined;
}

function open(operands: readonly Value[], call: OuterCall): Value {
  const { program } = call;
  // Perl names the handle first, and then the mode and the file, apart or together.
  const [, sign, named] =
    /^(>{0,2})<?\s*(.*)/s.exec(
      operands
        .slice(1)
        .map((value) => toText(value))
        .join(""),
    ) ?? [];
  const isPerl = program.language === "perl";
  const file = isPerl ? (named ?? "") : toText(operands[0]);
  const mode = isPerl ? (["r", "w", "a"][sign?.length ?? 0] ?? "r") : (call.named.get("mode") ?? operands[1]);
  if (isText(mode) && /^(?:[wax]|r\w?\+)/.test(mode))
    writeFile(file, "", !mode.startsWith("w"), program.call, program.walk);
  return new Reference([{ name: OPENED, args: { list: [file], named: new Map() } }]);
}
