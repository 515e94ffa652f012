import path from "node:path";
import { variable, withVariables } from "../site.ts";
import { isForeign, isKnown, isWhollyUnknown } from "../unknown.ts";
import type { Scope } from "./scope.ts";
import { argumentsOf, either, isText, NOTHING, Reference, Routine, toText, type Value } from "./values.ts";

const ENVIRONMENT = /^(?:os\.environ|process\.env|Bun\.env|ENV|\$_?ENV|\$_SERVER)$/;
const ENVIRONMENT_METHODS = /^(?:get|fetch|copy|setdefault|update|pop|items)$/;
/** How many words stand in front of the script's own arguments. */
const ARGUMENT_LISTS: Readonly<Record<string, number>> = {
  "sys.argv": 1,
  "process.argv": 2,
  "Bun.argv": 2,
  "Deno.args": 0,
  ARGV: 0,
  "@ARGV": 0,
  $ARGV: 0,
  $argv: 1,
};

/** The step that stands for a string, list or map whose method is called. Its one argument is that value. */
export const RECEIVER = "<value>";

export function nameOf(name: string, scope: Scope): Value {
  if (/^(?:true|false)$/i.test(name)) return /^t/i.test(name);
  const element = scope.program.language === "perl" ? scope.get(name.replace(/^\$/, "@")) : undefined;
  return scope.get(name) ?? element ?? resolve(Reference.named(name), scope);
}

export function memberOf(owner: Value, key: string, scope: Scope): Value {
  if (owner instanceof Reference) {
    if (!ENVIRONMENT.test(owner.path) || ENVIRONMENT_METHODS.test(key))
      return resolve(new Reference([...owner.steps, { name: key }]), scope);
    return variable(scope.program.call, key) ?? Reference.unset(`$${key}`);
  }
  if (owner instanceof Routine || typeof owner === "boolean") return /^(?:call|default)$/.test(key) ? owner : NOTHING;
  const own =
    owner instanceof Map ? entryOf(owner, key) : Array.isArray(owner) ? itemOf(owner, key) : propertyOf(owner, key);
  return own ?? new Reference([{ name: RECEIVER, args: argumentsOf(owner) }, { name: key }], owner instanceof Map);
}

export function setMember(owner: Value, key: string, value: Value, scope: Scope): void {
  const { program } = scope;
  if (owner instanceof Map) {
    const old = owner.get(key);
    owner.set(key, old === undefined || key === "exports" ? value : either(value, old));
  } else if (Array.isArray(owner)) owner.push(value);
  else if (owner instanceof Reference && ENVIRONMENT.test(owner.path))
    program.call = withVariables(program.call, { [key]: toText(value) });
  else if (owner instanceof Reference && /stripe/i.test(owner.path) && /key/i.test(key)) {
    program.call = withVariables(program.call, { STRIPE_API_KEY: toText(value) });
  }
}

function resolve(reference: Reference, { program, file }: Scope): Value {
  const name = reference.path;
  if (Object.hasOwn(ARGUMENT_LISTS, name))
    return [...["node", file].slice(2 - (ARGUMENT_LISTS[name] ?? 0)), ...program.call.args];
  if (/^(?:sys\.stdin|STDIN|\$stdin|ARGF)$/.test(name) && isForeign(program.input)) return program.input ?? reference;
  if (name === "sys.executable") return "python";
  if (name === "process.execPath") return "node";
  if (/^import\.meta\.(?:url|filename)$/.test(name)) return file;
  return /^import\.meta\.dir(?:name)?$/.test(name) ? path.dirname(file) : reference;
}

/** Under a key that is not known stands any entry; if those are functions, all of them. */
function entryOf(table: Map<string, Value>, key: string): Value | undefined {
  if (key === "new" && table.has("self"))
    return new Reference([{ name: RECEIVER, args: argumentsOf(table) }, { name: key }]);
  if (isKnown(key)) {
    const className = table.has("self") ? table.get("__name__") : undefined;
    return table.get(key) ?? (isText(className) ? Reference.named(`${className}.${key}`) : undefined);
  }
  const values = [...table.values()];
  return values.some((value) => value instanceof Routine) ? values : values.reduce(either, NOTHING);
}

function itemOf(list: Value[], key: string): Value | undefined {
  if (/^\d+:$/.test(key)) return list.slice(Number.parseInt(key, 10));
  if (key === "first" || /^\d+$/.test(key)) return list[Number.parseInt(key, 10) || 0] ?? Reference.unset("argument");
  return isKnown(key) ? undefined : list.reduce(either, NOTHING);
}

/** Every part of a download is downloaded too. Calls on it are left to the text methods. */
function propertyOf(text: string, key: string): Value | undefined {
  if (key === "parent") return path.dirname(text);
  if (key === "parents") return [1, 2, 3, 4].map((count) => path.join(text, "../".repeat(count)));
  const isResponse = isForeign(text) || isWhollyUnknown(text);
  return key === "stdout" || (isResponse && /^(?:text|content|body|data|\d+)$/.test(key)) ? text : undefined;
}
