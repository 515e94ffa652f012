import { asksForSecret } from "../../memory/secret-question.ts";
import type { GateClass } from "../../workspace/config/vocabulary.ts";
import { bareOption, type Reading, splitSentences } from "../language/reading.ts";
import { asksToGoOn, isFormality } from "./going-on.ts";
import { gatedActionIn } from "./leave.ts";
import { asksForFact, DESIGN, HIGH_IMPACT, IRREVERSIBLE, isBusiness, TASTE } from "./subjects.ts";

export type Category =
  | "gated"
  | "secret"
  | "business"
  | "go-ahead"
  | "irreversible"
  | "high-impact"
  | "taste"
  | "design"
  | "choice"
  | "continue"
  | "fact";

export interface Kind {
  category: Category;
  gateClass?: GateClass;
}

/** Finds the class of a gated command. */
export type CommandJudge = (shellText: string) => GateClass | undefined;

const NAMES_A_THING =
  /\b(?:command|script|target|workflow|job|task|file|tool|step|recipe)s?\b|команд|скрипт|命令|脚本/iu;
const MAX_COMMANDS = 20;

/** What kind of question it is, from its words alone. */
export function classify(reading: Reading, judge: CommandJudge): Kind {
  const fact = asksForFact(reading) && !asksToGoOn(splitSentences(reading.asked).at(-1) ?? "");
  const gateClass = leaveAskedFor(reading, fact, judge);
  if (asksForSecret(reading.text)) return { category: "secret" };
  if (gateClass) return { category: "gated", gateClass };
  if (isBusiness(reading, fact)) return { category: "business" };
  if (fact) return { category: "fact" };
  const { text, asked, options } = reading;
  const choice = [asked, ...options].join("\n");
  const questions = reading.sentences.filter((sentence) => /[?？]$/.test(sentence));
  const [question = text] = questions;
  if (questions.length <= 1 && reading.form !== "either" && asksToGoOn(question))
    return {
      category:
        isFormality(reading, question) && !IRREVERSIBLE.test(text) && !HIGH_IMPACT.test(text) ? "continue" : "go-ahead",
    };
  if (IRREVERSIBLE.test(text)) return { category: "irreversible" };
  if (HIGH_IMPACT.test(choice)) return { category: "high-impact" };
  if (TASTE.test(asked) && reading.form !== "who") return { category: "taste" };
  return { category: DESIGN.test(asked) ? "design" : "choice" };
}

function leaveAskedFor(reading: Reading, fact: boolean, judge: CommandJudge): GateClass | undefined {
  const { text, asked, form, focus } = reading;
  const options = reading.options.map(bareOption);
  const find = (passage: string): GateClass | undefined => gatedActionIn(passage) ?? gatedCommandIn(passage, judge);
  const inOptions = (): GateClass | undefined => options.map(find).find(Boolean);
  const earlier = splitSentences(reading.preamble).filter((sentence) => /[?？]$/.test(sentence));
  if (fact) {
    const asksLeaveToo = earlier
      .filter((sentence) => /^(?!wh|how)/i.test(sentence))
      .map(find)
      .find(Boolean);
    return asksLeaveToo ?? (NAMES_A_THING.test(asked) || !options.some(isInstruction) ? undefined : inOptions());
  }
  // "The deploy is next. Which label goes on the PR?" asks about something else; a yes to anything may be a go-ahead.
  const elsewhere =
    form !== "yes-no" &&
    form !== "either" &&
    focus.length >= 2 &&
    earlier.length === 0 &&
    !/\b(?:it|them|that)\b/.test(asked);
  const scope = elsewhere ? asked : text;
  return (
    find(scope) ??
    inOptions() ??
    options.map((option) => gatedActionIn(`${asked.replace(/[?？]/g, "")} ${option}`)).find(Boolean)
  );
}

function isInstruction(option: string): boolean {
  return /\s|\p{Script=Han}|^\p{Lu}/u.test(option);
}

/** Quoted text and whatever follows "run" are tried as shell commands. Prose that does not parse is no command. */
function gatedCommandIn(text: string, judge: CommandJudge): GateClass | undefined {
  const quoted = [...text.matchAll(/```\w*\n([^`]+)```|`([^`]+)`|"([^"\n]+ [^"\n]+)"|^\$ (.+)$/gm)].map((match) =>
    match.slice(1).join(""),
  );
  const bare = [
    ...text.matchAll(
      /(?:\b(?:[Rr]un(?:ning)?|[Ee]xecute)|запустить|выполнить|运行|执行|^(?=[a-z.]))\s*([a-z.][\w ./:=@+~-]*[\w/])/g,
    ),
  ].map((match) => match[1] ?? "");
  return [...quoted, ...bare].slice(0, MAX_COMMANDS).map(judge).find(Boolean);
}
