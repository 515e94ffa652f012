import { phrases } from "../../support/phrases.ts";
import { type Clause, contentOf, type Term } from "../language/clauses.ts";
import { keysOf, kindsOf } from "../language/kinds.ts";
import { yesOrNo } from "../language/reading.ts";
import { contentKeys } from "../language/words.ts";
import { alternativesTo, isToolName } from "../project/catalogue/tools/index.ts";
import { agreement } from "./agreement.ts";
import { type Asking, type Option, readOptions } from "./asking.ts";
import { stanceOn } from "./choice.ts";
import { namesWordlessOption } from "./doubts.ts";
import type { Match } from "./match.ts";
import { isIncidental, isPlace, qualifiersAgree, strangers, swapsModifier, unmetPhrases } from "./scope.ts";
import { WANTS_TO_BE_ASKED } from "./standing.ts";
import { governing, rulingClauses, type Statement } from "./statement.ts";

/** Ways to do one thing that exclude each other, and share no word. */
const RIVAL_WAYS = [
  [phrases("drafts?"), phrases("ready for review")],
  [phrases("pin, pinned, exact versions?"), phrases("(caret|tilde|version|semver) ranges?")],
  [phrases("next to, beside, alongside, co ?locat*"), phrases("top level, separate (folder|directory|tree)")],
  [phrases("tabs"), phrases("indent* _ spaces, spaces _ indent*")],
  [
    phrases("squash*"),
    phrases(
      "merge commits?, commits? _ individually, (every|each|individual) commits? (is |are )?(kept|preserved), keep (every|each|the individual) commits?",
    ),
  ],
];

const DISMISSES = phrases("(leave|turn|switch) (it|them) (off|out), (skip|drop|avoid|stop) (it|them), don't bother");

/** The entries that say otherwise. The bar is lower than for an answer, since a doubt costs only a question. */
export function rivalsOf(winner: Match, asking: Asking, statements: Statement[], matches: Match[]): Match[] {
  const agreeing = matches.filter(
    (each) => each.gist.length > 0 && sameGist(each.gist, winner.gist) && !alsoSpeaksForAnother(each, asking),
  );
  const opposed = matches.filter(
    (other) => !agreeing.includes(other) && (other.gist.length > 0 || other.rejected.includes(winner.gist[0] ?? "")),
  );
  const silent = statements.filter(
    (statement) => ![...agreeing, ...opposed].some((each) => each.statement === statement),
  );
  const twins = silent.filter(
    (other) =>
      isTwin(other, winner, asking) ||
      wantsRivalWay(other, winner.statement, asking) ||
      deniesProposal(other, winner, asking) ||
      namesOtherOption(other, winner, asking) ||
      (mayWantUnmarkedOption(other, asking) && sharesSubject(other, winner.statement, asking)) ||
      reserves(other, asking) ||
      (asking.options.length === 0 && rejects(other, winner.gist.join(" "), asking)),
  );
  // Where the question and the winner both say "admin pages", an entry on "public pages" is no rival.
  const shared = { ...asking, terms: asking.terms.filter(({ key }) => winner.statement.keys.has(key)) };
  const counts = ({ statement }: Match): boolean =>
    (statement.entry.author === "operator" || winner.statement.entry.author === "host") &&
    !swapsModifier(shared, spokenTerms(statement), statement);
  return [...opposed, ...twins.map((statement) => ({ statement, gist: [], rejected: [], firm: false }))].filter(counts);
}

/** "Synth has closed. Rates come from Frankfurter" opens with one option, and may well want the other. */
function alsoSpeaksForAnother({ statement, gist, firm }: Match, { options }: Asking): boolean {
  const others = options.filter(({ text }) => !gist.includes(text));
  return !firm && others.some((option) => rulingClauses(statement).some((each) => agreement(option, [each]) === 1));
}

