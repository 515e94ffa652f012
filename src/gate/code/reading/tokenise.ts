import { MAX_DEPTH, tooDeep } from "../../limits.ts";
import { matchAt, readHereDocument, readLiteral } from "./literals.ts";
import { type Group, type Language, type Text, type Token, textToken } from "./tokens.ts";

const SPACE = /[ \t\r\f]+|\\\n/y;
const BLANK_LINES = /\s*\n/y;
const SLASH_COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|^#!.*/y;
const HASH_COMMENT =
  /#.*|(?<=^|\n)=(?:begin|pod|head1)[\s\S]*?(?:\n=(?:end|cut)|$)|(?:__END__|__HALT_COMPILER)[\s\S]*/y;
const SIGN = /===?|!==?|=>|->|\?->|::|\?\.|\?\?=?|&&|&\.|\|\|=?|\.\.\.|\*\*|[-+*<>:]=|<<|[\s\S]/y;
const NAMES: Readonly<Record<Language, RegExp>> = {
  python: /\w+/y,
  javascript: /#?[\w$]+/y,
  ruby: /[@$]{0,2}\w+(?:[?!](?!=))?/y,
  perl: /[@$]?\w+/y,
  php: /[$\\]?\w+(?:\\\w+)*/y,
};
/** A value cannot end with these, so what follows them starts one. */
const OPENING_WORDS =
  /^(?:return|typeof|case|in|of|if|unless|and|or|not|when|await|else|print|split|system|exec|sh|puts)$/;
const PYTHON_BLOCKS = /^(?:if|elif|else|for|while|with|try|except|finally|def|class|async|match|case)$/;

interface Frame {
  group: Group;
  /** In Python, the indentation of the line that opened the block. */
  indent: number;
  /** What the statement that is being read starts with. */
  firstWord?: string;
  /** In Ruby, a block opens when this line ends. */
  awaitsBlock?: boolean;
}

/** Reads source into tokens, with brackets and blocks as groups. It accepts any text, and drops comments. */
export function tokenise(source: string, language: Language): Token[] {
  return new Tokeniser(source, language).run();
}

class Tokeniser {
  private readonly source: string;
  private readonly language: Language;
  private readonly outer: Frame[] = [];
  private frame: Frame = { group: { kind: "group", text: "block", items: [] }, indent: -1 };
  private readonly hereDocuments: { token: Text; opener: string }[] = [];
  private at = 0;
  private indent = 0;

  constructor(source: string, language: Language) {
    this.source = source;
    this.language = language;
  }

  run(): Token[] {
    const { items } = this.frame.group;
    while (this.at < this.source.length) this.readToken();
    return items;
  }

  private get last(): Token | undefined {
    return this.frame.group.items.at(-1);
  }

  private take(pattern: RegExp): string | undefined {
    const text = matchAt(pattern, this.source, this.at)?.[0];
    this.at += text?.length ?? 0;
    return text;
  }

  private add(token: Token): void {
    const { frame } = this;
    frame.group.items.push(token);
    frame.firstWord = token.text === ";" || token.text === "block" ? undefined : (frame.firstWord ?? token.text);
  }

