import { phrases } from "../../support/phrases.ts";
import { spellOutNegation } from "./negation.ts";
import { readWords, type Word } from "./words.ts";

export interface Term extends Word {
  negated: boolean;
  /** Terms with no small word between them share a number: "storage layer", "admin pages". */
  phrase: number;
  /** The preposition, conjunction or light verb that opens its phrase. */
  lead: string;
  /** It is the clause's verb, as far as its place shows, and so modifies no noun. */
  verb?: boolean;
}

export interface Clause {
  /**
   * A `label` stands before a colon, and a `condition` follows "if": both say where a rule applies.
   * An `aside` is a reason or stands in brackets.
   */
  role: "main" | "label" | "condition" | "exception" | "aside";
  /** Counted from 0. */
  sentence: number;
  /** Its content words and light words. */
  terms: Term[];
  /** It says "it" or "them" of something named before. */
  refersBack?: boolean;
}

const ROLE_AFTER: Record<string, Clause["role"]> = {
  if: "condition",
  unless: "exception",
  because: "aside",
  "(": "aside",
};
const LEADS = new Set(["for", "in", "on", "to", "from", "by", "with", "of", "and", "or", "be"]);
const LIGHT_VERBS = new Set(["use", "add", "create", "keep", "go", "need", "run", "know"]);
const CONTRAST = /^(?:instead of|rather than|without|вместо|без|而不是)$/i;
const OMITTING = phrases("skip*, omit*, forget, avoid*, leave, пропус*, 跳过");
/** Light as nouns ("this change", "storage changes"), but the point of a rule as verbs ("never change it"). */
const AS_VERB: Record<string, string> = { change: "edit", touch: "edit", fix: "repair", format: "format" };

const IMPERATIVE = phrases(`
  ^(build|render|map|wrap|pin|sign|tag|log|mock|return|catch|validate|document|update|bump|delete|remove|edit|generate|regenerate)$
  ^(squash|rebase|translate|install|import|throw|report|request|mail|email|forward|ask|tell|ping|paginate|cache|check|handle|split|extract|read|load|fetch)$`);

/** Splits text into clauses, and marks each term that a negation reaches. */
export function readClauses(text: string): Clause[] {
  const words = readWords(spellOutNegation(text));
  const reader = new ClauseReader();
  for (const position of words.keys()) reader.read(words, position);
  reader.open("main");
  return reader.clauses;
}

class ClauseReader {
  readonly clauses: Clause[] = [];
  private clause: Clause = { role: "main", sentence: 0, terms: [] };
  private negated = false;
  private phrase = 0;
  private lead = "";

  read(words: Word[], position: number): void {
    const [previous, word, next] = [words[position - 1], words[position] as Word, words[position + 1]];
    if (word.kind === "content" || word.kind === "light") {
      const { negated, phrase, lead } = this;
      const term = { ...readRole(word, previous, next, words[position + 2]), negated, phrase, lead };
      this.clause.terms.push(term);
      if (term.verb) [this.phrase, this.lead] = [phrase + 1, term.kind === "light" ? term.key : "do"];
      return;
    }
    this.phrase++;
    if (LEADS.has(word.key)) this.lead = word.key;
    else if (word.key !== "the" && word.key !== "this") this.lead = "";
    if (word.key === "it") this.clause.refersBack = true;
    else if (word.key === "not" || word.key === "banned") this.readNegation(word, previous);
    // "Skip it and tell Wen" negates only its first half.
    else if (word.key === "and" && next?.key === "contact") this.negated = false;
    else if (word.key === "," && continuesList(words, position)) this.lead = "and";
    // "Avoid: lodash" is not over at its colon.
    else if (word.key === ":" && this.negated && contentOf([this.clause]).length === 0) this.lead = "";
    else this.readBreak(word, next, words.at(-1)?.key === "?");
  }

  open(role: Clause["role"], sentence = this.clause.sentence): void {
    if (this.negated && !this.clause.terms.some(({ negated, kind }) => negated && kind === "content"))
      this.negateBackwards();
    if (this.clause.terms.length > 0) this.clauses.push(this.clause);
    this.clause = { role, sentence, terms: [] };
    this.negated = false;
    this.lead = "";
  }

  private readNegation({ key, text }: Word, previous: Word | undefined): void {
    if (CONTRAST.test(text)) {
      const reversed = !this.negated;
      this.open(reversed ? this.clause.role : "exception");
      this.negated = reversed;
      return;
    }
    // "Mocks are not welcome" and "mocks are banned" reject their subject.
    if (key === "banned" || (previous?.key === "be" && /^[a-z]/i.test(previous.text) && /^n/i.test(text)))
      negate(this.clause);
    this.negated = OMITTING.test(text) ? !this.negated : true;
  }

