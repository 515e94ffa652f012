import { type Clause, contentOf, readClauses, type Term } from "../language/clauses.ts";
import { bareOption, optionSaying } from "../language/reading.ts";
import { rulingClauses } from "./choice.ts";
import { conditionsOn, isIncidental, modifiedBy, qualifiersAgree, swapsModifier, unmatchedPhrases } from "./scope.ts";
import { type Asking, keysOf, type Statement } from "./statement.ts";

/** "Shouldn't I…?" and "Do you mind…?" make a bare yes mean either. */
const INVERTED = /\b(?:\w+n['’]t|not|mind|objections?)\b|(?<!\p{L})не(?!\p{L})/iu;

/** The entry's yes or no to what the question proposes. */
export function verdictOn(asking: Asking, statement: Statement): boolean | undefined {
  const { reading } = asking;
  if (INVERTED.test(reading.asked.replace(/ or not\b/, ""))) return undefined;
  const yes = contentOf(readClauses(bareOption(optionSaying(reading.options, true) ?? "")));
  const known = new Set([...asking.keys, ...keysOf(yes)]);
  const verdicts = rulingClauses(statement).flatMap(
    (clause) => verdictOfClause(asking, statement, clause, known) ?? [],
  );
  return new Set(verdicts).size === 1 ? verdicts[0] : undefined;
}

function verdictOfClause(
  asking: Asking,
  statement: Statement,
  clause: Clause,
  known: ReadonlySet<string>,
): boolean | undefined {
  const { focus, clauses } = asking.reading;
  const openPrompt = statement.verdict === undefined ? (statement.prompt?.focus ?? []) : [];
  const terms = contentOf([clause]);
  const conditions = [...conditionsOn(clause, statement), ...openPrompt];
  const own = [...conditions, ...terms];
  const inSight = keysOf([...own, ...statement.topic]);
  const proposed = contentOf(clauses.filter(({ role }) => role === "main"));
  const shared = proposed.filter(({ key }) => terms.some((term) => term.key === key));
  if (
    shared.length === 0 ||
    !qualifiersAgree(
      asking,
      [...own, ...statement.topic, ...(statement.prompt?.background ?? [])].map((term) => ({
        ...term,
        negated: false,
      })),
    )
  )
    return undefined;
  if (unmatchedPhrases(conditions, known).length > 0 || unmatchedPhrases(terms, known).length > 0) return undefined;
  if (swapsModifier(asking, own, statement, known) || hangsOnCondition(statement, clause)) return undefined;
  const unmatched = (term: Term): boolean => !inSight.has(term.key) && !isIncidental(term);
  const forbids = terms.some((term) => term.negated && known.has(term.key));
  const missed = focus.filter(unmatched);
  const foreign = terms.filter((term) => !known.has(term.key) && !isIncidental(term) && !term.qualifier);
  if (proposesOtherAct(asking, clause, unmatched) || foreign.length > terms.length / 2) return undefined;
  // A ban covers every case of what it names. Leave covers only what it names.
  if (
    forbids
      ? missed.length > 0 && foreign.length > 0 && shared.length < 2
      : missed.length > (asking.fact ? 0 : shared.length - 1) || modifiedBy(focus, unmatched).size > 0
  )
    return undefined;
  if (!forbids && foreign.length > 0 && (missed.length > 0 || shared.length < 2)) return undefined;
  const abstains = clauses.some(
    ({ role, terms: asked }) => role === "main" && asked.some((term) => term.negated && inSight.has(term.key)),
  );
  // That something is allowed does not say whether it may be skipped.
  if (
    abstains &&
    !forbids &&
    /\b(?:can|may|fine|ok|okay|allowed|optional)\b/i.test(`${statement.entry.question ?? ""} ${statement.entry.text}`)
  )
    return undefined;
  return forbids === abstains;
}

/** "Should I remove Lombok?" is not answered by "Never use Lombok", nor "Can I add a migration?" by "Never edit one". */
function proposesOtherAct({ reading }: Asking, clause: Clause, unmatched: (term: Term) => boolean): boolean {
  const asked = reading.clauses.filter(({ role }) => role === "main").flatMap(({ terms }) => terms);
  const [act] = asked.filter(({ key }) => key !== "need");
  if (
    act &&
    (act.kind === "content" ? unmatched(act) : act.key === "keep" && !clause.terms.some(({ key }) => key === "keep"))
  )
    return true;
  const acts = ["edit", "delete", "upgrade", "enabled", "disabled", "manual", "before", "after"];
  const ruled = clause.terms.filter(({ key }) => acts.includes(key));
  return (
    ruled.some(
      ({ key }) => !asked.some((term) => term.key === key) && !reading.background.some((term) => term.key === key),
    ) || asked.some((term) => ["delete", "disabled"].includes(term.key) && unmatched(term))
  );
}

/** Whether "unless …" or "only when …" holds is for the operator to say. */
function hangsOnCondition({ clauses, entry }: Statement, clause: Clause): boolean {
  const excepted = clauses.some(
    ({ role, sentence }) => role === "exception" && (sentence === clause.sentence || clause.sentence < 0),
  );
  return (
    excepted ||
    /\bonly (?:if|when|for|after|before|with)\b|только (?:если|когда|для|после)|只有|仅当/iu.test(entry.text)
  );
}
