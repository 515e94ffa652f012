import { evaluate, readExpression } from "./expressions.ts";
import { readImport } from "./imports.ts";
import { Cursor, isBody, isGroup, splitItems, type Token } from "./reading/tokens.ts";
import { bind, defineRoutine, readRoutine } from "./routines.ts";
import type { Scope } from "./scope.ts";
import { either, NOTHING, Reference, type Value } from "./values.ts";

const MAX_ROUNDS = 30;
const DEFINES = /^(?:def|function|sub)$/;
const MODIFIERS = /^(?:export|default|async|public|private|protected|static|readonly|abstract|final|global|nonlocal)$/;
/** What these open may or may not run. */
const MAY_RUN = /^(?:while|until|catch|except|rescue|switch|case|when|match|else|elif|elsif|elseif)$/;
const COMMAND_DECORATORS = /^(?:command|task|session|callback|group)$/;

/** Reads the statements in order, taking every branch that cannot be ruled out. Returns the value of the last one. */
export function runBlock(tokens: readonly Token[], scope: Scope): Value {
  return scope.program.walk.allowance.deeper(() => {
    hoist(tokens, scope);
    const cursor = new Cursor(tokens);
    let last: Value = NOTHING;
    while (!cursor.isDone) {
      const from = cursor.at;
      if (!cursor.accept(";", ",")) last = runStatement(cursor, scope) ?? NOTHING;
      if (cursor.at === from) cursor.next();
    }
    return last;
  });
}

/** A function may be called above its definition. */
function hoist(tokens: readonly Token[], scope: Scope): void {
  for (const [index, token] of tokens.entries()) {
    if (!/^(?:function|sub)$/.test(token.text) || tokens[index + 1]?.kind !== "name") continue;
    const routine = readRoutine(new Cursor(tokens.slice(index + 1, index + 50)), scope);
    if (routine) scope.names.set(routine.name, routine);
  }
}

function runStatement(cursor: Cursor, scope: Scope): Value | undefined {
  const { language } = scope.program;
  const token = cursor.peek();
  const next = cursor.peek(1);
  const word = token?.kind === "name" && !/^[.=]$/.test(next?.text ?? "") ? token.text : "";
  if (isBody(token)) runBlock(token.items, scope);
  if (isBody(token) || (MODIFIERS.test(word) && next?.kind === "name")) cursor.next();
  else if (token?.text === "@" && language === "python") readDecorated(cursor, scope);
  else if (DEFINES.test(word) && next?.kind !== "group") define(cursor, scope);
  else if (word === "class" || (word === "module" && language === "ruby")) defineClass(cursor, scope);
  else if (/^(?:import|from|use)$/.test(word) && !isGroup(next, "(")) readImport(cursor, scope);
  else if (word === "if" || word === "unless") runConditional(cursor, scope);
  else if (word === "for" || word === "foreach") runLoop(cursor, scope);
  else if (word === "with" && language === "python") runWith(cursor, scope);
  else if (MAY_RUN.test(word) && !(word === "match" && isGroup(next, "("))) runDoubtful(cursor, scope);
  else if (cursor.accept("return")) {
    const value = cursor.peek()?.text === ";" ? NOTHING : readExpression(cursor, scope);
    scope.result = scope.result === undefined ? value : either(scope.result, value);
  } else if (cursor.accept("try", "finally", "ensure")) return undefined;
  else if (!(language === "javascript" && defineMethod(cursor, scope))) return runExpression(cursor, scope);
  return undefined;
}

/** In `x = 1 if y` the assignment is in doubt, though that is said only after it. */
function runExpression(cursor: Cursor, scope: Scope): Value {
  const { language } = scope.program;
  if ((language === "python" || language === "ruby") && assignSeveral(cursor, scope)) return NOTHING;
  if (language !== "ruby" && language !== "perl") return readExpression(cursor, scope);
  const from = cursor.at;
  const statement = cursor.takeUntil(({ text }) => text === ";" || text === "if" || text === "unless");
  const keyword = cursor.accept("if", "unless");
  if (keyword && statement.at(-1)?.text !== "=") {
    const condition = evaluate(
      cursor.takeUntil(({ text }) => text === ";"),
      scope,
    );
    return condition === (keyword === "unless") ? NOTHING : scope.doubting(() => runBlock(statement, scope));
  }
  cursor.at = from;
  return readExpression(cursor, scope);
}

/** `remote, branch = "origin", "main"`. */
function assignSeveral(cursor: Cursor, scope: Scope): boolean {
  const ahead = cursor.peek(1)?.text === "," ? cursor.tokens.slice(cursor.at, cursor.at + 20) : [];
  const end = ahead.findIndex(({ kind, text }) => kind !== "name" && text !== "," && text !== "*");
  if (ahead[end]?.text !== "=") return false;
  cursor.at += end + 1;
  const items = cursor.takeUntil(({ text }) => text === ";");
  bind(
    { kind: "group", text: "[", items: ahead.slice(0, end) },
    evaluate([{ kind: "group", text: "(", items }], scope),
    scope,
  );
  return true;
}

function define(cursor: Cursor, scope: Scope): void {
  const isDefault = [1, 2].some((back) => cursor.peek(-back)?.text === "default");
  cursor.next();
  const routine = readRoutine(cursor, scope);
  if (routine) scope.names.set(routine.name, routine);
  if (routine && isDefault) scope.names.set("default", routine);
}

