import type { MemoryEntry } from "../../memory/types.ts";
import { phrases } from "../../support/phrases.ts";
import type { Reading } from "../language/reading.ts";
import { readWords } from "../language/words.ts";
import { REJECTING, REPROACH } from "./statement.ts";

const UNSETTLED = phrases(`
  used to, previously, formerly, maybe, perhaps, probably, might, tbd, undecided, not (sure|decided), (have|has)n't decided
  considering, thinking (about|of), evaluating, someday, eventually, (plan|planning|hope) to, it depends, case by case
  (?<=[.?:] )depends, not saying, (can't|cannot) say, (isn't|not) (always|necessarily), (nobody|no one) has, yet to, waiting to hear
  (?<!(i|we) )(suggested|proposed), came up, (results?|decision) pending, waiting (on|for) the, (have|has)n't (looked|tried|checked)
  i wonder, i wish, ideally, in an ideal world, if we had, (for )?(today|this (week|sprint|month)) only, just this once
  раньше, возможно, может быть, не реш(ен|ил)*, 以前, 曾经, 也许, 可能, 待定`);
/** The entry tells of something only to take it back. */
const OVERTURNED = phrases(`
  ^(we |i )?tried, (?<=[.;] )(reverted|rolled back), ignore (that|this), tempting, ^myth, пробовали, 试过`);
/** It speaks of what is no more. */
const BYGONE = phrases(`
  (?<=^|: )(the|our) (old|former|previous|retired|legacy) _ (had|used|ran|was|were|listened), that * (is gone|was (retired|decommissioned|shut down))`);
const TENTATIVE_HEADING = phrases(`
  ideas?, open questions, maybe, someday, proposals?, wishlist, undecided, to decide, ^under *
  to (discuss|try|evaluate), considering, candidates, tbd, идеи, обсужда*, 想法, 待定`);
/** Headings over the past, or over other people's ways. */
const FOREIGN_HEADING = phrases(`
  previous, former, used$, history, before the, * team's, their, others, competitors?`);
/** "Raised the timeout" and "Luis wrote the indexer" tell what happened once. Some verbs tell of a decision. */
const STORY =
  /^(?:\p{Lu}\p{Ll}+ |I )?(?!(?:decided|agreed|switched|moved|migrated|adopted|replaced|dropped|picked|settled|standardi[sz]ed|banned|renamed|stopped|finished|need|seed|embed|speed)\b)(?:\p{L}+ed|wrote|built|ran|broke|tried) (?:the|an?|our|for|\p{L}+['’]s) /iu;
/** The board "Someday" has a name, and no doubt. */
const TITLE = /(?<=\b(?:board|list|page|column|label|folder|file) )["“`][^"”`]+["”`]/g;
const OWNER =
  /^(?:our |the |a )?(?!(?:it|that|there|here|let|project|repo|app|team|user|operator)['’])(\p{L}+)['’]s /iu;

export const WANTS_TO_BE_ASKED: RegExp = phrases(`
  (?<!(not|n't|never|no need to) )(ask (first|before|me)|check with me|talk to me|run _ by me|(needs?|with) my (ok|approval|sign ?off|permission))
  (?<!не )(спроси|спрашивай|согласуй|согласовывай) (у |со )?(меня|мной), 先问我, 先跟我确认`);

/** Whether the entry is the operator's decision, and not a doubt, a story or a remark on someone else's affairs. */
export function isDecision(entry: MemoryEntry, question: Reading): boolean {
  const { topic, text } = entry;
  const owner = OWNER.exec(text)?.[1]?.toLowerCase();
  if (owner && !question.text.toLowerCase().includes(owner)) return false;
  if (TENTATIVE_HEADING.test(topic) || WANTS_TO_BE_ASKED.test(`${topic}\n${text}`)) return false;
  if (FOREIGN_HEADING.test(topic) || isUnderUnclearNegation(entry)) return false;
  return ![UNSETTLED, OVERTURNED, BYGONE, STORY].some((pattern) =>
    pattern.test(text.replace(REPROACH, "").replace(TITLE, " ")),
  );
}

/** Items under "Avoid" are bans, and "No mocks" is a rule. What "Not ours" makes of its items is anyone's guess. */
function isUnderUnclearNegation({ topic, text }: MemoryEntry): boolean {
  const negates = (said: string): boolean => readWords(said).some(({ key }) => key === "not" || key === "banned");
  const isRule = (heading: string): boolean => /^no (?!longer)|[.!。]$/i.test(heading);
  const headings = topic.split(" / ");
  if (negates(text) || REJECTING.test(headings.at(-1) ?? "")) return false;
  return headings.some((heading) => negates(heading) && !isRule(heading));
}
