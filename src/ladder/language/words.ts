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
}

type Concept = Omit<Word, "text">;

interface Lexicon {
  /** By the words as written, so that "using" and "use", or "owns" and "own", can differ. */
  exact: Map<string, Concept>;
  stemmed: Map<string, Concept>;
  prefixes: Set<string>;
  chinese: RegExp;
}

const LONGEST_PHRASE = 4;
const TOKEN =
  /https?:\/\/[^\s`)>]*[^\s`)>.,;?]|\p{Script=Han}+|[#@][\w][\w./-]*\w|[a-z]{2,12}-[a-z]+-?\d\b|[~.]{0,2}[\w*<>-]{0,80}(?:(?:\/|[.:](?=\w))[\w*<>-]{0,80})+|c\+\+|c#|(?:(?!\p{Script=Han})[\p{L}\d])+|[.,;:!?()—–→=，。；：！？（）、]|(?<=\s)-(?=\s)/giu;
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
  const folded = tokens.map(fold);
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
    const written = tokens.slice(start, end).join(" ");
    words.push({ ...(concept ?? unlisted(written, stemsOfText[start] ?? "")), text: written });
    start = end;
  }
  return words;
}

/** The keys of the words that say what the text is about. */
export function contentKeys(text: string): string[] {
  return [...new Set(readWords(text).flatMap(({ kind, key }) => (kind === "content" ? key : [])))];
}

function unlisted(text: string, stemmed: string): Concept {
  if (text === "、") return { key: "and", kind: "grammar" };
  return /[\p{L}\d]/u.test(text) ? { key: stemmed, kind: "content" } : { key: MARKS[text] ?? text, kind: "mark" };
}

function tokenise(text: string, { chinese }: Lexicon): string[] {
  const spelledOut = text
    .replace(/\b(?:can|won|shan)['’]t\b/gi, "can not")
    .replace(/n['’]t\b|(?<=\bdo)nt\b/gi, " not")
    .replace(/(?<=\w)['’](?:s|d|ll|m|re|ve)\b|\(\)|\b(?:e\.g|i\.e)\./gi, "")
    .replace(/(?<=\p{L} |^)Go(?= (?:module|package|code|file|version|test|service|dep))|(?<=\p{Ll} )Go\b/gu, "golang");
  return (spelledOut.match(TOKEN) ?? []).flatMap((token) => {
    if (!HAN.test(token)) return token;
    segmenter ??= new Intl.Segmenter("zh", { granularity: "word" });
    // Known words of two characters or more are cut out first; the segmenter would split some and join others.
    return token.split(chinese).flatMap((part, position) => {
      return position % 2 === 1
        ? part
        : [...(segmenter?.segment(part) ?? [])].flatMap(({ segment }) => splitKnown(segment));
    });
  });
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
  if (/^[a-z]/.test(word)) found = stemEnglish(word);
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
  return { exact, stemmed, prefixes, chinese };
}