/** Whether the entry rules out a value that was not among the options. */
export function rejects(statement: Statement, value: string, asking: Asking): boolean {
  const options = readOptions([value]);
  const keys = options.flatMap(({ marks }) => marks.map(({ key }) => key));
  if (!keys.some((key) => statement.keys.has(key))) return false;
  return stanceOn({ ...asking, known: new Set([...asking.known, ...keys]) }, statement, options)?.rejected.length === 1;
}

/** "We are moving to zerolog" speaks against logrus without naming it. */
export function wantingAlternative(statements: Statement[], value: string, { known }: Asking): Statement[] {
  const own = contentKeys(value);
  const alternatives = alternativesTo(value).map((name) => name.toLowerCase());
  const wantsOne = (clause: Clause): boolean => {
    const terms = contentOf([clause]);
    const named = terms.filter(({ text, unlisted }) => unlisted && alternatives.includes(text.toLowerCase()));
    const places = terms.filter((term) => isPlace(term) && !named.includes(term));
    return named.some(({ negated }) => !negated) && unmetPhrases(places, known).length === 0;
  };
  return statements.filter((each) => !own.every((key) => each.keys.has(key)) && rulingClauses(each).some(wantsOne));
}

/** "Ask me before adding a dependency" keeps such questions for the operator. */
export function reserves(statement: Statement, { known, rigour }: Asking): boolean {
  if (rigour === "fact" || !WANTS_TO_BE_ASKED.test(statement.entry.text)) return false;
  const isAboutAdding = statement.clauses.some(({ terms }) => terms.some(({ key }) => key === "add"));
  if (isAboutAdding && !known.has("add")) return false;
  const matter = spokenTerms(statement).filter(
    (term) => !isIncidental(term) && !["before", "check"].includes(term.key),
  );
  const named = matter.filter(({ key }) => known.has(key));
  return named.length > 0 && named.length >= matter.length / 2;
}

function wantsRivalWay(other: Statement, winner: Statement, { reading }: Asking): boolean {
  const [ours, theirs] = [winner, other].map((statement) =>
    statement.clauses.flatMap(({ terms }) => terms).some(({ negated }) => negated) ? "" : statement.entry.text,
  ) as [string, string];
  const question = [reading.asked, ...reading.options].join("\n");
  return RIVAL_WAYS.some((ways) => {
    const taken = ways.findIndex((way) => way.test(ours) && way.test(question));
    return taken >= 0 && ways[1 - taken]?.test(theirs) && !ways[taken]?.test(theirs);
  });
}

/** Against a yes stands any entry that negates, with no limit of its own, what the question and the winner both name. */
function deniesProposal(
  { clauses, keys, entry }: Statement,
  { statement, gist }: Match,
  { reading, known }: Asking,
): boolean {
  if (gist[0] !== "true" && yesOrNo(gist[0] ?? "") !== true) return false;
  const proposed = reading.focus.filter((term) => statement.keys.has(term.key) && !isIncidental(term));
  const denies = (clause: Clause): boolean => {
    const denied = contentOf([clause]).filter(({ negated }) => negated);
    return (
      denied.some((term) => !isPlace(term) && proposed.some(({ key }) => key === term.key)) &&
      strangers(denied, known).length === 0
    );
  };
  const isAboutIt = proposed.length > 1 && proposed.every(({ key }) => keys.has(key));
  return clauses.some(denies) || (isAboutIt && DISMISSES.test(entry.text));
}

/** An entry that names another of the offered tools, and for no other case, needs no further word in common. */
function namesOtherOption(other: Statement, { gist }: Match, { options, known }: Asking): boolean {
  const isName = ({ marks }: Option): boolean =>
    marks.some((mark) => mark.literal || isToolName(mark.text) || /\d/.test(mark.key));
  const isPassive = ({ terms }: Clause): boolean => terms.some(({ lead }) => lead === "be");
  const limits = (clause: Clause): Term[] => [
    ...governing(other, clause, "condition"),
    ...contentOf([clause]).filter((term) => isPlace(term) || (term.lead === "" && !term.verb && isPassive(clause))),
  ];
  return options.some(
    (option) =>
      option.text !== gist[0] &&
      isName(option) &&
      rulingClauses(other).some(
        (clause) =>
          agreement(option, [clause]) === 1 &&
          clause.terms[0]?.key !== option.marks[0]?.key &&
          unmetPhrases(limits(clause), known).length === 0,
      ),
  );
}

