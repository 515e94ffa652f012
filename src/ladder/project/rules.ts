import { toEntry } from "../../memory/load.ts";
import { parseMemory } from "../../memory/parse.ts";
import type { MemoryEntry } from "../../memory/types.ts";
import { oneLine } from "../../support/text.ts";
import { readQuestion } from "../language/reading.ts";
import { recall } from "../recall/recall.ts";
import type { Instructions, ProjectResult, Question } from "../types.ts";
import { alternativesTo, isToolName } from "./catalogue/tools/index.ts";
import { isShowable } from "./facts.ts";
import { NEGATED } from "./question/options.ts";
import type { Reading } from "./question/reading.ts";
import { words } from "./question/words.ts";

const RIGOUR = { fact: "fact", advice: "routine", wish: "weighty" } as const;
/** "Use applog" may name a tool that the catalogue lacks. */
const PRESCRIBES_ONE =
  /\buse (?:our |the )?`?[\w@/.-]+`?(?:\W*$|[,;]| (?:for|instead|wrapper|package|module|library)\b)/i;
const ABOUT_RULES =
  /\b(convention|rule|policy|guideline|style|format|prefix|nam(ed|ing)|(AGENTS|CLAUDE)\.md|how do (I|we)|command)s?\b/i;

/**
 * Weighs what the files prove against the rules in `AGENTS.md` and `CLAUDE.md`, which are read as memory is. A rule
 * disputes a convention, and answers where the files are silent. It never overrules or settles a fact.
 */
export function withRules(
  found: ProjectResult,
  question: Question,
  { stance, core }: Reading,
  instructions: Instructions[],
): ProjectResult {
  const isFact = stance === "fact";
  if (instructions.length === 0 || found.basis === "fact" || (isFact && found.candidates.length > 0)) return found;
  const ruled = recall(readQuestion(question), instructions.flatMap(rulesIn), RIGOUR[stance]);
  if (found.answer) {
    const { value } = found.answer;
    const objections = ruled
      .objections(value)
      .filter(
        ({ text }) =>
          !affirms(text, value) && !(isFact && question.options.length === 0 && isBesideThePoint(text, value)),
      );
    return objections.length === 0 ? found : { candidates: [found.answer], notes: [...found.notes, ...objections] };
  }
  // Instructions also describe the project, loosely. Such prose is a lead for later rungs, and no answer.
  const asksForRule = !isFact || question.options.length > 0 || ABOUT_RULES.test(core);
  if (ruled.answer && asksForRule && isShowable(ruled.answer.value))
    return { answer: ruled.answer, basis: "rule", candidates: [], notes: found.notes };
  return {
    ...found,
    candidates: [...found.candidates, ...ruled.candidates],
    notes: [
      ...found.notes,
      ...(ruled.answer?.evidence ?? ruled.notes).map((note) => ({ ...note, text: oneLine(note.text) })),
    ],
  };
}

/** Whether a rule itself calls for the value, in a clause with no negation. Rules often list many things in one line. */
function affirms(rule: string, value: string): boolean {
  const wanted = words(value.replace(/^cd \S+ && | run\b/g, ""));
  const clauses = rule.split(/[,;]|\. /).filter((clause) => wanted.every((word) => words(clause).includes(word)));
  return (
    clauses.length > 0 &&
    !clauses.some((clause) => NEGATED.test(clause) || /\b(deprecated|legacy|over)\b/i.test(clause))
  );
}

/** "Use structured logging" has nothing against a library, nor "Coverage is enforced" against a command. */
function isBesideThePoint(rule: string, value: string): boolean {
  const said = new Set(words(rule));
  const isNamed = (name: string): boolean => words(name).every((word) => said.has(word));
  if (isNamed(value) || NEGATED.test(rule) || PRESCRIBES_ONE.test(rule)) return false;
  if (isToolName(value)) return !alternativesTo(value).some(isNamed);
  const isCommand = /^(?:p?npm|yarn|bun|make|just|composer|mix) /.test(value);
  return isCommand && !/\b(run|use)\b|`\S+ [^`]+`/i.test(rule);
}

function rulesIn({ file, text }: Instructions): MemoryEntry[] {
  // Only the operator's own commands write remembered answers and corrections; a repository cannot claim them.
  return parseMemory(text).entries.map(({ line, topic, question, text: rule }) =>
    toEntry({ line, topic, question, text: rule }, file, "operator"),
  );
}
