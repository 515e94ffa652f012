import path from "node:path";
import { splitWords } from "../../launch/options.ts";
import { variable } from "../../site.ts";
import { isKnown } from "../../unknown.ts";
import type { Effect, OuterCall } from "../calls.ts";
import { compare } from "../expressions.ts";
import { either, isText, NOTHING, toText, toWords, type Value } from "../values.ts";

/** These give back their argument, as far as a command is concerned. */
const KEEPS_ARGUMENT =
  /^(?:str|String|list|tuple|sorted|reversed|set|tqdm(?:\.tqdm)?|compile|trim|URI|URI\.parse|URL|Buffer\.from|shlex\.quote|escapeshell\w+|Shellwords\.escape|(?:url\.)?fileURLToPath|os\.fspath|os\.path\.normpath|textwrap\.dedent|(?:sqlalchemy\.(?:sql\.)?)?text|psycopg2?\.sql\.SQL|Object\.freeze)$/;
const KEEPS_RECEIVER =
  /^(?:[lr]?strip|trim(?:End|Start)?|chomp|squish|toString|to_s|encode|decode|read|text|json|body|as_posix|freeze|copy|dup|filter|compact|flat|flatten)$/;
const SERIALISES =
  /^(?:JSON\.(?:stringify|generate|dump)|json\.dumps|json_encode|encode_json|URLSearchParams|urllib\.parse\.urlencode|http_build_query)$/;
const JOINS_PATH =
  /^(?:os\.path\.join|path\.(?:posix\.)?join|File\.join|pathlib\.(?:Pure|Posix)?Path|Path|Pathname(?:\.new)?)$/;
const RESOLVES_PATH =
  /^(?:os\.path\.(?:abspath|realpath|expanduser|expandvars)|path\.resolve|File\.expand_path|realpath)$/;

/** Builds strings, paths and lists. */
export const textCall: Effect = (call) => {
  const { path: name, list, receiver } = call;
  const [first] = list;
  if (isText(receiver)) return textMethod(receiver, call);
  if (Array.isArray(receiver)) return listMethod(receiver, call);
  if (receiver instanceof Map) return mapMethod(receiver, call);
  if (name === "URL" && list.length > 1) return path.join(path.dirname(toText(list[1])), toText(first));
  if (KEEPS_ARGUMENT.test(name)) return first;
  if (SERIALISES.test(name)) return toText(first);
  if (JOINS_PATH.test(name)) return path.join(...list.map((part) => toText(part)));
  if (RESOLVES_PATH.test(name)) return absolute(toWords(name.startsWith("File") ? list.toReversed() : list), call);
  if (/^(?:(?:os\.path|path|File)\.)?dirname$/.test(name)) return path.dirname(toText(first));
  if (/^(?:shlex\.split|Shellwords\.split)$/.test(name)) return splitWords(toText(first));
  if (name === "shlex.join") return toWords(first).join(" ");
  if (name === "sprintf" || name === "format") return fillPercent(toText(first), list.slice(1));
  if (name === "enumerate" && Array.isArray(first)) return first.map((item): Value => [NOTHING, item]);
  if (/^(?:glob\.i?glob|Dir\.glob)$/.test(name)) return [toText(first)];
  if (name === "Object.entries" && first instanceof Map) return [...first];
  if (name === "Object.values" && first instanceof Map) return [...first.values()];
  if (name === "dict") return call.named;
  if (name === "array") return call.named.size > 0 ? call.named : list;
  if (name !== "shift") return undefined;
  const pending = call.scope.get("@_");
  return Array.isArray(pending) ? pending.shift() : undefined;
};

export function fillPercent(template: string, values: readonly Value[]): string {
  let used = 0;
  return template.replace(/%[-\d.]*[sdr]/g, () => toText(values[used++]));
}

function absolute(parts: readonly string[], { program }: OuterCall): string {
  const home = variable(program.call, "HOME") ?? "/home/user";
  const expanded = parts.map((part) => part.replace(/^(?:~|\$HOME)(?=\/|$)/, () => home));
  return isKnown(expanded[0]?.charAt(0) ?? "") ? path.resolve(program.call.cwd, ...expanded) : path.join(...expanded);
}

function textMethod(text: string, call: OuterCall): Value | undefined {
  const { name, list, named } = call;
  const [first, second] = list;
  if (KEEPS_RECEIVER.test(name)) return /strip|trim|chomp/.test(name) ? text.trim() : text;
  if (/^(?:resolve|absolute|expanduser|expand_path)$/.test(name)) return absolute([text], call);
  if (/^(?:iterdir|r?glob|children)$/.test(name)) return [path.join(text, toText(first ?? "*"))];
  if (name === "splitlines" || name === "lines") return text.split("\n", 1000);
  if (name === "split")
    return isText(first) && first !== " " ? text.split(first, 1000) : text.trim().split(/\s+/, 1000);
  if (name === "join" && Array.isArray(first)) return toWords(first).join(text);
  if (name === "joinpath" || (name === "join" && isText(first))) return path.join(text, ...toWords(list));
  if (/^(?:lower|toLowerCase|downcase)$/.test(name)) return text.toLowerCase();
  if (/^(?:replace(?:All)?|g?sub)$/.test(name) && isText(first) && isText(second) && first !== "") {
    return call.program.walk.allowance.text(text.slice(0, 10_000).replaceAll(first, () => second.slice(0, 200)));
  }
  if (name !== "format") return undefined;
  let used = 0;
  return text.replace(/\{(\w*)[^{}]*\}/g, (_, key: string) =>
    toText(named.get(key) ?? list[key === "" ? used++ : Number(key)]),
  );
}

function listMethod(items: Value[], { name, list, scope }: OuterCall): Value | undefined {
  const [first] = list;
  if (KEEPS_RECEIVER.test(name)) return items;
  if (name === "join") return toWords(items).join(isText(first) ? first : ",");
  if (name === "slice") return items.slice(Number(toText(first)) || 0);
  if (name === "concat") return [...items, ...list.flat()].slice(0, 1000);
  if (name === "shift") return items.shift() ?? NOTHING;
  if (name === "includes" || name === "include?") return compare(first ?? NOTHING, "in", items, scope);
  if (!/^(?:append|push|extend|add|insert|unshift)$/.test(name)) return undefined;
  const added = name === "extend" ? list.flat() : list.slice(name === "insert" ? 1 : 0);
  if (items.length < 1000) items.splice(name === "unshift" ? 0 : items.length, 0, ...added.slice(0, 1000));
  return NOTHING;
}

function mapMethod(table: Map<string, Value>, { name, list, named }: OuterCall): Value | undefined {
  const [first, second] = list;
  if (name === "to_json") return toText(table);
  if (name === "items") return [...table].map(([key, value]): Value => [key, value]);
  if (name === "values") return [...table.values()];
  if (name === "update") for (const [key, value] of first instanceof Map ? first : named) table.set(key, value);
  if (name !== "get" && name !== "fetch") return undefined;
  return isKnown(toText(first))
    ? (table.get(toText(first)) ?? second)
    : [...table.values()].reduce(either, second ?? NOTHING);
}
