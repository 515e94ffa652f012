import { essence } from "../essence.ts";
import { spell, stringValue } from "../spell.ts";
import { type Declaration, declared } from "../surface.ts";
import type { Syntax } from "../syntax.ts";
import type { Language } from "./language.ts";

export const ruby: Language = {
  name: "Ruby",
  grammar: "ruby",
  files: /\.(rb|rake|ru|gemspec)$|(^|\/)(Gemfile|Rakefile)$/,
  interpreter: /\bruby/,
  unpublished: /_(spec|test)\.rb$|(^|\/)(spec\/|test_[^/]*$|Gemfile$)/,
  declarations: (root) => new Body("").read(root),
};

const SECTIONS = new Set(["public", "protected", "private", "module_function"]);
const BRANCHING = [
  "if",
  "unless",
  "then",
  "else",
  "elsif",
  "begin",
  "if_modifier",
  "unless_modifier",
  "body_statement",
];
const ACCESSORS: Record<string, string[]> = {
  attr: [""],
  attr_reader: [""],
  attr_writer: ["="],
  attr_accessor: ["", "="],
};
/** Calls in a class body that give it public methods or fields, named by their first argument. */
const DEFINING =
  /^(include|extend|prepend|delegate|def_(instance_)?delegators?|[cm]attr_\w+|class_attribute|attributes?|enum|scope|has_(one|many|and_belongs_to_many)|belongs_to|field|argument|expose|property|alias_attribute)$/;
/** Ruby makes these private whatever the section, and calls them itself. */
const ALWAYS_PRIVATE = /^(initialize_(copy|dup|clone)|respond_to_missing\?)$/;

/** The body of a file, class or module, read in order because visibility depends on what came before. */
class Body {
  private section = "public";
  private readonly found: Declaration[] = [];

  /** `prefix` is `self.` inside `class << self`. */
  constructor(private readonly prefix: string) {}

  read(scope: Syntax | undefined): Declaration[] {
    for (const node of scope?.parts ?? []) this.statement(node);
    return this.found.filter(({ name, isPublic }) => isPublic || /^[A-Z]/.test(name));
  }

  /** Returns the names of the methods that it defines, as `def` and `attr_reader` do for `private`. */
  private statement(node: Syntax): string[] {
    switch (node.type) {
      case "method":
        return this.define(node.name, parametersOf(node));
      case "singleton_method":
        this.found.push(declared(`self.${node.name}`, methodShape("public", parametersOf(node))));
        return [node.name];
      case "alias":
        return this.alias(node.parts);
      case "class":
      case "module":
        this.found.push(
          declared(
            node.name,
            `${node.type} ${spell(node.child("superclass"))}`,
            true,
            new Body("").read(node.child("body")),
          ),
        );
        return [];
      case "singleton_class":
        this.found.push(...new Body("self.").read(node.child("body")));
        return [];
      case "assignment":
        this.constant(node);
        return [];
      case "identifier":
        if (SECTIONS.has(node.text)) this.section = node.text;
        return [];
      case "call":
        if (!node.child("receiver") || node.child("receiver")?.is("self")) return this.call(node);
        this.readBlock(node, this.prefix);
        return [];
      default:
        return node.is(...BRANCHING) ? node.parts.flatMap((part) => this.statement(part)) : [];
    }
  }

  private call(node: Syntax): string[] {
    const method = node.child("method")?.text ?? "";
    const args = node.child("arguments")?.parts ?? [];
    const block = node.child("block");
    const suffixes = Object.hasOwn(ACCESSORS, method) ? ACCESSORS[method] : undefined;
    const names = (): string[] =>
      args.flatMap((arg) => (arg.is("method", "singleton_method", "call") ? this.statement(arg) : symbolsIn(arg)));
    if (suffixes)
      return names().flatMap((name) => suffixes.flatMap((suffix) => this.define(name + suffix, suffix && "value")));
    if (SECTIONS.has(method) && args.length === 0) this.section = method;
    else if (SECTIONS.has(method))
      this.setVisibility(
        names().map((name) => this.prefix + name),
        method,
      );
    else if (method === "private_class_method") this.hideClassMethods(names());
    else if (method === "private_constant") this.setVisibility(names(), "private");
    else if (method === "alias_method") return this.alias(args);
    else if (method === "define_method") return this.define(symbolsIn(args[0])[0] ?? "", parametersOf(block));
    else if (DEFINING.test(method)) this.defineByMacro(method, args);
    else this.readBlock(node, method === "class_methods" ? "self." : this.prefix);
    return [];
  }

  /** A block such as that of `included` or `class_eval` defines methods and classes too. */
  private readBlock(call: Syntax, prefix: string): void {
    this.found.push(...new Body(prefix).read(call.child("block")?.child("body")));
  }

  private define(name: string, parameters: string): string[] {
    const visibility = name === "initialize" ? "public" : ALWAYS_PRIVATE.test(name) ? "private" : this.section;
    this.found.push(declared(this.prefix + name, methodShape(visibility, parameters), visibility !== "private"));
    return [name];
  }

  private defineByMacro(macro: string, args: Syntax[]): void {
    const options = spell(
      args.filter((arg) => arg.is("pair")),
      essence,
    );
    const named = args.filter((arg) => !arg.is("pair", "lambda"));
    const names = named.length > 0 ? named.flatMap(symbolsIn) : [""];
    for (const name of names) this.found.push(declared(`${macro} ${name}`, options));
  }

  private alias([name, original]: Syntax[]): string[] {
    const [alias = ""] = symbolsIn(name);
    const target = this.found.findLast((each) => each.name === this.prefix + symbolsIn(original)[0]);
    this.found.push(declared(this.prefix + alias, target?.shape ?? "", target?.isPublic ?? true));
    return [alias];
  }

  private constant(assignment: Syntax): void {
    const name = assignment.child("left");
    const value = assignment.child("right");
    if (!name?.is("constant", "scope_resolution")) return;
    // `Point = Struct.new(:x, :y) do … end` is a class.
    const members = new Body("").read(value?.child("block")?.child("body"));
    this.found.push(declared(name.text, spell(value, essence).replace(/ \. freeze$/, ""), true, members));
  }

  private hideClassMethods(names: string[]): void {
    this.setVisibility(
      names.map((name) => `self.${name}`),
      "private",
    );
    if (names.includes("new")) this.found.push(declared("self.new", "private"));
  }

  private setVisibility(names: string[], visibility: string): void {
    for (const each of this.found.filter(({ name }) => names.includes(name))) {
      each.isPublic = visibility !== "private";
      each.shape = each.shape.replace(/^\w+(?= \()/, visibility);
    }
  }
}

function methodShape(visibility: string, parameters: string): string {
  return `${visibility} ( ${parameters} )`;
}

function parametersOf(node: Syntax | undefined): string {
  const all = node?.child("parameters")?.parts ?? [];
  const keywords = all.filter((parameter) => parameter.is("keyword_parameter")).map((keyword) => spell(keyword));
  const others = all
    .filter((parameter) => !parameter.is("keyword_parameter"))
    .map((other) => spell(other).replace(/^_(?=\w)/, ""));
  return [...others, ...keywords.sort()].join(" , ");
}

function symbolsIn(node: Syntax | undefined): string[] {
  if (!node) return [];
  if (node.is("array", "symbol_array", "splat_argument")) return node.parts.flatMap(symbolsIn);
  return [stringValue(node) ?? node.text.replace(/^:/, "")];
}
