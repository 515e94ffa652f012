import type { Program } from "./program.ts";
import { either, type Value } from "./values.ts";

/** The names that a module, class or function body can see. */
export class Scope {
  readonly program: Program;
  /** Empty for inline code. */
  readonly file: string;
  readonly names: Map<string, Value> = new Map();
  /** What the function has returned so far. */
  result: Value | undefined;
  /** How many conditions that cannot be decided enclose the statement being read. */
  doubt = 0;
  private readonly parent: Scope | undefined;

  constructor(program: Program, file: string, parent?: Scope) {
    this.program = program;
    this.file = file;
    this.parent = parent;
  }

  child(): Scope {
    return new Scope(this.program, this.file, this);
  }

  get(name: string): Value | undefined {
    return this.names.get(name) ?? this.parent?.get(name);
  }

  /** Changes the name where it is bound. Under doubt, or from another function, the earlier value may stand. */
  assign(name: string, value: Value): void {
    const owner = this.ownerOf(name) ?? (/^@/.test(name) ? this.ownerOf("self") : undefined) ?? this;
    const old = owner.names.get(name);
    const isCertain = old === undefined || (this.doubt === 0 && owner === this);
    owner.names.set(name, isCertain ? value : either(value, old));
    if (owner !== this)
      this.names.set(name, this.doubt === 0 ? value : either(value, this.names.get(name) ?? old ?? value));
  }

  doubting<T>(work: () => T): T {
    this.doubt++;
    const result = work();
    this.doubt--;
    return result;
  }

  private ownerOf(name: string): Scope | undefined {
    return this.names.has(name) ? this : this.parent?.ownerOf(name);
  }
}