/** `name(parameters) { … }` in a class or an object, perhaps with a return type. */
function defineMethod(cursor: Cursor, scope: Scope): boolean {
  const [name, parameters, after] = [0, 1, 2].map((ahead) => cursor.peek(ahead));
  if (name?.kind !== "name" || name.text === "function" || !isGroup(parameters, "(")) return false;
  const routine =
    isBody(after) || (after?.text === ":" && scope.names.has("this")) ? readRoutine(cursor, scope) : undefined;
  if (routine) scope.names.set(routine.name, routine);
  return routine !== undefined;
}

function readDecorated(cursor: Cursor, scope: Scope): void {
  const decorators = cursor.takeUntil(({ text }) => text === "def" || text === "class");
  if (!cursor.accept("def")) return;
  const routine = readRoutine(cursor, scope);
  if (!routine) return;
  scope.names.set(routine.name, routine);
  const at = decorators.findIndex(({ text }) => COMMAND_DECORATORS.test(text));
  if (at < 0) return;
  const options = decorators[at + 1];
  const given = isGroup(options, "(") ? options.items.find((token) => token.kind === "string")?.parts[0] : undefined;
  const isAlias = typeof given === "string" && /^[\w:-]+$/.test(given);
  scope.program.commands.push(routine, ...(isAlias ? [defineRoutine(given, [], routine.body, scope)] : []));
}

/** A class and all its instances are one map, of its methods and fields. */
function defineClass(cursor: Cursor, scope: Scope): void {
  const name = cursor.takeUntil(isBody)[1]?.text ?? "";
  const body = cursor.next();
  const members = scope.child();
  for (const alias of ["self", "this", "$this", "cls", "static"]) members.names.set(alias, members.names);
  members.names.set("__name__", name);
  scope.names.set(name, members.names);
  if (isBody(body)) runBlock(body.items, members);
}

/** The head of a construct, and its body: a block, or else the rest of the statement. */
function readClause(cursor: Cursor, scope: Scope): { head: Token[]; body: Token[] } {
  const { language } = scope.program;
  const hasBlocks = language === "python" || language === "ruby";
  const endsHead = ({ text }: Token): boolean => text === "block" || text === ";";
  if (language === "perl" && cursor.peek()?.kind === "name")
    return { head: cursor.takeUntil(isBody), body: [cursor.next() ?? []].flat() };
  const group = hasBlocks || !isGroup(cursor.peek(), "(") ? undefined : cursor.next();
  const head = hasBlocks ? cursor.takeUntil(endsHead) : isGroup(group, "(") ? group.items : [];
  if (!hasBlocks) cursor.accept(";");
  const body = isBody(cursor.peek()) ? [cursor.next() ?? []].flat() : cursor.takeUntil(({ text }) => text === ";");
  return { head, body };
}

function runConditional(cursor: Cursor, scope: Scope): void {
  let isSettled = false;
  let isCertain = true;
  for (let keyword = cursor.next()?.text; keyword !== undefined; keyword = nextBranch(cursor)) {
    const { head, body } = readClause(cursor, scope);
    if (isSettled) continue;
    const value: Value = keyword === "else" || evaluate(head, scope);
    const verdict: boolean | undefined = typeof value === "boolean" ? value !== (keyword === "unless") : undefined;
    isCertain &&= verdict !== undefined;
    isSettled = verdict === true;
    if (verdict !== false && isCertain) runBlock(body, scope);
    else if (verdict !== false) scope.doubting(() => runBlock(body, scope));
    if (keyword === "else") return;
  }
}

function nextBranch(cursor: Cursor): string | undefined {
  if (cursor.peek()?.text === ";" && /^el(?:se|if|sif|seif)$/.test(cursor.peek(1)?.text ?? "")) cursor.next();
  const keyword = cursor.accept("else", "elif", "elsif", "elseif");
  return keyword === "else" ? (cursor.accept("if") ?? keyword) : keyword;
}

function runDoubtful(cursor: Cursor, scope: Scope): void {
  cursor.next();
  const { head, body } = readClause(cursor, scope);
  scope.doubting(() => runBlock([...head, { kind: "sign", text: ";" }, ...body], scope));
}

function runLoop(cursor: Cursor, scope: Scope): void {
  cursor.next();
  cursor.accept("await");
  const { head, body } = readClause(cursor, scope);
  const words = head.filter(({ text }) => !/^(?:const|let|var|my)$/.test(text));
  const at = words.findIndex(({ text }) => /^(?:in|of|as)$/.test(text));
  const [left, right] = at < 0 ? [words.slice(0, 1), words.slice(1)] : [words.slice(0, at), words.slice(at + 1)];
  const [names, source] = words[at]?.text === "as" ? [right, left] : [left, right];
  const pattern: Token | undefined = names.length > 1 ? { kind: "group", text: "[", items: names } : names[0];
  for (const item of itemsOf(runBlock(source, scope))) {
    if (pattern) bind(pattern, item, scope);
    scope.doubting(() => runBlock(body, scope));
  }
}

/** The values that a loop over this one is read with. */
export function itemsOf(source: Value): Value[] {
  if (!Array.isArray(source)) return [source instanceof Reference ? source : NOTHING];
  return source.length > 0
    ? [...source.slice(0, MAX_ROUNDS), ...(source.length > MAX_ROUNDS ? [NOTHING] : [])]
    : [NOTHING];
}

function runWith(cursor: Cursor, scope: Scope): void {
  cursor.next();
  const { head, body } = readClause(cursor, scope);
  for (const item of splitItems(head.length === 1 && isGroup(head[0], "(") ? head[0].items : head)) {
    const at = item.findIndex(({ text }) => text === "as");
    const value = evaluate(at < 0 ? item : item.slice(0, at), scope);
    const name = at < 0 ? undefined : item[at + 1];
    if (name) bind(name, value, scope);
  }
  runBlock(body, scope);
}
