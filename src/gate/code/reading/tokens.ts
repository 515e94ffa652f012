export type Language = "python" | "javascript" | "ruby" | "perl" | "php";

/** Literal text, or the source of an expression that is filled in. */
export type Part = string | { code: string };

export interface Group {
  kind: "group";
  /** `block` is a body that indentation or `end` closes. */
  text: "(" | "[" | "{" | "block";
  items: Token[];
}

export interface Text {
  kind: "string";
  text: "";
  parts: Part[];
  /** Backticks and their kin, which run the text in a shell. */
  runs?: boolean;
}

/** The end of a statement is the sign `;`, however it is written. */
export type Token = Group | Text | { kind: "name" | "sign"; text: string };

export function textToken(parts: Part[], runs = false): Text {
  return { kind: "string", text: "", parts, runs };
}

export function isGroup(token: Token | undefined, ...brackets: Group["text"][]): token is Group {
  return token?.kind === "group" && brackets.includes(token.text);
}

export function isBody(token: Token | undefined): token is Group {
  return isGroup(token, "{", "block");
}

/** The stretches between commas and ends of statements. */
export function splitItems(tokens: readonly Token[]): Token[][] {
  const items: Token[][] = [[]];
  for (const token of tokens) {
    if (token.text === "," || token.text === ";") items.push([]);
    else items.at(-1)?.push(token);
  }
  return items.filter((item) => item.length > 0);
}

/** A place in a list of tokens. */
export class Cursor {
  readonly tokens: readonly Token[];
  at = 0;

  constructor(tokens: readonly Token[]) {
    this.tokens = tokens;
  }

  get isDone(): boolean {
    return this.at >= this.tokens.length;
  }

  peek(ahead = 0): Token | undefined {
    return this.tokens[this.at + ahead];
  }

  next(): Token | undefined {
    return this.tokens[this.at++];
  }

  /** Steps over the next token if it is one of these, and returns its text. */
  accept(...texts: string[]): string | undefined {
    return texts.includes(this.peek()?.text ?? "") ? this.next()?.text : undefined;
  }

  /** Takes the tokens in front of the first one that ends the stretch. */
  takeUntil(ends: (token: Token) => boolean): Token[] {
    const from = this.at;
    for (let token = this.peek(); token && !ends(token); token = this.peek()) this.at++;
    return this.tokens.slice(from, this.at);
  }
}
