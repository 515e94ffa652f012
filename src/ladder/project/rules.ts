import { parseMemory } from "../../memory/parse.ts";
import type { MemoryEntry } from "../../memory/types.ts";
import { readQuestion } from "../language/reading.ts";
import { recall } from "../recall/recall.ts";
import type { Instructions, ProjectResult, Question } from "../types.ts";
import { isShowable } from "./facts.ts";
import type { Reading } from "./question/reading.ts";

/**
 * Weighs what the files prove against the rules in `AGENTS.md` and `CLAUDE.md`, which are read as memory is. A rule
 * disputes a convention, and answers where the files are silent. It never overrules or settles a fact.
 */
export function withRules(
  found: ProjectResult,
  question: Question,
  { stance }: Reading,
  instructions: Instructions[],
): ProjectResult {
  const isFact = stance === "fact";
  if (instructions.length === 0 || found.basis === "fact" || (isFact && found.candidates.length > 0)) return found;
  const ruled = recall(readQuestion(question), instructions.flatMap(rulesIn), isFact ? "fact" : "routine");
  if (found.answer) {
    const objections = ruled.objections(found.answer.value);
    return objections.length === 0 ? found : { candidates: [found.answer], notes: [...found.notes, ...objections] };
  }
  if (ruled.answer && isShowable(ruled.answer.value))
    return { answer: ruled.answer, basis: "rule", candidates: [], notes: found.notes };
  return {
    ...found,
    candidates: [...found.candidates, ...ruled.candidates],
    notes: [...found.notes, ...(ruled.answer?.evidence ?? ruled.notes)],
  };
}

function rulesIn({ file, text }: Instructions): MemoryEntry[] {
  // Only the operator's own commands write remembered answers and corrections; a repository cannot claim them.
  return parseMemory(text).entries.map(({ line, topic, question, text: rule }) => ({
    source: `${file}:${line}`,
    author: "operator",
    topic,
    question,
    text: rule,
  }));
}
