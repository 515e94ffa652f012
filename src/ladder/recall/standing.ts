import type { MemoryEntry } from "../../memory/types.ts";
import { phrases } from "../../support/phrases.ts";
import type { Reading } from "../language/reading.ts";

const UNSETTLED = phrases(`
  used to, previously, formerly, maybe, perhaps, probably, might, tbd, undecided, not (sure|decided), (have|has)n't decided
  considering, thinking (about|of), evaluating, someday, eventually, (plan|planning|hope) to, it depends, case by case
  (?<=[.?:] )depends, not saying, (can't|cannot) say, (isn't|not) (always|necessarily), (nobody|no one) has, yet to, waiting to hear
  (?<!(i|we) )(suggested|proposed), came up, (results?|decision) pending, (have|has)n't (looked|tried|checked)
  i wonder, i wish, ideally, in an ideal world, if we had, (for )?(today|this (week|sprint|month)) only, just this once
  раньше, возможно, может быть, не реш(ен|ил)*, 以前, 曾经, 也许, 可能, 待定`);
/** The entry tells of something only to take it back. */
const OVERTURNED = phrases(`
  ^(we |i )?tried, (?<=[.;] )(reverted|rolled back), ignore (that|this), tempting, ^myth, пробовали, 试过`);
/** It speaks of what is no more. */
const BYGONE = phrases(`
  (?<=^|: )(the|our) (old|former|previous|retired|legacy) _ (had|used|ran|was|were|listened), that * (is gone|was (retired|decommissioned|shut down))`);
const TENTATIVE_HEADING = phrases(`
  ideas?, open questions, maybe, someday, proposals?, wishlist, undecided, to decide, under (discussion|consideration|review)
  to (discuss|try|evaluate), considering, candidates, tbd, идеи, обсужда*, 想法, 待定`);
const OWNER =
  /^(?:our |the |a )?(?!(?:it|that|there|here|let|project|repo|app|team|user|operator)['’])(\p{L}+)['’]s /iu;

export const WANTS_TO_BE_ASKED: RegExp = phrases(`
  (?<!(not|n't|never|no need to) )(ask (first|before|me)|check with me|talk to me|run _ by me|(needs?|with) my (ok|approval|sign ?off|permission))
  (?<!не )(спроси|спрашивай|согласуй|согласовывай) (у |со )?(меня|мной), 先问我, 先跟我确认`);

/** Whether the entry is the operator's decision, and not a doubt, a story or a remark on someone else's affairs. */
export function isDecision({ topic, text }: MemoryEntry, question: Reading): boolean {
  const owner = OWNER.exec(text)?.[1]?.toLowerCase();
  if (owner && !question.text.toLowerCase().includes(owner)) return false;
  if (TENTATIVE_HEADING.test(topic) || WANTS_TO_BE_ASKED.test(`${topic}\n${text}`)) return false;
  return ![UNSETTLED, OVERTURNED, BYGONE].some((pattern) => pattern.test(text));
}