  /** With nothing after it, a negation rejects what came before: "Lombok: no", "emoji not needed". */
  private negateBackwards(): void {
    const label = this.clauses.at(-1);
    if (contentOf([this.clause]).length > 0) negate(this.clause);
    else if (label?.role === "label" && label.sentence === this.clause.sentence) {
      label.role = "main";
      negate(label);
    }
  }

  private readBreak(word: Word, next: Word | undefined, inQuestion: boolean): void {
    const { key } = word;
    const role = ROLE_AFTER[key];
    if (key === "." || key === "?") this.open("main", this.clause.sentence + 1);
    else if ([":", "-", ",", ";", ")", "but"].includes(key) || drawsConclusion(word, next)) {
      const labels = key === "," ? isFronted : [":", "-"].includes(key) ? isLabel : undefined;
      if (labels?.(this.clause, this.clauses)) this.clause.role = "label";
      this.open("main");
    }
    // "When does it start?" is no condition.
    else if (role && !(key === "if" && inQuestion && next?.key === "be")) this.open(role);
  }
}

function readRole(
  word: Word,
  previous: Word | undefined,
  next: Word | undefined,
  third: Word | undefined,
): Word & Pick<Term, "verb"> {
  if (word.kind === "light" && LIGHT_VERBS.has(word.key)) return { ...word, verb: true };
  const text = word.text.toLowerCase();
  const opens = !previous || [".", ",", ";", ":", "-", "to"].includes(previous.key);
  const afterSubject = /^(?:i|we|not|never|always|just|please)$/i.test(previous?.text ?? "");
  const meaning = (opens || afterSubject) && Object.hasOwn(AS_VERB, text) && AS_VERB[text];
  if (meaning) return { ...word, key: meaning, kind: "content", verb: true };
  const isVerb = afterSubject
    ? previous?.key === "i" || IMPERATIVE.test(text)
    : opens && IMPERATIVE.test(text) && !isSubject(next, third);
  return isVerb && next?.key !== ":" ? { ...word, verb: true } : word;
}

/** "Report jobs go on the slow queue" has a verb of its own, where "Report bugs to Ana" opens with one. */
function isSubject(noun: Word | undefined, verb: Word | undefined): boolean {
  if (!noun?.text.endsWith("s") || noun.kind === "grammar" || !verb || /(?:ed|ing)$/.test(verb.text)) return false;
  return ["be", "go", "use", "need", "run", "keep", "prefix", "suffix"].includes(verb.key);
}

export function contentOf(clauses: readonly Clause[]): Term[] {
  return clauses.flatMap(({ terms }) => terms.filter(({ kind }) => kind === "content"));
}

/** The terms, grouped by phrase. */
export function phrasesOf(terms: readonly Term[]): Term[][] {
  const groups: Term[][] = [];
  for (const term of terms) {
    const last = groups.at(-1);
    if (last?.[0]?.phrase === term.phrase) last.push(term);
    else groups.push([term]);
  }
  return groups;
}

/** "It is generated, so leave it alone" ends with the rule, where "so that it is tested" ends with a reason. */
function drawsConclusion(word: Word, next: Word | undefined): boolean {
  if (!/^(?:so|поэтому|所以)$/i.test(word.text) || !next) return false;
  return next.key === "not" || LIGHT_VERBS.has(next.key) || /^(?:do|always|please|just)$/i.test(next.text);
}

function negate(clause: Clause): void {
  for (const term of clause.terms) term.negated = true;
}

function opensSentence(clause: Clause, earlier: Clause[]): boolean {
  return clause.role === "main" && earlier.at(-1)?.sentence !== clause.sentence;
}

function isLabel(clause: Clause, earlier: Clause[]): boolean {
  const { terms } = clause;
  return (
    opensSentence(clause, earlier) && terms.length <= 5 && !terms.some(({ negated, key }) => negated || key === "use")
  );
}

/** "For admin pages, use Tera." */
function isFronted(clause: Clause, earlier: Clause[]): boolean {
  return opensSentence(clause, earlier) && ["for", "in", "on", "of"].includes(clause.terms[0]?.lead ?? "");
}

/** "No lodash, moment or jQuery" goes on after its comma; "No lodash, use the built-ins" does not. */
function continuesList(words: Word[], comma: number): boolean {
  const next = words.slice(comma + 1, comma + 4);
  const end = next.findIndex(({ kind }) => kind !== "content");
  return end > 0 && ["and", "or", ","].includes(next[end]?.key ?? "") && words[comma - 1]?.kind === "content";
}
