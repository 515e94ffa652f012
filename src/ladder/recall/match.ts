import { phrases } from "../../support/phrases.ts";
import { contentOf } from "../language/clauses.ts";
import { optionSaying, sameText, yesOrNo } from "../language/reading.ts";
import { agreement } from "./agreement.ts";
import type { Asking } from "./asking.ts";
import { stanceOn } from "./choice.ts";
import { answerOpenly } from "./open.ts";
import { isAboutOpposite } from "./scope.ts";
import { rulingClauses, type Statement } from "./statement.ts";
import { verdictOn } from "./yes-no.ts";

/** What one entry has to say to the question. */
export interface Match {
  statement: Statement;
  /** Absent when it only rules options out. */
  value?: string;
  /** What distinguishes the value from another. Two values agree when one's gist holds the other's. */
  gist: string[];
  rejected: string[];
  /** False when the entry is only near the question: enough to cast doubt, not to answer. */
  firm: boolean;
}

const AT_ONCE = phrases("now, right away, straight away, immediately, сейчас, сразу, 现在, 立即, 马上");
const SETS_PRECONDITION = phrases("before, until, after, перед, после, пока не, 之前, 之后");

export function match(asking: Asking, statement: Statement): Match | undefined {
  const { reading, options } = asking;
  const reply =
    wordForWord(asking, statement) ?? (reading.form === "yes-no" ? yesOrNoReply(asking, statement) : undefined);
  if (reply) return { ...reply, statement, rejected: [], firm: true };
  if (options.length === 0) {
    const open = reading.form === "yes-no" ? undefined : answerOpenly(asking, statement);
    return open && { ...open, statement, rejected: [], firm: !isAboutOpposite(asking, statement) };
  }
  const stance = stanceOn(asking, statement, options);
  if (!stance) return undefined;
  const { chosen, rejected } = stance;
  // "Keep it open for a day before merging" has the word of "Merge now", and speaks against it.
  if (AT_ONCE.test(chosen ?? "") && SETS_PRECONDITION.test(statement.entry.text))
    return { statement, gist: [], rejected: [chosen ?? ""], firm: false };
  // Leave is given by a verdict alone: an entry that merely shares words with "Yes, …" has not said yes.
  const says = yesOrNo(chosen ?? "");
  const firm = stance.firm && says !== true && !(says === false && !forbidsSomething(asking, statement));
  const value = chosen !== undefined && reading.options.length === 0 ? statement.entry.text : chosen;
  return { statement, value, gist: chosen === undefined ? [] : [chosen], rejected, firm };
}

/** An entry that wants "HTML and plain text" has the words of "No, HTML is enough", but a no needs a negation. */
function forbidsSomething({ known }: Asking, statement: Statement): boolean {
  return contentOf(rulingClauses(statement)).some(({ key, negated }) => negated && known.has(key));
}

type Reply = Pick<Match, "value" | "gist">;

function wordForWord({ reading }: Asking, { entry, verdict }: Statement): Reply | undefined {
  if (entry.question === undefined || !sameText(entry.question, reading.text)) return undefined;
  const option = reading.options.find((text) => sameText(text, entry.text));
  if (option !== undefined) return { value: option, gist: [option] };
  return entry.remembered && reading.options.length === 0
    ? { value: entry.text, gist: [String(verdict ?? entry.text)] }
    : undefined;
}

function yesOrNoReply(asking: Asking, statement: Statement): Reply | undefined {
  const verdict = verdictOn(asking, statement);
  if (verdict === undefined) return undefined;
  const { options } = asking.reading;
  if (options.length === 0) return { value: spoken(verdict, statement), gist: [String(verdict)] };
  const option = optionSaying(options, verdict);
  if (option === undefined || (verdict && spellsOutRefusal(asking, statement))) return undefined;
  return { value: option, gist: [option] };
}

/** An entry that says all of "No, add a guard clause" gives no yes, whatever else it seems to say. */
function spellsOutRefusal({ options }: Asking, statement: Statement): boolean {
  return options.some(
    (option) =>
      yesOrNo(option.text) === false &&
      option.marks.some(({ kind }) => kind === "content") &&
      agreement(option, rulingClauses(statement)) === 1,
  );
}

/** The verdict, with the entry's own words unless they open with the opposite one. */
function spoken(verdict: boolean, { entry, verdict: own }: Statement): string {
  if (own === verdict) return entry.text;
  const word = verdict ? "Yes" : "No";
  return yesOrNo(entry.text) === !verdict ? word : `${word}: ${entry.text}`;
}
