import { stemmer as stemEnglish } from "@orama/stemmers/english";
import { stemmer as stemRussian } from "@orama/stemmers/russian";
import { CONTENT, GRAMMAR, LIGHT, QUALIFIERS } from "./thesaurus.ts";

export interface Word {
  /** The same for every way to say it: a concept of the thesaurus, else a stem. */
  key: string;
  /** As it was written. */
  text: string;
  kind: "content" | "light" | "grammar" | "mark";
  /** Its group, for a word such as "staging" or "Redis". */
  qualifier?: string;
  /** It is written as a name or a value: in backticks, with a capital inside a sentence, or with a digit or a slash. */
  literal?: boolean;
  /** The thesaurus does not hold it. */
  unlisted?: boolean;
}

interface Token {
  text: string;
  /** The inline code that it is part of. */
  code?: string;
}

type Concept = Omit<Word, "text">;

interface Lexicon {
  /** By the words as written, so that "using" and "use", or "owns" and "own", can differ. */
  exact: Map<string, Concept>;
  stemmed: Map<string, Concept>;
  prefixes: Set<string>;
  chinese: RegExp;
  /** By stem, the concepts that have a form with that word in it. */
  conceptsWith: Map<string, string[]>;
}

const LONGEST_PHRASE = 4;
const TOKEN = new RegExp(
  [
    /https?:\/\/[^\s`)>]*[^\s`)>.,;?]/u,
    /\p{Script=Han}+/u,
    // A channel, a handle or a long option.
    /(?:[#@]|--)\w[\w./-]*\w/u,
    // A cloud region or a date.
    /\d{4}-\d\d-\d\d|[a-z]{2,12}-[a-z]+-?\d\b/u,
    // A path, a host, a version or a dotted name.
    /[~.]{0,2}[\w*<>-]{0,80}(?:(?:\/|[.:](?=\w))[\w*<>-]{0,80})+/u,
    /c\+\+|c#|%[a-z]/u,
    /(?:(?!\p{Script=Han})[\p{L}\d])+/u,
    /[.,;:!?()—–→=，。；：！？（）、]|(?<=\s)-(?=\s)/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "giu",
);
const HAN = /^\p{Script=Han}/u;
const MARKS: Record<string, string> = {
  "，": ",",
  "。": ".",
  "；": ";",
  "：": ":",
  "！": ".",
  "!": ".",
  "？": "?",
  "（": "(",
  "）": ")",
  "—": "-",
  "–": "-",
  "→": ":",
  "=": ":",
};

let lexicon: Lexicon | undefined;
let segmenter: Intl.Segmenter | undefined;
const stems = new Map<string, string>();

/** English, Russian or Chinese text as words that compare equal across inflections, synonyms and languages. */
export function readWords(text: string): Word[] {
  lexicon ??= buildLexicon();
  const { exact, stemmed } = lexicon;
  const tokens = tokenise(text, lexicon);
  const folded = tokens.map((token) => fold(token.text));
  const stemsOfText = folded.map((token) => stem(token, lexicon?.prefixes));
  const words: Word[] = [];
  for (let start = 0; start < tokens.length; ) {
    let end = Math.min(start + LONGEST_PHRASE, tokens.length);
    let concept: Concept | undefined;
    for (; end > start; end--) {
      concept = exact.get(folded.slice(start, end).join(" ")) ?? stemmed.get(stemsOfText.slice(start, end).join(" "));
      if (concept) break;
    }
    end = Math.max(end, start + 1);
    const written = tokens
      .slice(start, end)
      .map((token) => token.text)
      .join(" ");
    const word = { ...(concept ?? unlisted(written, stemsOfText[start] ?? "")), text: written };
    words.push(asWritten(word, tokens[start]?.code, words.at(-1), tokens[end]?.text));
    start = end;
  }
  return words;
}

/** The keys of the words that say what the text is about. */
export function contentKeys(text: string): string[] {
  return [...new Set(readWords(text).flatMap(({ kind, key }) => (kind === "content" ? key : [])))];
}

/**
 * A quick test of whether a text can hold one of the words, in any of its forms. It spares `readWords` the great
 * majority of a large memory.
 */
export function mayMention(words: readonly Word[]): (text: string) => boolean {
  lexicon ??= buildLexicon();
  const { prefixes, conceptsWith } = lexicon;
  const plainWords = (text: string): string[] => fold(text).match(/[a-zа-я\d]+/g) ?? [];
  const wanted = new Set(
    words.flatMap(({ key, text, unlisted }) => (unlisted ? plainWords(text).map((word) => stem(word, prefixes)) : key)),
  );
  const isWanted = (word: string): boolean => {
    const stemmed = stem(word, prefixes);
    return wanted.has(stemmed) || (conceptsWith.get(stemmed)?.some((key) => wanted.has(key)) ?? false);
  };
  return (text) => /\p{Script=Han}/u.test(text) || plainWords(text).some(isWanted);
}

function unlisted(text: string, stemmed: string): Concept {
  if (text === "、") return { key: "and", kind: "grammar" };
  return /[\p{L}\d]/u.test(text)
    ? { key: stemmed, kind: "content", unlisted: true }
    : { key: MARKS[text] ?? text, kind: "mark" };
}

/** In backticks `any` is a name and no article, and `needs-qa` names no environment. */
function asWritten(word: Word, code: string | undefined, previous: Word | undefined, next = ""): Word {
  const { text, kind } = word;
  if (kind === "mark") return word;
  if (code === text)
    return { ...word, kind: "content", literal: true, key: kind === "content" ? word.key : stem(fold(text)) };
  if (code !== undefined) return { ...word, literal: true, qualifier: undefined };
  // "Conventional Commits" is a name, although "convention" says little.
  const isInProse = /^(?:[a-z]+ |[A-Z][a-z]+ [a-z])/.test(`${previous?.text ?? ""} ${next}`);
  if (kind === "light" && /^\p{Lu}\p{Ll}/u.test(text) && isInProse)
    return { key: stem(fold(text)), text, kind: "content", literal: true, unlisted: true };
  const opensSentence = previous === undefined || previous.key === "." || previous.key === "?";
  const literal = /[\d/@#]|.\p{Lu}|\w\.\w/u.test(text) || (!opensSentence && /^\p{Lu}/u.test(text));
  return literal ? { ...word, literal } : word;
}

function tokenise(text: string, { chinese }: Lexicon): Token[] {
  const spelledOut = text
    .replace(
      /^(?:the )?(?:user|operator|team)(?= (?:prefers|wants|likes|does|uses|tracks|keeps|always|never)\b)/i,
      "we",
    )
    .replace(/\bour (?:product|team)(?= (?:prefers|uses)\b)/gi, "we")
    .replace(/\bsign(?:s|ed)?[ -]off (?=(?:by|from) )|(?<=\b(?:[Ww]ho|[A-Z][a-z]+) )signs off\b(?! on\b)/g, "review ")
    .replace(/(?<=\b[Ww]ho (?:has to|needs to|must|should) )sign (?:(?:it|that|this) )?off\b(?! on\b)/g, "review")
    .replace(/(?<=\b(?:as|to|use|using) )any(?=\W*$|[,.?]| here\b| for\b| there\b)/gi, "`any`")
    .replace(/^(?:start|begin) (?:every|each|all|new) ((?:\w+ ){1,2})with\b/i, "$1start with")
    .replace(/\bin this (?:crate|gem|library)\b/gi, "here")
    .replace(/ [-=]+> /g, ": ")
    .replace(/ [!?]{1,2}(?= [a-z])/g, "")
    .replace(/\b(?:can|won|shan)['’]t\b/gi, "can not")
    .replace(/n['’]t\b|(?<=\bdo)nt\b/gi, " not")
    .replace(/(?<=\w)['’](?:s|d|ll|m|re|ve)\b|\(\)|\b(?:e\.g|i\.e)\./gi, "")
    .replace(/(?<=\p{L} |^)Go(?= (?:module|package|code|file|version|test|service|dep))|(?<=\p{Ll} )Go\b/gu, "golang")
    .replace(
      /(?<=\b(?:defaults? to|start|starts|off or) )on(?= or\b|\W*$|[,.;])|\bon(?= or off\b| by default\b)/gi,
      "enabled",
    );
  return spelledOut.split(/`([^`\n]+)`/).flatMap((part, position) => {
    const code = position % 2 === 1 ? part : undefined;
    return (part.match(TOKEN) ?? [])
      .flatMap((token) => (HAN.test(token) ? splitChinese(token, chinese) : token))
      .map((token) => ({ text: token, code }));
  });
}

/** Known words of two characters or more are cut out first; the segmenter would split some and join others. */
function splitChinese(run: string, known: RegExp): string[] {
  segmenter ??= new Intl.Segmenter("zh", { granularity: "word" });
  return run
    .split(known)
    .flatMap((part, position) =>
      position % 2 === 1
        ? part
        : joinUnknown([...(segmenter?.segment(part) ?? [])].flatMap(({ segment }) => splitKnown(segment))),
    );
}

/** The segmenter leaves a name such as "王磊" in single characters. */
function joinUnknown(segments: string[]): string[] {
  const isLoose = (segment = ""): boolean => segment.length === 1 && !lexicon?.exact.has(segment);
  const joined: string[] = [];
  for (const [position, segment] of segments.entries()) {
    if (isLoose(segment) && isLoose(segments[position - 1])) joined.push(`${joined.pop()}${segment}`);
    else joined.push(segment);
  }
  return joined;
}

/** The segmenter takes "我用" or "不写" for one word. */
function splitKnown(segment: string): string[] {
  const characters = [...segment];
  return characters.every((character) => lexicon?.exact.has(character)) ? characters : [segment];
}

function fold(token: string): string {
  return token.toLowerCase().replaceAll("ё", "е");
}

function stem(word: string, prefixes?: Set<string>): string {
  if (!/^[a-z]+$|^[а-я]+$/.test(word)) return word;
  let found = stems.get(word);
  if (found !== undefined) return found;
  if (/^[a-z]/.test(word)) found = stemEnglish(word.replace(/(?<=\w{4}(?:t|er))ly$/, ""));
  else {
    for (let length = word.length; length >= 3 && !found; length--) {
      if (prefixes?.has(word.slice(0, length))) found = `${word.slice(0, length)}*`;
    }
    found ??= stemRussian(word);
  }
  if (prefixes) stems.set(word, found);
  return found;
}

function buildLexicon(): Lexicon {
  const exact = new Map<string, Concept>();
  const stemmed = new Map<string, Concept>();
  const prefixes = new Set<string>();
  const add = (list: string, kind: Word["kind"], qualifier?: string): void => {
    for (const line of list.trim().split("\n")) {
      const forms = line.split(", ");
      const concept: Concept = { key: forms[0] ?? "", kind, ...(qualifier && { qualifier }) };
      for (const form of forms) {
        const parts = form.split(" ");
        for (const part of parts) if (part.endsWith("*")) prefixes.add(part.slice(0, -1));
        exact.set(form, concept);
        // "production" and "product", or "staging" and "stage", share a stem.
        const inflects =
          form.includes("*") || (kind !== "grammar" && qualifier !== "environment" && /^[a-z]/.test(form));
        const key = parts.map((part) => stem(part)).join(" ");
        if (inflects && !stemmed.has(key)) stemmed.set(key, concept);
      }
    }
  };
  add(GRAMMAR, "grammar");
  add(LIGHT, "light");
  add(CONTENT, "content");
  for (const [group, list] of Object.entries(QUALIFIERS)) add(list, "content", group);
  const long = [...exact.keys()].filter((form) => HAN.test(form) && form.length > 1);
  const chinese = new RegExp(`(${long.sort((first, second) => second.length - first.length).join("|")})`);
  return { exact, stemmed, prefixes, chinese, conceptsWith: indexByStem(exact, prefixes) };
}

function indexByStem(exact: Map<string, Concept>, prefixes: Set<string>): Map<string, string[]> {
  const index = new Map<string, string[]>();
  for (const [form, { key }] of exact) {
    const words = form.split(" ").filter((word) => word === form || exact.get(word)?.kind !== "grammar");
    for (const stemmed of words.map((word) => stem(word, prefixes)))
      index.set(stemmed, [...(index.get(stemmed) ?? []), key]);
  }
  return index;
}
