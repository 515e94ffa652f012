import { phrases } from "../../support/phrases.ts";
import type { Question } from "../types.ts";
import { type Clause, contentOf, readClauses, type Term } from "./clauses.ts";
import { restated } from "./restate.ts";

/** What a question wants for an answer. */
export type Form = "yes-no" | "either" | "who" | "where" | "when" | "amount" | "how" | "what";

/** A question, taken apart. */
export interface Reading extends Question {
  /** The sentence that asks, with the one before it when it says nothing by itself ("Which do you prefer?"). */
  asked: string;
  sentences: string[];
  /** The other sentences. */
  preamble: string;
  form: Form;
  clauses: Clause[];
  /** The content words of `asked`. */
  focus: Term[];
  /** The content words of the preamble. */
  background: Term[];
}

const REQUEST =
  /^(?:please )?(?:give|tell|show|remind|let me know|confirm|choose|pick|i need to know)\b|^(?:дай|скажи|подскажи|покажи|напомни)|^(?:请|告诉我)/i;
const LEAD_IN =
  /^((?:i|we|remind me|я|мы)[ '’].+?|我.+?)(?:[,:;] | ?[，：—] ?)(?:so |and |but )?((?:wh|how |should |shall |can |do |is |ok|как|кто|кого|где|куда|можно|\p{Script=Han}).*[?？])$/iu;
const BEFORE_GO_AHEAD =
  /^(.+)(?:[,;] | ?[，—] ?)(?:so )?((?:(?:shall|should|can) i )?(?:continue|proceed|продолж|(?:可以|要)?继续).*)$/i;
const PURPOSE = /,? (?:so (?:that )?(?:i|we) |because |since (?:i|we) |in order to |чтобы ).*$/i;
/** These words are a verdict only when they stand alone: "No hard rule" is none. */
const ALONE = "(?=$| ?[,;:.!(，。！—–]| - )";
const YES = new RegExp(
  `^(?:yes\\b|(?:y|yeah|yep|sure|ok|okay|always|absolutely|of course|please do|go ahead|да|конечно|можно|всегда|是的?|可以|好的?|要|需要)${ALONE})`,
  "i",
);
const NO = new RegExp(
  `^(?:n|no|no thanks|nope|never|never again|not now|not yet|rather not|(?:please )?(?:don['’]t|do not)|нет|никогда|нельзя|не (?:надо|нужно|стоит)|否|不(?:要|行|用|可以|是|需要)?)${ALONE}`,
  "i",
);
const AUXILIARY = "should|shall|can|could|may|must|do|does|did|is|are|am|was|were|will|would|has|have|need";
const OFFER = "ok(?:ay)? (?:to|if)|want me|mind if|any objections?|(?:safe|good|ready) to";
const OPENS_YES_NO = new RegExp(`(?:^|[,:;—–] ?| - |\\b(?:so|and|but) )(?:${AUXILIARY}|${OFFER})(?:n['’]t)?\\b`, "i");
/** Russian and Chinese keep their word order, and ask with a particle, an infinitive or the question mark alone. */
const YES_NO_ELSEWHERE = phrases(`
  ли, ^(можно|нужно|надо|стоит), *(ть|ти), (занят|свободен|запущен|поднят|работает)*$, 吗, 是否, (是不是|要不要|能不能|可不可以|需不需要|有没有)`);
const ALTERNATIVES = phrases("or(?! not), vs, или(?! нет), 还是");
/** "Is there a prefix you like?" wants the prefix. */
const ASKS_FOR_ONE = phrases("^is there an? _ (you (like|prefer|want)|i should)");
/** The "if" of "Is it OK if I add one?" opens the proposal, and no condition. */
const LEAVE_IF = /\b(?:ok|okay|fine|alright|acceptable)(?: with you)? if (i|we)\b/i;
const POLITE_OPENING = phrases("^(can|could|would|do) you (please )?(tell me|remind me|know|remember|say|confirm)");

/** The first that matches decides. */
const FORMS: [Form, RegExp][] = [
  [
    "amount",
    phrases(
      "how (many|much|long|often|big|large|wide|deep|old|far ahead|far behind), сколько, как (долго|часто), 多(少|久|长|大), 几(?!点)",
    ),
  ],
  ["who", phrases("who, whom, whose, кто, кого, кому, кем, чей, 谁")],
  [
    "what",
    phrases("which, what, как(ой|ая|ое|ие|ую|ом|ого|им|ому|их|ими|ов*), что, чем, 什么(?!时候), 哪(?!里|儿|天|？)"),
  ],
  ["where", phrases("where, где, куда, откуда, 哪")],
  ["how", phrases("how, why, как, почему, зачем, 怎么, 怎样, 如何")],
  ["when", phrases("when (is|are|do|does|did|should|can|will|was), ^когда, 什么时候, 几点")],
];

export function readQuestion(question: Question): Reading {
  const sentences = restated(splitSentences(question.text).flatMap(splitLeadIn));
  const asking = sentences.findLastIndex((sentence) => /[?？]["'*)\s]*$/.test(sentence));
  const requesting = sentences.findLastIndex((sentence) => REQUEST.test(sentence));
  const last = asking >= 0 ? asking : requesting >= 0 ? requesting : sentences.length - 1;
  const own = (sentences[last] ?? "").replace(PURPOSE, "?");
  const form = formOf(own, question.options);
  const first = last > 0 && form !== "who" && contentOf(readClauses(own)).length === 0 ? last - 1 : last;
  const asked = [...sentences.slice(first, last), own].join(" ");
  const preamble = sentences.filter((_, position) => position < first || position > last).join(" ");
  const clauses = readClauses(asked.replace(LEAVE_IF, "ok, can $1"));
  return {
    ...question,
    asked,
    sentences,
    preamble,
    form,
    clauses,
    focus: contentOf(clauses),
    background: contentOf(readClauses(preamble)),
  };
}

/** "I changed the schema, who reviews that?" is a preamble and a question. */
function splitLeadIn(sentence: string): string[] {
  const [, leadIn, question] = sentence.match(LEAD_IN) ?? sentence.match(BEFORE_GO_AHEAD) ?? [];
  return leadIn && question ? [`${leadIn}.`, question] : [sentence];
}

export function splitSentences(text: string): string[] {
  return text
    .split(/(?<=[.?!]["')*]{0,2})(?<!\b(?:e\.g|i\.e|vs|etc)\.)(?!(?<= [!?]{1,2}) [a-z])\s+|(?<=[。？！])|\n+/)
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}

/** An option without its "(Recommended)", which is no evidence. */
export function bareOption(option: string): string {
  return option.replace(/\s*[(（[](?:recommended|default|рекоменд\p{L}*|推荐)[)）\]]/giu, "").trim();
}

/** True for a reply or option that opens with a yes, false for a no. */
export function yesOrNo(text: string): boolean | undefined {
  const bare = bareOption(text);
  return NO.test(bare) ? false : YES.test(bare) ? true : undefined;
}

/** The one option that says yes, or no. */
export function optionSaying(options: readonly string[], yes: boolean): string | undefined {
  const matching = options.filter((option) => yesOrNo(option) === yes);
  return matching.length === 1 ? matching[0] : undefined;
}

export function sameText(first: string, second: string): boolean {
  const plain = (text: string): string =>
    bareOption(text)
      .toLowerCase()
      .replaceAll("`", "")
      .replace(/\s+/g, " ")
      .replace(/[\s.!?。？]+$/, "");
  return plain(first) === plain(second);
}

function formOf(sentence: string, options: string[]): Form {
  if (options.some((option) => yesOrNo(option) === true) && options.some((option) => yesOrNo(option) === false))
    return "yes-no";
  const direct = sentence.replace(POLITE_OPENING, "");
  if (ASKS_FOR_ONE.test(direct)) return "what";
  const opensYesNo = direct.match(OPENS_YES_NO)?.index === 0;
  const wh = opensYesNo ? undefined : FORMS.find(([, pattern]) => pattern.test(direct))?.[0];
  if (wh) return wh;
  if (ALTERNATIVES.test(direct)) return "either";
  return OPENS_YES_NO.test(direct) || YES_NO_ELSEWHERE.test(direct) ? "yes-no" : "what";
}
