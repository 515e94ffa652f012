import { isForeign, isKnown } from "../unknown.ts";
import { databaseCall } from "./effects/databases.ts";
import { fileCall } from "./effects/files.ts";
import { httpCall } from "./effects/http.ts";
import { processCall } from "./effects/processes.ts";
import { runtimeCall } from "./effects/runtime.ts";
import { guessClientCall, serviceCall } from "./effects/services.ts";
import { taskCall } from "./effects/tasks.ts";
import { textCall } from "./effects/text.ts";
import { RECEIVER } from "./members.ts";
import type { Program } from "./program.ts";
import { callRoutine } from "./routines.ts";
import type { Scope } from "./scope.ts";
import { itemsOf } from "./statements.ts";
import { type Arguments, argumentsOf, isText, NOTHING, Reference, Routine, type Step, type Value } from "./values.ts";

/** A call of something that the code does not define. */
export interface OuterCall extends Arguments {
  /** The names that lead to it, with dots between: `subprocess.run`. */
  path: string;
  /** The last of them. */
  name: string;
  /** The steps in front of the last, with the arguments of those that were calls. */
  before: readonly Step[];
  /** The string, list or map whose method it is. */
  receiver?: Value;
  scope: Scope;
  program: Program;
}

/** Judges the call if it is of a kind that it knows. Returns its value, or undefined for any other call. */
export type Effect = (call: OuterCall) => Value | undefined;

const CONSTRUCTORS = ["constructor", "__init__", "initialize", "__construct"];
/** These keep a callback for a request or a test, which starting the program does not run. */
const KEEPS_CALLBACK =
  /^(?:get|post|put|patch|delete|all|use|route|register|createServer|serve|handle|test|it|describe|suite|before\w*|after\w*|Worker|process|consume|subscribe|tool|mount_proc)$/;

export function callValue(callee: Value, args: Arguments, scope: Scope): Value {
  if (callee instanceof Routine) return callRoutine(callee, args);
  if (callee instanceof Map) return construct(callee, args);
  if (Array.isArray(callee)) for (const item of callee) if (item instanceof Routine) callRoutine(item, args);
  if (!(callee instanceof Reference)) return isText(callee) && !isKnown(callee) ? callee : NOTHING;
  const before = callee.steps.slice(0, -1);
  const name = callee.steps.at(-1)?.name ?? "";
  const receiver = before.length === 1 && before[0]?.name === RECEIVER ? before[0].args?.list[0] : undefined;
  if (name === "new" && receiver instanceof Map) return construct(receiver, args);
  const call: OuterCall = { ...args, path: callee.path, name, before, receiver, scope, program: scope.program };
  for (const effect of [runtimeCall, processCall, fileCall, textCall, httpCall, serviceCall, databaseCall]) {
    const value = effect(call);
    if (value === undefined) continue;
    runCallbacks(call, [value]);
    return value;
  }
  guessClientCall(call);
  const result =
    taskCall(call) ??
    runCallbacks(call, receiver === undefined ? [new Reference([...before, { name, args }])] : itemsIn(receiver));
  if (result !== undefined) return result;
  const wasCalled = callee.steps.at(-1)?.args !== undefined;
  return isText(receiver) && isForeign(receiver)
    ? receiver
    : new Reference([...(wasCalled ? callee.steps : before), { name, args }]);
}

function construct(members: Map<string, Value>, args: Arguments): Value {
  for (const routine of CONSTRUCTORS.map((name) => members.get(name)))
    if (routine instanceof Routine) callRoutine(routine, args);
  return members;
}

function itemsIn(receiver: Value): Value[] {
  return Array.isArray(receiver) ? itemsOf(receiver) : [receiver];
}

/** A function that is handed to outside code is taken to be called. Returns what `map` and `then` give. */
function runCallbacks(call: OuterCall, inputs: readonly Value[]): Value | undefined {
  const values = [...call.list, ...call.named.values()];
  const options = values.flatMap((value) =>
    value instanceof Map && !value.has("__name__") ? [...value.values()] : [value],
  );
  const [handler] = values;
  if (call.name === "then" && handler instanceof Reference)
    return callValue(handler, argumentsOf(...inputs), call.scope);
  const callbacks = options.filter((value) => value instanceof Routine);
  const isDownload = inputs.some((input) => isText(input) && isForeign(input));
  if (callbacks.length === 0 || (KEEPS_CALLBACK.test(call.name) && !isDownload) || isOtherSubcommand(call))
    return undefined;
  const results = callbacks.flatMap((routine) =>
    inputs.map((input) => call.scope.doubting(() => callRoutine(routine, argumentsOf(input)))),
  );
  if (call.name === "map" && Array.isArray(call.receiver)) return results;
  return call.name === "then" ? results[0] : undefined;
}

/** `program.command("deploy").action(…)` runs only when the script is given `deploy`. */
function isOtherSubcommand({ before, name, list, program }: OuterCall): boolean {
  const step = [...before, { name, args: argumentsOf(...list) }].findLast((one) =>
    /^(?:command|add_parser|task)$/.test(one.name),
  );
  const [declared] = step?.args?.list ?? [];
  const word = isText(declared) ? /^[\w:-]+/.exec(declared)?.[0] : undefined;
  const { args } = program.call;
  return word !== undefined && args.length > 0 && args.every(isKnown) && !args.includes(word);
}
