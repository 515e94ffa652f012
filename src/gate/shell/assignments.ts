import { expandText, expandWord } from "./expand.ts";
import { type Shell, withStatus } from "./shell.ts";
import type { Assignment, CommandArgument, Word } from "./syntax.ts";

export const DECLARATIONS: ReadonlySet<string> = new Set(["export", "local", "declare", "typeset", "readonly"]);

/** `before` runs between reading the value and storing it, which is when `local` hides the old one. */
export function assign(node: Assignment, shell: Shell, before?: () => void): void {
  const { name, value, append, index } = node;
  const old = append ? (shell.get(name) ?? []) : [];
  const oldItems = typeof old === "string" ? [old] : old;
  const result =
    value.type === "Word" ? expandText(value, shell) : value.elements.flatMap((word) => items(name, word, shell));
  before?.();
  if (typeof result !== "string") shell.set(name, [...oldItems, ...result]);
  else if (index) setElement(name, expandText(index, shell), result, shell);
  else shell.set(name, shell.walk.allowance.text((oldItems[0] ?? "") + result));
}

/** `export`, `local` and their kin. */
export function declare(builtin: string, args: readonly CommandArgument[], shell: Shell): Shell {
  const flags = args.map((item) => (/^-\w+$/.test(item.text) ? item.text : "")).join("");
  const isLocal = builtin !== "export" && builtin !== "readonly" && !flags.includes("g");
  const prepare = (name: string): void => {
    if (isLocal && shell.hidden && !shell.hidden.has(name)) shell.hidden.set(name, shell.variables.get(name));
    if (builtin === "export" || flags.includes("x")) shell.export(name);
  };
  if (flags.includes("f") && (builtin === "export" || flags.includes("x"))) {
    shell.site = { ...shell.site, functions: shell.functions.copy() };
  }
  for (const item of /[fFp]/.test(flags) ? [] : args) {
    if (item.type === "Assignment") {
      assign(item, shell, () => prepare(item.name));
      if (/[ni]/.test(flags)) shell.forget(item.name);
      continue;
    }
    for (const word of expandWord(item, shell)) {
      const [, name, value] = /^([A-Za-z_]\w*)(?:=([\s\S]*))?$/.exec(word) ?? [];
      if (name === undefined) continue;
      prepare(name);
      if (value !== undefined || (isLocal && shell.hidden)) shell.set(name, value ?? null);
    }
  }
  return withStatus(shell, undefined);
}

function items(name: string, word: Word, shell: Shell): string[] {
  if (!/^\[[^\]]+\]=/.test(word.text)) return expandWord(word, shell);
  const [, key = "", value = ""] = /^\[([^\]]*)\]=([\s\S]*)/.exec(expandText(word, shell)) ?? [];
  shell.variables.set(`${name}[${key}]`, [value]);
  return [value];
}

function setElement(name: string, key: string, value: string, shell: Shell): void {
  const old = shell.get(name) ?? [];
  shell.variables.set(`${name}[${key}]`, [value]);
  shell.set(name, [...(typeof old === "string" ? [old] : old), value]);
}
