import { type Clause, contentOf, type Term } from "../language/clauses.ts";
import { yesOrNo } from "../language/reading.ts";
import { isToolName } from "../project/catalogue/tools/index.ts";
import { agreement, SPEAKS } from "./agreement.ts";
import type { Asking, Option } from "./asking.ts";
import { hasOwnSubject, isIncidental, isPlace, leadUpTo, sharesOnly, strangers } from "./scope.ts";
import { governing, rulingClauses, type Statement } from "./statement.ts";

/**
 * An entry that speaks well of two options settles nothing, unless the question says which case it is in:
 * "EF Core for writes, Dapper for reports".
 */
export function isOneOfSeveral({ known }: Asking, statement: Statement, options: Option[], chosen?: string): boolean {
  const marks = new Set(options.flatMap((option) => option.marks.map(({ key }) => key)));
  const clauseFor = (option: Option): Clause | undefined =>
    rulingClauses(statement).find((clause) => agreement(option, [clause]) > SPEAKS);
  const caseOf = (clause: Clause): Term[] =>
    [
      ...governing(statement, clause, "label"),
      ...governing(statement, clause, "condition"),
      ...clause.terms.filter((term) => (isPlace(term) && term.kind === "content") || term.lead === "for"),
    ].filter((term) => !marks.has(term.key) && !isIncidental(term));
  const onlyIn = (clause: Clause, other: Clause): Term[] =>
    caseOf(clause).filter(({ key }) => !caseOf(other).some((term) => term.key === key));
  const own = options.filter(({ text }) => text === chosen).map(clauseFor)[0];
  return options.some((option) => {
    const other = option.text === chosen ? undefined : clauseFor(option);
    if (!own || !other || other === own || isLaterRemark(other, option, own, statement)) return false;
    const [ours, theirs] = [onlyIn(own, other), onlyIn(other, own)];
    return ours.length > 0 ? !ours.some(({ key }) => known.has(key)) : theirs.length === 0;
  });
}

/** In "Use pnpm. Yarn is slow" the second option is only the subject of a remark. */
function isLaterRemark(clause: Clause, { marks }: Option, rule: Clause, { clauses }: Statement): boolean {
  const { terms } = clause;
  const isSubject = terms[0]?.key === marks[0]?.key && !terms[0]?.verb && terms.length > marks.length;
  const isConfined = terms.some(({ key }) => key === "only");
  return (
    (isSubject || isConfined) &&
    clauses.indexOf(clause) > clauses.indexOf(rule) &&
    !terms.some(({ lead }) => lead === "for")
  );
}

/** "Hero images are served as AVIF" is about other images than those "in emails". */
export function hasNarrowerSubject(asking: Asking, statement: Statement, { terms }: Clause): boolean {
  const subject = terms.filter(({ phrase, lead, verb }) => phrase === terms[0]?.phrase && lead === "" && !verb);
  const hasPredicate = terms.some(({ lead }) => lead === "be" || lead === "use");
  if (!hasPredicate || subject.length < 2 || strangers(subject, asking.known).length === 0) return false;
  return hasOwnSubject(asking, statement, subject);
}

/** An option such as "One" is all grammar, so nothing shows whether the entry that has the word asks for it. */
export function namesWordlessOption(options: Option[], text: string): boolean {
  const said = text.toLowerCase().split(/\W+/);
  const isWordless = (option: Option): boolean => option.terms.length === 0 && yesOrNo(option.text) === undefined;
  return options.some((option) => isWordless(option) && said.includes(option.text.toLowerCase()));
}

/** A tool's name means the same everywhere. A common word such as "merge" or "class" means what its sentence is about. */
export function isAboutOtherThing(asking: Asking, statement: Statement, clause: Clause, governors: Term[]): boolean {
  const said = [...leadUpTo(statement, clause), ...contentOf([clause])];
  const isName = (term: Term): boolean => (term.literal === true && term.unlisted === true) || isToolName(term.text);
  if (said.some((term) => asking.offered.has(term.key) && isName(term))) return false;
  return sharesOnly(asking.offered, asking, statement, [...governors, ...said]);
}

/** "Mocha tests are legacy" and "Yarn is slow" say what an option is like, and do not ask for it. */
export function merelyDescribes({ known }: Asking, { terms }: Clause, chosen: Option | undefined): boolean {
  const subject = terms.filter(({ phrase, lead }) => phrase === terms[0]?.phrase && lead === "");
  const isSubject = chosen?.marks.some((mark) => !mark.negated && subject.some(({ key }) => key === mark.key)) ?? false;
  const isAct = isSubject && /^[A-Z][a-z]+ing$/.test(terms[0]?.text ?? "") && chosen?.marks[0]?.verb === true;
  return (
    isAct || (isSubject && terms.some(({ lead, kind, key }) => lead === "be" && kind === "content" && !known.has(key)))
  );
}

/** "Tabs, except in YAML" and "Use tabs. For YAML use spaces" do not settle a question about YAML. */
export function meetsException(
  { known }: Asking,
  statement: Statement,
  options: Option[],
  opening: Clause[],
  speaking: Clause[],
): boolean {
  const favoured = options.filter((option) => agreement(option, opening) >= SPEAKS);
  const others = favoured.length > 0 ? options.filter((option) => !favoured.includes(option)) : [];
  const dissenting = speaking.filter(
    (clause) => !opening.includes(clause) && others.some((option) => agreement(option, [clause]) === 1),
  );
  const circumstances = [
    ...contentOf([...statement.clauses.filter(({ role }) => role === "exception"), ...dissenting]),
    ...dissenting.flatMap((clause) => [
      ...governing(statement, clause, "label"),
      ...governing(statement, clause, "condition"),
    ]),
  ];
  const inRule = new Set([...contentOf(opening), ...options.flatMap(({ marks }) => marks)].map(({ key }) => key));
  return circumstances.some(({ key }) => known.has(key) && !inRule.has(key));
}
