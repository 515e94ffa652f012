import type { Question } from "../types.ts";
import { readQuestion } from "./question/reading.ts";
import { words } from "./question/words.ts";
import { depthOf, isAside, isCredential, isTest } from "./tree/paths.ts";
import { escapePattern, IncompleteReading, Tree } from "./tree/tree.ts";

const MAX_FILES = 20;
const MAX_SEARCHES = 8;
const UNHELPFUL = /[.-]lock(\.json|\.yaml)?$|go\.sum$|\.(min\.\w+|map|svg|png|jpe?g|gif|ico|woff2?|pdf|zip|gz)$/;

/** The files most likely to answer the question, best first. Never an ignored file or one that holds credentials. */
export async function relevantFiles(question: Question, project: string): Promise<string[]> {
  try {
    return rank(question, new Tree(project));
  } catch (error) {
    if (error instanceof IncompleteReading) return [];
    throw error;
  }
}

function rank(question: Question, tree: Tree): string[] {
  const { names, terms, files } = readQuestion(question);
  const scores = new Map<string, number>();
  const add = (file: string, score: number): unknown => scores.set(file, (scores.get(file) ?? 0) + score);
  for (const term of [...new Set([...names, ...terms])].slice(0, MAX_SEARCHES)) {
    // A stem's last letter may not be the word's: "retri" is the stem of "retry".
    const holders = tree.filesWith(`(?i)${escapePattern(term.replace(/(?<=\w{3})i$/, ""))}`, "*");
    const rarity = Math.log(1 + tree.listed.length / (1 + holders.length));
    for (const file of holders) add(file, words(file).includes(term) ? 2 * rarity : rarity);
  }
  for (const file of tree.listed) {
    if (files.some((name) => `/${file}`.endsWith(`/${name}`))) add(file, 100);
    if (/^README(\.\w+)?$/i.test(file)) add(file, 0.1);
  }
  const weight = (file: string): number => (isTest(file) || isAside(file) ? 0.7 : 1) / (1 + depthOf(file) / 20);
  return [...scores]
    .filter(([file]) => !isCredential(file) && !UNHELPFUL.test(file))
    .map(([file, score]) => ({ file, score: score * weight(file) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_FILES)
    .map(({ file }) => file);
}
