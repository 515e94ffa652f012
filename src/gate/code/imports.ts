import { memberOf } from "./members.ts";
import { type Cursor, isGroup, splitItems, type Token } from "./reading/tokens.ts";
import type { Scope } from "./scope.ts";
import { Reference, type Value } from "./values.ts";

/** Reads an `import`, `from` or `use` statement, and binds its names. */
export function readImport(cursor: Cursor, scope: Scope): void {
  const [keyword, ...tokens] = cursor.takeUntil(({ text }) => text === ";");
  const { language } = scope.program;
  if (language === "javascript") importScript(tokens, scope);
  else if (language === "python" && keyword?.text === "from") importNames(tokens, scope);
  else if (language === "python") for (const item of splitItems(tokens)) importModule(item, scope);
  else if (language === "php") {
    const { name, alias } = renaming(tokens);
    scope.names.set(alias ?? name.replace(/.*\\/, ""), Reference.named(name));
  }
}

function renaming(tokens: readonly Token[]): { name: string; alias?: string } {
  const at = tokens.findIndex(({ text }) => text === "as");
  const name = (at < 0 ? tokens : tokens.slice(0, at)).map(({ text }) => text).join("");
  return { name, alias: at < 0 ? undefined : tokens[at + 1]?.text };
}

function importModule(tokens: readonly Token[], scope: Scope): void {
  const { name, alias } = renaming(tokens);
  const module = scope.program.import(name, scope);
  const [first = "", ...rest] = name.split(".");
  const nested = (): Value => rest.reduceRight<Value>((inner, key) => new Map([[key, inner]]), module);
  scope.names.set(alias ?? first, alias ? module : module instanceof Reference ? Reference.named(first) : nested());
}

function importNames(tokens: readonly Token[], scope: Scope): void {
  const at = tokens.findIndex(({ text }) => text === "import");
  const source = renaming(tokens.slice(0, at)).name;
  const module = scope.program.import(source, scope);
  const list = tokens.slice(at + 1).flatMap((token) => (isGroup(token, "(") ? token.items : [token]));
  for (const { name, alias } of splitItems(list).map(renaming)) {
    if (name === "*" && module instanceof Map)
      for (const [key, value] of module) if (!key.startsWith("_")) scope.names.set(key, value);
    const own = module instanceof Map ? module.get(name) : undefined;
    const submodule = own ?? scope.program.import(`${source.endsWith(".") ? source : `${source}.`}${name}`, scope);
    scope.names.set(alias ?? name, submodule);
  }
}

function importScript(tokens: readonly Token[], scope: Scope): void {
  const source = tokens.find((token) => token.kind === "string")?.parts[0];
  if (typeof source !== "string" || tokens[0]?.text === "type") return;
  const module = scope.program.import(source, scope);
  const clause = tokens.slice(
    0,
    Math.max(
      0,
      tokens.findIndex(({ text }) => text === "from"),
    ),
  );
  for (const item of splitItems(clause)) {
    const [first] = item;
    if (isGroup(first, "{")) {
      for (const { name, alias } of splitItems(first.items).map(renaming))
        scope.names.set(alias ?? name, memberOf(module, name, scope));
    } else {
      const preferred = item.length === 1 && module instanceof Map ? module.get("default") : undefined;
      scope.names.set(item.at(-1)?.text ?? "", preferred ?? module);
    }
  }
}
