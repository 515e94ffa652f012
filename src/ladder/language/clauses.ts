import { phrases } from "../../support/phrases.ts";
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
/** Light as nouns ("this change", "storage changes"), but the point of a rule as verbs ("never change it"). */
const AS_VERB: Record<string, string> = { change: "edit", touch: "edit", fix: "repair", format: "format" };

const IMPERATIVE = phrases(`
  ^(build|render|map|wrap|pin|sign|tag|log|mock|return|catch|validate|document|update|bump|delete|remove|edit|generate|regenerate)$
  ^(squash|rebase|translate|install|import|throw|report|request|ask|tell|ping|paginate|cache|check|handle|split|extract|read|load)$`);

/** Splits text into clauses, and marks each term that a negation reaches. */
export function readClauses(text: string): Clause[] {
  const words = readWords(spellOutNegation(text));
  const clauses: Clause[] = [];
  let clause: Clause = { role: "main", sentence: 0, terms: [] };
  let negated = false;
  let phrase = 0;
  let lead = "";
  const open = (role: Clause["role"], sentence = clause.sentence): void => {
    if (clause.terms.length > 0) clauses.push(clause);
    clause = { role, sentence, terms: [] };
    negated = false;
    lead = "";
  };
  for (const [position, word] of words.entries()) {
    const previous = words[position - 1];
    if (word.kind === "content" || word.kind === "light") {
      const term = { ...readRole(word, previous, words[position + 1]), negated, phrase, lead };
      clause.terms.push(term);
      if (term.verb) [phrase, lead] = [phrase + 1, term.kind === "light" ? term.key : "do"];
      continue;
    }
    phrase++;
    // "Skip it and tell Wen" negates only its first half.
    if (word.key === "and" && words[position + 1]?.key === "contact") negated = false;
    if (word.key === "it") clause.refersBack = true;
    if (LEADS.has(word.key)) lead = word.key;
    else if (word.key !== "the" && word.key !== "this") lead = "";
    if (word.key === "." || word.key === "?") open("main", clause.sentence + 1);
    else if (word.key === "not" && CONTRAST.test(word.text)) {
      const reversed: boolean = !negated;
      open(negated ? "exception" : clause.role);
      negated = reversed;
    } else if (word.key === "not") {
      // "Mocks are not welcome" rejects its subject.
      if (previous?.key === "be" && /^[a-z]/i.test(previous.text) && /^n/i.test(word.text)) negate(clause);
      negated = /^(?:skip|omit|forget|avoid|leave|пропус|跳过)/i.test(word.text) ? !negated : true;
    } else if (word.key === "banned") {
      negate(clause);
      negated = true;
    } else if (word.key === ":" || word.key === "-") {
      if (isLabel(clause, clauses)) clause.role = "label";
      open("main");
    } else if (word.key === "," && continuesList(words, position)) lead = "and";
    else if ([",", ";", ")", "but"].includes(word.key)) {
      if (word.key === "," && isFronted(clause, clauses)) clause.role = "label";
      open("main");
    } else if (drawsConclusion(word, words[position + 1])) open("main");
    else if (
      ROLE_AFTER[word.key] &&
      !(word.key === "if" && words.at(-1)?.key === "?" && words[position + 1]?.key === "be")
    )
      open(ROLE_AFTER[word.key] ?? "main");
  }
  open("main");
  return clauses;
}

function readRole(word: Word, previous: Word | undefined, next: Word | undefined): Word & Pick<Term, "verb"> {
  if (word.kind === "light" && LIGHT_VERBS.has(word.key)) return { ...word, verb: true };
  const text = word.text.toLowerCase();
  const opens = !previous || [".", ",", ";", ":", "-", "to"].includes(previous.key);
  const afterSubject = /^(?:i|we|not|never|always|just|please)$/i.test(previous?.text ?? "");
  const meaning = (opens || afterSubject) && AS_VERB[text];
  if (meaning) return { ...word, key: meaning, kind: "content", verb: true };
  const isVerb = afterSubject ? previous?.key === "i" || IMPERATIVE.test(text) : opens && IMPERATIVE.test(text);
  return isVerb && next?.key !== ":" ? { ...word, verb: true } : word;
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

/** Rewrites the ways to reject something that use no negative word. */
function spellOutNegation(text: string): string {
  return text
    .replace(/\b(prefer(?:red)?\b[^.;,]{1,80}?) (?:over|to) (?!use|keep|have|see|write)/gi, "$1, not ")
    .replace(
      /\b(?:moved|moving|migrated|migrating|switched|switching) (?:away |over )?(?:from|off(?: of)?) ([^.;,]{1,60}?)(?: to |(?=[.;,]|$))/gi,
      "not $1; ",
    )
    .replace(/\b(?:replaced?|replacing) ([^.;,]{1,60}?) (?:with|by) /gi, "not $1; ")
    .replace(/\b(?:was|were|is|are|has been|is being) (?:replaced|superseded) by /gi, "banned; ")
    .replace(
      /\b(?:is|are|was|were|is being|are being) (?:gone|out|dead|dropped|removed|phased out|a no-go|a mistake|overkill)(?=[.;,]|$)/gi,
      "banned",
    )
    .replace(/\bleave ((?:[^.;,]|\.\w){1,40}?) (?:alone|untouched|as (?:it is|they are|is))\b/gi, "not edit $1")
    .replace(
      /\b(?:leave ([^.;,]{1,40}?) (?:to|for|out)\b|(?:we|i) (?:hate|dislike|dropped|ditched|removed) ([^.;,]{1,40}))/gi,
      "not $1$2 ",
    )
    .replace(/\bkeep ([^.;,]{1,40}?) out of /gi, "not put $1 in ");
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
