import { type Clause, contentOf, phrasesOf, type Term } from "../language/clauses.ts";
import { keysOf } from "../language/kinds.ts";
import { optionSaying } from "../language/reading.ts";
import type { Asking } from "./asking.ts";
import {
  isAboutOpposite,
  isIncidental,
  isInDoubt,
  isPlace,
  leadUpTo,
  modifiedNouns,
  qualifiersAgree,
  sharesOnly,
  strangers,
  strangersBeyondLists,
  swapsModifier,
  unmetPhrases,
} from "./scope.ts";
import { governing, leansOnPreamble, promptSubject, rulingClauses, type Statement } from "./statement.ts";

/** "Shouldn't I…?" and "Do you mind…?" make a bare yes mean either. */
const INVERTED = /\b(?:(?<!i |we |you )\w+n['’]t|(?<!did |was |have )not|mind|objections?)\b|(?<!\p{L})не(?!\p{L})/iu;
const OFFERS_TO_OMIT = /\b(?:i|we|to) (?:just )?(?:skip|omit|avoid|leave)\b|пропустить|跳过/iu;
/** "Avoid the boilerplate by using lodash" leaves out one thing, and may take up the very one that is banned. */
const TAKES_UP_ANOTHER = /\b(?:skip|omit|avoid|leave)\b.*\b(?:and|then|but|by|with|to|via|through|instead)\b/i;
/** What is left out stands in another sentence, where no negation reaches it. */
const OMITS_IT =
  /\b(?:skip|omit|avoid|forget|stop|ignore|leave|without) (?:(?:it|them)\b|(?:that|this|those|these)(?= one| for | and |\W*$))/i;
/** "Leave the logging for diagnostics" keeps it, and "leave the logging for Monday" puts it off. */
const KEEPS_OR_DEFERS = /\bleave .+ for (?!later\b|(?:an?|the) (?:later|follow-?up|next|separate)\b|another\b)/i;
const ONLY_SOMETIMES = /\bonly (?:if|when|for|after|before)\b|только (?:если|когда|для|после)|只有|仅当/iu;
const MERELY_ALLOWS = /\b(?:can|may|fine|ok|okay|allowed|optional)\b|можно|可以/iu;
/** "Mocking the clock is what broke the suite" asks for nothing. */
const REMARKS_ON_ACT =
  /^[A-Z][a-z]+ing (?:the|an?|\S+ (?:in|on|inside))\b[^.:]* (?:is|was|makes|made) (?!required|mandatory|a must|welcome|encouraged|preferred)/;
const ASKS_IF_NEEDED = /\b(?:need|have to|must|required)\b|нужно|надо|обязательно|需要|必须/iu;
const ADDITION = /^(?:entry|entries|line|section)$/i;
/** A rule about one of these acts says nothing of another, nor of merely having the thing. */
const ACTS = new Set(["edit", "delete", "upgrade", "enabled", "disabled", "manual", "before", "after"]);

/** The entry's yes or no to what the question proposes. */
export function verdictOn(asking: Asking, statement: Statement): boolean | undefined {
  if (INVERTED.test(asking.reading.asked.replace(/ or not\b/, ""))) return undefined;
  if (OMITS_IT.test(asking.reading.asked)) return undefined;
  if (KEEPS_OR_DEFERS.test(asking.reading.asked) && asking.reading.focus.some(({ negated }) => negated))
    return undefined;
  // Whether "only when …" holds is for the operator to say.
  if (ONLY_SOMETIMES.test(statement.entry.text)) return undefined;
  if (isAboutOpposite(asking, statement)) return undefined;
  const proposal = proposalOf(asking);
  const verdicts = rulingClauses(statement).flatMap(
    (clause) => verdictOfClause(asking, proposal, statement, clause) ?? [],
  );
  return new Set(verdicts).size === 1 ? verdicts[0] : undefined;
}

interface Proposal {
  /** The words of what would be done, light ones included. */
  terms: Term[];
  /** The keys of the question, its preamble and the option that says yes. */
  spoken: Set<string>;
  /** Those, with what they imply. */
  known: Set<string>;
}

function proposalOf({ reading, options, known }: Asking): Proposal {
  const yes = options.find(({ text }) => text === optionSaying(reading.options, true))?.terms ?? [];
  const asked = reading.clauses.filter(({ role }) => role === "main").flatMap(({ terms }) => terms);
  const spoken = keysOf([...asked, ...reading.focus, ...reading.background, ...yes]);
  // What only the option that says no names is the alternative, and no part of the proposal.
  const alternative = options.flatMap(({ terms }) => terms).filter(({ key }) => !spoken.has(key));
  const keys = [...known].filter((key) => !alternative.some((term) => term.key === key));
  return { terms: [...asked, ...yes], spoken, known: new Set(keys) };
}

function verdictOfClause(
  asking: Asking,
  proposal: Proposal,
  statement: Statement,
  clause: Clause,
): boolean | undefined {
  const { reading, rigour } = asking;
  const said = withoutTiming(clause, proposal);
  const ownQuestion =
    clause.sentence < 0
      ? promptSubject(statement).filter(({ key }) => !said.some((term) => term.key === key))
      : promptSubject(statement);
  const conditions = [
    ...governing(statement, clause, "label"),
    ...governing(statement, clause, "condition"),
    ...ownQuestion,
  ];
  const own = [...conditions, ...said];
  const proposed = leansOnPreamble(reading) ? [...proposal.terms, ...reading.background] : proposal.terms;
  const shared = said.filter(({ key }) => keysOf(proposed).has(key) && proposal.known.has(key));
  if (
    shared.length === 0 ||
    unmetPhrases(conditions, proposal.known).length > 0 ||
    !namesAllOf(said, proposal, statement)
  )
    return undefined;
  if (isInDoubt(governing(statement, clause, "condition"), proposal.known)) return undefined;
  if (!qualifiersAgree(asking, [...own, ...statement.topic, ...(statement.prompt?.background ?? [])])) return undefined;
  if (swapsModifier(asking, own, statement) || hasException(statement, clause)) return undefined;
  if (swapsHead(clause, proposal, statement)) return undefined;
  // The end of "Send errors as JSON, not as plain text" bans plain text for errors alone.
  const leadUp = leadUpTo(statement, clause);
  if (leadUp.length > 1 && sharesOnly(keysOf(shared), asking, statement, leadUp)) return undefined;
  const inSight = keysOf([...own, ...statement.topic]);
  if (proposesOtherAct(asking, proposal, clause, inSight)) return undefined;
  const forbids = shared.some(({ negated }) => negated);
  if (!forbids && asksForLess(clause, proposal, statement)) return undefined;
  const missed = strangers(
    reading.focus.filter((term) => ![...keysOf([term])].some((key) => inSight.has(key))),
    inSight,
  );
  // A ban covers every case of what it names. Leave covers only what it names, and a routine rule a little more.
  const room = rigour === "routine" && !statement.entry.remembered ? shared.length - 1 : 0;
  const goesFurther = missed.length > room || (missed.length > 0 && modifiedNouns(reading.focus, inSight).size > 0);
  if ((!forbids || rigour === "fact") && goesFurther) return undefined;
  const senses = new Set(
    proposed.filter(({ key }) => shared.some((term) => term.key === key)).map(({ negated }) => negated),
  );
  const abstains = senses.has(true);
  if (abstains && (senses.size > 1 || !OFFERS_TO_OMIT.test(reading.asked))) return undefined;
  if (abstains && forbids && (TAKES_UP_ANOTHER.test(reading.asked) || missed.some((term) => !isPlace(term))))
    return undefined;
  // That something is allowed does not say whether it is needed, or may be skipped.
  const allows = !forbids && MERELY_ALLOWS.test(`${statement.entry.question ?? ""} ${statement.entry.text}`);
  if (!forbids && !allows && REMARKS_ON_ACT.test(statement.entry.text)) return undefined;
  if (allows && (abstains || ASKS_IF_NEEDED.test(reading.asked))) return undefined;
  return forbids === abstains;
}

/** Neither half of "Run only the affected tests, CI runs the full suite" asks me for the full suite. */
function asksForLess(clause: Clause, { terms, known }: Proposal, { clauses }: Statement): boolean {
  const says = (wanted: string, among: Term[]): boolean => among.some(({ key }) => key === wanted);
  if (says("ci", clause.terms) && !known.has("ci")) return true;
  if (!says("all", terms) || says("all", clause.terms)) return false;
  return says("only", clause.terms) || clauses.some((other) => says("all", other.terms));
}

/** "…in the same PR" says when a duty is to be done, and is no condition of it. */
function withoutTiming(clause: Clause, { known }: Proposal): Term[] {
  const timing = clause.terms.find(({ text, lead, negated }) => text === "same" && lead === "in" && !negated);
  return contentOf([clause]).filter(({ phrase, key }) => phrase !== timing?.phrase || known.has(key));
}

/** "No snapshot tests" says nothing of tests at large. Of a phrase that says where, one word is enough. */
function namesAllOf(said: Term[], { terms, known, spoken }: Proposal, { keys }: Statement): boolean {
  const things = said.filter(({ key }) => !ACTS.has(key));
  const places = things.filter((term) => isPlace(term) || term.lead === "to");
  if (unmetPhrases(things, known).length > 0) return false;
  // That a migration implies a database does not put it "on the shared database".
  const narrowed = phrasesOf(places).filter((phrase) => strangers(phrase, known).length > 0);
  if (narrowed.some((phrase) => !phrase.some(({ key }) => spoken.has(key)))) return false;
  const addsNothing = strangers(terms, keys).length === 0;
  const core = things.filter((term) => !places.includes(term));
  // "Co-Authored-By trailers" may be asked for as "a Co-Authored-By line".
  const isMereHead = (term: Term): boolean => {
    const phrase = phrasesOf(core).find((each) => each.includes(term)) ?? [];
    const modifier = phrase.at(-2);
    return (
      phrase.at(-1) === term &&
      modifier !== undefined &&
      known.has(modifier.key) &&
      (modifier.literal === true || (addsNothing && modifier.unlisted === true))
    );
  };
  return strangersBeyondLists(core, known).every(isMereHead);
}

/** "CSS modules" are not "CSS classes", although a word as general as "module" need not be matched elsewhere. */
function swapsHead({ terms }: Clause, proposal: Proposal, { keys }: Statement): boolean {
  const headOf = (key: string, among: Term[]): Term | undefined =>
    phrasesOf(among)
      .find((phrase) => phrase.at(-2)?.key === key)
      ?.at(-1);
  return terms.some(({ key, kind }) => {
    const [ours, theirs] = [headOf(key, terms), headOf(key, proposal.terms)];
    if (kind !== "content" || ours?.kind !== "light" || isPlace(ours) || proposal.known.has(ours.key)) return false;
    return theirs !== undefined && strangers([theirs], keys).length > 0;
  });
}

/** "Should I remove Lombok?" is not answered by "Never use Lombok", nor "Can I add a migration?" by "Never edit one". */
function proposesOtherAct(
  { reading }: Asking,
  { terms, known }: Proposal,
  clause: Clause,
  inSight: ReadonlySet<string>,
): boolean {
  const isNew = (term: Term): boolean =>
    !inSight.has(term.key) && !isIncidental(term) && !clause.terms.some(({ key }) => key === term.key);
  // To add something to a file is to edit it.
  const addsTo = terms.some(
    (term, position) =>
      (["to", "in"].includes(term.lead) || ADDITION.test(terms[position + 1]?.text ?? "")) &&
      term.kind === "content" &&
      inSight.has(term.key),
  );
  const [act] = terms.filter(({ key }) => key !== "need");
  const bansAnyUse =
    clause.terms[0]?.key === "use" &&
    clause.terms[0].negated &&
    terms.some((term) => term.lead === "with" && !isNew(term));
  const coversAct = bansAnyUse || (act?.key === "edit" && addsTo);
  const opensWithAct = /\b(?:i|we|to)\b/i.test(reading.asked) && act?.lead !== "for";
  if (act && opensWithAct && (act.kind === "content" || act.key === "keep") && isNew(act) && !coversAct) return true;
  if (terms.some((term) => ["delete", "disabled"].includes(term.key) && isNew(term))) return true;
  return clause.terms.some(
    ({ key, text }) => ACTS.has(key) && !known.has(key) && !(addsTo && (key === "edit" || /^update$/i.test(text))),
  );
}

function hasException({ clauses }: Statement, clause: Clause): boolean {
  return clauses.some(
    ({ role, sentence }) => role === "exception" && (sentence === clause.sentence || clause.sentence < 0),
  );
}