/** "This PR" has no word that "A follow-up PR" lacks, so no wording of an entry shows that it is not meant. */
function mayWantUnmarkedOption({ entry, keys }: Statement, { options }: Asking): boolean {
  const isNamed = ({ terms, marks }: Option): boolean =>
    terms.length > 0 && marks.length === 0 && terms.every(({ key }) => keys.has(key));
  return namesWordlessOption(options, entry.text) || options.some(isNamed);
}

function sharesSubject(first: Statement, second: Statement, { terms }: Asking): boolean {
  return terms.filter(({ key }) => first.keys.has(key) && second.keys.has(key)).length >= Math.min(2, terms.length);
}

function sameGist(first: string[], second: string[]): boolean {
  return first.every((key) => second.includes(key)) || second.every((key) => first.includes(key));
}

/** An entry that could not answer may still be on the winner's subject, and deny it or give another value. */
function isTwin(other: Statement, { statement: winner, gist }: Match, asking: Asking): boolean {
  const [ours, theirs] = [spokenTerms(winner), spokenTerms(other)];
  const asked = new Set(asking.terms.map(({ key }) => key));
  const subject = new Set(ours.filter((term) => asked.has(term.key) && !isIncidental(term)).map(({ key }) => key));
  const shared = [...subject].filter((key) => other.keys.has(key));
  if (shared.length < Math.max(1, (subject.size * 2) / 3)) return false;
  if (!qualifiersAgree(asking, [...theirs.filter(({ negated }) => !negated), ...other.topic])) return false;
  const answersOtherwise = !contentKeys(other.entry.text).some((key) => contentKeys(winner.entry.text)[0] === key);
  if (other.prompt && winner.prompt && shared.length === subject.size && shared.length >= 2 && answersOtherwise)
    return true;
  const common = theirs.filter(({ key }) => ours.some((term) => term.key === key));
  const denies = common
    .filter((term) => !isPlace(term))
    .some(({ key, negated }) => ours.every((term) => term.key !== key || term.negated !== negated));
  if (denies && new Set(common.map(({ key }) => key)).size > Math.min(ours.length, theirs.length) / 2) return true;
  const given = keysOf(ours.filter(({ key }) => gist.includes(key)));
  if (theirs.some((term) => term.negated && !isPlace(term) && given.has(term.key) && !asked.has(term.key))) return true;
  const ourValues = ours.filter((term) => !other.keys.has(term.key) && !term.negated && isValue(term));
  const theirValues = theirs.filter(
    (term) =>
      !winner.keys.has(term.key) && !term.negated && isValue(term) && (asking.reading.form !== "who" || term.unlisted),
  );
  const alike = ourValues.some((value) => theirValues.some((rival) => shapeOf(value) === shapeOf(rival)));
  return alike && (shared.length >= 2 || common.length >= (theirs.length - theirValues.length) / 2);
}

function shapeOf(term: Term): string {
  return [...kindsOf(term), /^\d/.test(term.text)].join();
}

function isValue(term: Term): boolean {
  return (
    term.literal === true || kindsOf(term).length > 0 || (term.unlisted === true && ["use", "with"].includes(term.lead))
  );
}

function spokenTerms({ clauses, prompt, verdict }: Statement): Term[] {
  const asked = (prompt?.focus ?? []).map((term) => ({ ...term, negated: term.negated !== (verdict === false) }));
  return [...asked, ...contentOf(clauses.filter(({ role }) => role !== "aside"))];
}
