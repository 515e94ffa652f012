import { isProductionLike } from "../../workspace/config/vocabulary.ts";
import { type Site, variable } from "../site.ts";
import { isForeign, rough, unknown } from "../unknown.ts";
import type { Walk } from "../walk.ts";
import { Bindings } from "./bindings.ts";
import type { Function as FunctionNode } from "./syntax.ts";

/** A string, an array, or null once the variable is unset. */
export type Value = string | readonly string[] | null;

export interface ShellFunction {
  body: FunctionNode["body"];
  /** The script that defines it, and how that was reached. */
  file: string;
  via: readonly string[];
}

/** Where `exit`, `return`, `break` and `continue` leave their shell, for the construct that they jump to. */
export type Jumps = { exit: Shell[] } & Partial<Record<"return" | "break" | "continue", Shell[]>>;

/** The arguments of a script when nothing is known of them, not even their number. */
export const ANY_ARGS: readonly string[] = [unknown("$@")];

/** The state of a shell on one path through a script. Where a condition cannot be decided, it forks and joins again. */
export class Shell {
  readonly walk: Walk;
  site: Site;
  /** `$0`. */
  name: string;
  /** `$BASH_SOURCE`. */
  file: string;
  args: readonly string[];
  /** Whether the last command succeeded, where that is certain. */
  status: boolean | undefined;
  /** What has been printed so far; undefined when nothing reads it. */
  output: string | undefined;
  variables: Bindings<Value> = new Bindings();
  functions: Bindings<ShellFunction> = new Bindings();
  exported: ReadonlySet<string> = new Set();
  exportsAll = false;
  folderStack: readonly string[] = [];
  jumps: Jumps = { exit: [] };
  /** What the running function's `local`s hide. */
  hidden: Map<string, readonly (Value | undefined)[]> | undefined;
  traps: string[] = [];
  aliases: Map<string, string> = new Map();

  constructor(walk: Walk, site: Site, name: string, args: readonly string[]) {
    this.walk = walk;
    this.site = site;
    this.name = name;
    this.file = name;
    this.args = args;
  }

  fork(): Shell {
    const copy = Object.assign(new Shell(this.walk, this.site, this.name, this.args), this);
    copy.variables = this.variables.copy();
    copy.functions = this.functions.copy();
    return copy;
  }

  /** Undefined when nothing that we can see has set it. */
  get(name: string): Value | undefined {
    const values = this.variables.get(name).map((value) => (value === undefined ? this.fromOutside(name) : value));
    if (values.length === 1) return values[0];
    const worst = values.find((value) => typeof value === "string" && (isProductionLike(value) || isForeign(value)));
    return worst ?? unknown(`$${name}`);
  }

  text(name: string): string | undefined {
    const value = this.get(name);
    return (typeof value === "string" ? value : value?.[0]) ?? undefined;
  }

  set(name: string, value: Value): void {
    this.variables.set(name, [value]);
    if (this.exportsAll || variable(this.site, name) !== undefined) this.export(name);
  }

  forget(name: string): void {
    this.set(name, unknown(`$${name}`));
  }

  export(name: string): void {
    if (!this.exported.has(name)) this.exported = new Set(this.exported).add(name);
  }

  print(text: string): void {
    if (this.output !== undefined) this.output += this.walk.allowance.text(text);
  }

  /** Where a program that this shell starts will run. */
  childSite(): Site {
    if (this.exported.size === 0) return this.site;
    const exported = Object.fromEntries([...this.exported].map((name) => [name, this.text(name)]));
    return { ...this.site, assigned: { ...this.site.assigned, ...exported } };
  }

  private fromOutside(name: string): Value | undefined {
    if (name === "PWD") return this.site.cwd;
    if (name === "BASH_SOURCE") return [this.file];
    return variable(this.site, name);
  }
}

/** Joins the paths that are still running. The first one decides the folder. */
export function join(...paths: (Shell | undefined)[]): Shell | undefined {
  const [first, ...others] = paths.filter((shell) => shell !== undefined);
  if (!first) return undefined;
  for (const other of others) {
    first.variables.absorb(other.variables, (name) => unknown(`$${name}`));
    first.functions.absorb(other.functions, () => undefined);
    if (other.exported !== first.exported) first.exported = new Set([...first.exported, ...other.exported]);
    if (first.status !== other.status) first.status = undefined;
    if (first.args !== other.args && first.args.join("\0") !== other.args.join("\0")) first.args = ANY_ARGS;
    if (first.output !== other.output) first.output = eitherOutput(first.output ?? "", other.output ?? "");
  }
  return first;
}

/** The path on which the last command succeeded, and the one on which it failed. */
export function split(shell: Shell | undefined): [Shell | undefined, Shell | undefined] {
  if (shell?.status !== undefined) return shell.status ? [shell, undefined] : [undefined, shell];
  return shell ? [withStatus(shell.fork(), true), withStatus(shell, false)] : [undefined, undefined];
}

export function withStatus(shell: Shell, status: boolean | undefined): Shell {
  shell.status = status;
  return shell;
}

function eitherOutput(first: string, second: string): string {
  // A script that asks where it is, with `cd "$folder" && pwd`, does not go on without an answer.
  if (second === "" && /^\/.*\n$/.test(first)) return first;
  const known = new Set(first.split("\n"));
  const more = second.split("\n").filter((line) => !known.has(line));
  return rough([first, ...more].join("\n"));
}
