import { words } from "./words.ts";

const PREPOSITION = "for|of|in|on|at|with|under|inside|from|against|to|per|by|into";
const DETERMINER = "the|an?|our|my|this|each|every";

/** Where a word can only be a verb. */
const VERBS = [
  // "Which library draws the graphs?"
  String.raw`\b\w+s(?= (?:${DETERMINER})\b)`,
  // "How many stories are shown per page?"
  String.raw`(?<=\b(?:is|are|gets?|be) (?:\w+ ){0,4})\w+(?:ed|own|ept|ent)(?= (?:${PREPOSITION})\b|\W*$)`,
  // "What timeout does the client wait for?"
  String.raw`(?<=\b(?:do|does|can|will) (?:I|we|it|(?:${DETERMINER}) (?:\w+ ){0,2}\w+) )\w+(?=(?: (?:${PREPOSITION}))?\W*$)`,
  // A Russian verb or participle that the glossary lacks.
  String.raw`\p{Script=Cyrillic}{2,}(?:тся|[аяу]ет|[аяу]ют|[аяу]ем|[аияе]ть|[её]н[аоы]?|ан[аоы]?)(?!\p{L})`,
];

/** Where words say which part of the project, or which case, is meant. */
const SCOPES = [
  String.raw`\b(?:${PREPOSITION}) (?:[\p{L}\d/.-]+ ?){1,4}`,
  String.raw`\b(?:do|does) (?:[\p{L}\d/.-]+ ){1,4}`,
  String.raw`(?:\w+ )?\w+'s\b`,
  String.raw`(?<=\s)\p{Lu}\w*`,
];

const wordsAt = (patterns: string[], text: string): string[] =>
  patterns.flatMap((pattern) => words(text.match(new RegExp(pattern, "gu"))?.join(" ") ?? ""));

export function verbsIn(sentence: string): string[] {
  return wordsAt(VERBS, sentence);
}

/** The words that only describe what the sentence also names: "the password helper `hash_password`". */
export function descriptionIn(sentence: string): string[] {
  const scopes = wordsAt(SCOPES, sentence);
  return [...words(sentence).filter((word) => !scopes.includes(word)), ...verbsIn(sentence)];
}

/** The words that name something by its capitals, or a part of a system by a noun such as "service". */
export function properNamesIn(sentence: string): string[] {
  const part = String.raw`[\p{L}\d-]+(?= (?:service|microservice|app|application|sdk|team|project|repo|site|version)\b)`;
  return wordsAt([String.raw`(?<=\s)\p{Lu}\p{Ll}\w*`, part], sentence);
}
