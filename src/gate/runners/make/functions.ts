import path from "node:path";

type TextFunction = (...args: string[]) => string;

export function wordsOf(text = ""): string[] {
  return text.split(/\s+/).filter(Boolean);
}

/** What `%` stands for when the word fits the pattern. */
export function stemOf(pattern: string, word: string): string | undefined {
  const at = pattern.indexOf("%");
  if (at < 0) return pattern === word ? "" : undefined;
  const [before, after] = [pattern.slice(0, at), pattern.slice(at + 1)];
  const fits = word.length >= before.length + after.length && word.startsWith(before) && word.endsWith(after);
  return fits ? word.slice(before.length, word.length - after.length) : undefined;
}

export function substitutePattern(from = "", to = "", text = ""): string {
  return eachWord(text, (word) => {
    const stem = stemOf(from, word);
    return stem === undefined ? word : to.replace("%", () => stem);
  });
}

function eachWord(text: string | undefined, change: (word: string) => string): string {
  return wordsOf(text).map(change).filter(Boolean).join(" ");
}

function fitsAny(patterns: string | undefined, word: string): boolean {
  return wordsOf(patterns).some((pattern) => stemOf(pattern, word) !== undefined);
}

/** The functions of make that only compute text from their expanded arguments. */
export const TEXT_FUNCTIONS: Readonly<Record<string, TextFunction>> = {
  subst: (from = "", to = "", text = "") => (from === "" ? text : text.replaceAll(from, () => to)),
  patsubst: substitutePattern,
  strip: (text) => wordsOf(text).join(" "),
  findstring: (part = "", text = "") => (text.includes(part) ? part : ""),
  filter: (patterns, text) => eachWord(text, (word) => (fitsAny(patterns, word) ? word : "")),
  "filter-out": (patterns, text) => eachWord(text, (word) => (fitsAny(patterns, word) ? "" : word)),
  sort: (text) => [...new Set(wordsOf(text))].sort().join(" "),
  word: (index, text) => wordsOf(text)[Number(index) - 1] ?? "",
  words: (text) => String(wordsOf(text).length),
  wordlist: (from, to, text) =>
    wordsOf(text)
      .slice(Number(from) - 1, Number(to))
      .join(" "),
  firstword: (text) => wordsOf(text)[0] ?? "",
  lastword: (text) => wordsOf(text).at(-1) ?? "",
  dir: (text) => eachWord(text, (word) => word.slice(0, word.lastIndexOf("/") + 1) || "./"),
  notdir: (text) => eachWord(text, (word) => word.slice(word.lastIndexOf("/") + 1)),
  suffix: (text) => eachWord(text, path.extname),
  basename: (text) => eachWord(text, (word) => word.slice(0, word.length - path.extname(word).length)),
  addprefix: (prefix, text) => eachWord(text, (word) => prefix + word),
  addsuffix: (suffix, text) => eachWord(text, (word) => word + suffix),
  info: () => "",
  warning: () => "",
  error: () => "",
};