  private readToken(): void {
    const { language, last } = this;
    if (this.take(SPACE) || this.skipComment()) return;
    const followsValue = last !== undefined && last.kind !== "sign" && !OPENING_WORDS.test(last.text);
    const literal = readLiteral(this.source, this.at, language, followsValue || last?.text === "->");
    if (literal) {
      this.at = literal.end;
      if (literal.token) this.add(literal.token);
      return;
    }
    const isDynamic = language !== "python" && language !== "javascript";
    const opener = isDynamic ? this.take(/<<<\s*["']?\w+["']?|<<[~-]?(?:["'`]\w+["'`]|[A-Z_]+\b)/y) : undefined;
    const constant = opener ?? this.take(/\d[\w.]*/y) ?? (language === "ruby" ? this.take(/:\w+[?!]?/y) : undefined);
    if (constant !== undefined) {
      const token = textToken([constant.replace(/^:/, "")], constant.includes("`"));
      if (opener) this.hereDocuments.push({ token, opener });
      this.add(token);
      return;
    }
    const name = this.take(NAMES[language]);
    if (name === undefined) this.readSign(this.take(SIGN) ?? "");
    else if (language === "ruby") this.readRubyWord(name);
    else this.add({ kind: "name", text: name });
  }

  private skipComment(): boolean {
    const { language } = this;
    const usesSlashes = language === "javascript" || language === "php";
    if (language === "perl" && this.take(/\$#/y)) return true;
    return Boolean((usesSlashes && this.take(SLASH_COMMENT)) || (language !== "javascript" && this.take(HASH_COMMENT)));
  }

  private readSign(sign: string): void {
    if (sign === "\n") this.endLine();
    else if (sign === "(" || sign === "[" || sign === "{") this.open(sign);
    else if (sign === ")" || sign === "]" || sign === "}") this.closeBracket();
    else if (sign === ";" && this.frame.awaitsBlock) this.open("block");
    else if (sign === ":" && this.language === "python" && this.startsPythonBlock()) this.open("block");
    else this.add({ kind: "sign", text: sign });
  }

  private open(text: Group["text"]): void {
    const group: Group = { kind: "group", text, items: [] };
    if (text === "block") this.frame.awaitsBlock = false;
    this.add(group);
    if (this.outer.push(this.frame) > MAX_DEPTH) throw tooDeep();
    this.frame = { group, indent: this.indent };
  }

  private close(): void {
    this.frame = this.outer.pop() ?? this.frame;
  }

  private closeBracket(): void {
    if (![...this.outer, this.frame].some(({ group }) => group.text !== "block")) return;
    while (this.frame.group.text === "block") this.close();
    this.close();
  }

  private startsPythonBlock(): boolean {
    return this.frame.group.text === "block" && PYTHON_BLOCKS.test(this.frame.firstWord ?? "");
  }

  private endLine(): void {
    const { language, last } = this;
    const pending = this.hereDocuments.splice(0);
    for (const [index, { token, opener }] of pending.entries()) {
      ({ parts: token.parts, end: this.at } = readHereDocument(
        this.source,
        this.at + Math.min(index, 1),
        opener,
        language,
      ));
    }
    this.take(BLANK_LINES);
    if (language === "perl" || language === "php" || /[([]/.test(this.frame.group.text)) return;
    if (language === "python") this.startPythonLine();
    else if (this.frame.awaitsBlock && last?.kind !== "sign") this.open("block");
    else if (last && last.kind !== "sign" && !matchAt(/\s*(?:&?\.|\?|:(?!\w)|&&|\|\||\+ )/y, this.source, this.at)) {
      this.add({ kind: "sign", text: ";" });
    }
  }

  private startPythonLine(): void {
    if (this.frame.group.text !== "block" || matchAt(/[ \t]*(?:#|\r?\n|$)/y, this.source, this.at)) return;
    this.indent = this.take(/[ \t]*/y)?.length ?? 0;
    while (this.frame.indent >= this.indent && this.frame.group.text === "block") this.close();
    this.add({ kind: "sign", text: ";" });
  }

  private readRubyWord(word: string): void {
    const before = this.last?.text ?? ";";
    const isKeyword = before !== "." && this.source[this.at] !== ":";
    const continues = isKeyword && /^(?:else|elsif|when|rescue|ensure)$/.test(word);
    if ((continues || (isKeyword && word === "end")) && this.frame.group.text === "block") this.close();
    if (isKeyword && word === "end") return;
    if (isKeyword && /^(?:do|begin|then)$/.test(word)) {
      this.open("block");
      return;
    }
    const opens =
      /^(?:def|class|module|case)$/.test(word) ||
      (/^(?:if|unless|while|until|for)$/.test(word) && /^[;=|]/.test(before));
    const isEndless = word === "def" && matchAt(/ +[\w.?!]+(?:\([^)\n]*\))? += /y, this.source, this.at);
    this.add({ kind: "name", text: word });
    if (isKeyword && word === "else") this.open("block");
    else if (continues || (isKeyword && opens && !isEndless)) this.frame.awaitsBlock = true;
  }
}
