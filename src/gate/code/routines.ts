import { through } from "../site.ts";
import { evaluate } from "./expressions.ts";
import { memberOf } from "./members.ts";
import { type Cursor, isBody, isGroup, splitItems, type Token } from "./reading/tokens.ts";
import type { Scope } from "./scope.ts";
import { runBlock } from "./statements.ts";
import { type Arguments, either, NOTHING, type Parameter, Reference, Routine, toText, type Value } from "./values.ts";

const MAX_READINGS = 200;
const MAX_RECURSION = 2;
const MAX_CALL_DEPTH = 16;

/** Reads `name(parameters) body`. The name and the parameters may be missing. */
export function readRoutine(cursor: Cursor, scope: Scope): Routine | undefined {
  const { language } = scope.program;
  const usesBlocks = language === "python" || language === "ruby";
  const head = cursor.takeUntil(({ text }) => text === ";" || text === (usesBlocks ? "block" : "{"));
  // In TypeScript, braces after a sign belong to the return type.
  while (language === "javascript" && /^[:<|&,]$/.test(cursor.peek(-1)?.text ?? "") && cursor.accept("{")) {
    cursor.takeUntil(({ text }) => text === ";" || text === "{");
  }
  const body = cursor.next();
  if (!isBody(body)) return undefined;
  const [name, ...rest] = head.slice(head[1]?.text === "." ? 2 : head[0]?.text === "*" ? 1 : 0);
  const list = head.find((token) => isGroup(token, "("));
  return defineRoutine(
    name?.kind === "name" ? name.text : "",
    isGroup(list, "(") ? list.items : rest,
    body.items,
    scope,
  );
}

export function defineRoutine(name: string, list: readonly Token[], body: readonly Token[], scope: Scope): Routine {
  const parameters = splitItems(list).flatMap((tokens): Parameter[] => {
    const sign = tokens.findIndex(({ text }) => text === "=" || (text === ":" && scope.program.language === "ruby"));
    const head = sign < 0 ? tokens : tokens.slice(0, sign);
    const pattern = head.find(({ text }) => text.startsWith("$")) ?? head.find(({ kind }) => kind !== "sign");
    if (!pattern || /^(?:self|cls)$/.test(pattern.text) || tokens[0]?.text === "**") return [];
    const takesRest = /^(?:\*|\.\.\.)$/.test(tokens[0]?.text ?? "");
    return [{ pattern, takesRest, fallback: sign < 0 ? [] : tokens.slice(sign + 1) }];
  });
  return new Routine(name, parameters, body, scope);
}

/** Reads the routine's body with these arguments. A parameter that is given none is known by its own name. */
export function callRoutine(routine: Routine, { list, named }: Arguments): Value {
  const { results, scope: outer } = routine;
  const { program } = outer;
  const values = [...list, ...named.values()];
  // No two callbacks are taken to be the same.
  const serial = values.some((value) => value instanceof Routine) ? results.size : "";
  const key = results.size < MAX_READINGS ? `${serial} ${program.call.cwd} ${values.map(fingerprint)}` : "";
  const known = results.get(key);
  const isTooDeep =
    program.reading.length >= MAX_CALL_DEPTH ||
    program.reading.filter((other) => other === routine).length >= MAX_RECURSION;
  if (known !== undefined || isTooDeep) return known ?? NOTHING;
  const scope = outer.child();
  scope.names.set("@_", [...list]);
  for (const [index, { pattern, takesRest, fallback }] of routine.parameters.entries()) {
    const given = takesRest ? list.slice(index) : (named.get(pattern.text) ?? list[index]);
    const byDefault = (): Value => (fallback.length > 0 ? evaluate(fallback, scope) : Reference.named(pattern.text));
    bind(pattern, key === "" ? NOTHING : (given ?? byDefault()), scope);
  }
  const { via } = program.call;
  const label = outer.file === "" ? undefined : program.walk.label(outer.file);
  if (label && !outer.file.startsWith("/dev/") && !via.includes(label)) program.call = through(program.call, label);
  program.reading.push(routine);
  const last = runBlock(routine.body, scope);
  program.reading.pop();
  program.call = { ...program.call, via };
  const result = scope.result === undefined ? last : either(scope.result, last);
  results.set(key, result);
  return result;
}

/** Declares a name, or the names in a destructuring pattern. */
export function bind(pattern: Token, value: Value, scope: Scope): void {
  if (pattern.kind !== "group") {
    scope.names.set(pattern.text, value);
    return;
  }
  for (const [index, item] of splitItems(pattern.items).entries()) {
    const sign = item.findIndex(({ text }) => text === "=");
    const [first, second, third] = sign < 0 ? item : item.slice(0, sign);
    const isRest = first?.text === "..." || first?.text === "*";
    const target = isRest ? second : second?.text === ":" ? third : first;
    if (!first || !target) continue;
    const rest = Array.isArray(value) ? value.slice(index) : value;
    const member = isRest ? rest : memberOf(value, pattern.text === "{" ? first.text : String(index), scope);
    const isMissing = sign >= 0 && member instanceof Reference && member.isUnset;
    bind(target, isMissing ? evaluate(item.slice(sign + 1), scope) : member, scope);
  }
}

function fingerprint(value: Value): string {
  if (!(value instanceof Reference)) return toText(value);
  return value.steps.map(({ name, args }) => `${name}(${args?.list.map((item) => toText(item, 3)) ?? ""})`).join(".");
}
