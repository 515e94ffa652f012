import type { Clause, Term } from "../language/clauses.ts";
import type { Option } from "./asking.ts";

/** The share of an option that a clause must say, or deny, to speak of it. */
export const SPEAKS = 0.5;
const CHANGES = new Set(["edit", "delete", "upgrade"]);
const LIGHT_WEIGHT = 0.2;

/** From 1, when the clauses say all that the option does, to -1, when they say the opposite. */
export function agreement({ marks }: Option, clauses: readonly Clause[]): number {
  // "Never edit a migration" has nothing against adding one.
  const bansOtherAct = ({ terms }: Clause): boolean =>
    terms.some(({ key, negated }) => negated && CHANGES.has(key) && !marks.some((mark) => mark.key === key));
  const terms = clauses.flatMap((clause) => (bansOtherAct(clause) ? [] : clause.terms));
  let [sum, total] = [0, 0];
  for (const mark of marks) {
    const senses = new Set(
      terms.filter((term) => isSameWord(term, mark)).map(({ negated }) => negated === mark.negated),
    );
    const vote = Number(senses.has(true)) - Number(senses.has(false));
    // "2 spaces" and "4 spaces": a number that is not there is not half there.
    if (vote === 0 && /^\d/.test(mark.key)) return 0;
    // A light word adds to a match. Its absence takes nothing away, since there are many ways to say it.
    if (mark.kind === "light" && vote === 0 && marks.some(({ kind }) => kind === "content")) continue;
    const weight = mark.kind === "light" ? LIGHT_WEIGHT : 1;
    [sum, total] = [sum + vote * weight, total + weight];
  }
  return total === 0 ? 0 : sum / total;
}

/** The thesaurus gathers idle adjectives under one key, although "same" is not "unrelated". */
function isSameWord(term: Term, mark: Term): boolean {
  return term.key === mark.key && (mark.key !== "current" || term.text.toLowerCase() === mark.text.toLowerCase());
}
