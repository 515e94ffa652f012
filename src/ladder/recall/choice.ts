import { type Clause, contentOf, phrasesOf, type Term } from "../language/clauses.ts";
import { sameText, yesOrNo } from "../language/reading.ts";
import { agreement, SPEAKS } from "./agreement.ts";
import type { Asking, Option, Rigour } from "./asking.ts";
import {
  hasNarrowerSubject,
  isAboutOtherThing,
  isOneOfSeveral,
  meetsException,
  merelyDescribes,
  namesWordlessOption,
} from "./doubts.ts";
import { asksTheSame } from "./same-question.ts";
import {
  hasOwnSubject,
  isCategory,
  isIncidental,
  isInDoubt,
  isPart,
  isPlace,
  qualifiersAgree,
  strangers,
  swapsModifier,
  unmetPhrases,
} from "./scope.ts";
import { governing, promptSubject, rulingClauses, type Statement } from "./statement.ts";

export interface Stance {
  /** The option that the entry asks for. */
  chosen?: string;
  rejected: string[];
  /** False when the entry is only near the question: enough to cast doubt, not to answer. */
  firm: boolean;
}

/** An option that brings in nothing new, and so is what remains when the others are ruled out. */
const DOES_NOTHING =
  /^(?:keep|leave|stay|skip|no\b|not\b|don['’]t|do not|without|by hand|manual|hand-|inline|остав|не |без |вручную|保持|保留|不)/i;
const WHOLE = 0.8;

/** Which of the options the entry asks for or rules out. */
export function stanceOn(asking: Asking, statement: Statement, options: Option[]): Stance | undefined {
  const { prompt, entry } = statement;
  const verbatim = options.find(({ text }) => sameText(text, entry.text) && yesOrNo(text) === undefined);
  if (prompt && verbatim && asksTheSame(asking, statement)) return { chosen: verbatim.text, rejected: [], firm: true };
  const naming = rulingClauses(statement).filter((clause) =>
    options.some((option) => Math.abs(agreement(option, [clause])) >= SPEAKS),
  );
  const onTheSubject = onSubject(naming, statement, options, asking.known);
  const isSingledOut = onTheSubject.length < naming.length;
  const speaking = speakingClauses(asking, onTheSubject);
  const [first] = speaking;
  if (!first) return undefined;
  const opening = speaking.filter(({ sentence }) => sentence === first.sentence);
  const stance = decide(asking, options, opening, speaking);
  const frame = frameOf(statement, first, options);
  const own = [...frame.said, ...frame.labels, ...frame.conditions, ...statement.topic];
  if (!qualifiersAgree(asking, own)) return undefined;
  const anchors = anchorsOf(asking, statement, options, speaking);
  const named = options.filter((option) => Math.abs(agreement(option, speaking)) >= SPEAKS);
  const sameQuestion = prompt !== undefined && statement.verdict === undefined && asksTheSame(asking, statement);
  const whole = named.some(
    (option) => option.marks.some(({ kind }) => kind === "content") && Math.abs(agreement(option, speaking)) > WHOLE,
  );
  // "Keep it", or half of an option, is little to go by when the clause has words of its own.
  const vague = !whole && anchors + named.length < 3 && strangers(frame.said, asking.known).length > 0;
  const fits = (rigour: Rigour): boolean =>
    sameQuestion ||
    (!entry.remembered &&
      !vague &&
      bearsOn({ ...asking, rigour }, statement, frame, anchors, isUnmistakable(named, speaking)));
  const firm =
    fits(asking.rigour) &&
    !merelyDescribes(
      asking,
      first,
      options.find(({ text }) => text === stance.chosen),
    ) &&
    !swapsModifier(asking, own, statement) &&
    (sameQuestion || !isAboutOtherThing(asking, statement, first, [...frame.labels, ...frame.conditions])) &&
    (isSingledOut || !isOneOfSeveral(asking, statement, options, stance.chosen)) &&
    (sameQuestion || !hasNarrowerSubject(asking, statement, first)) &&
    !isInDoubt(governing(statement, first, "condition"), asking.known) &&
    !namesWordlessOption(options, entry.text) &&
    !meetsException(asking, statement, options, opening, speaking);
  return firm || fits("routine") || anchors + Number(whole) + named.length > 2 ? { ...stance, firm } : undefined;
}

/** Of "Jest in the backend, Vitest in the frontend", only the clause that was asked about. */
function speakingClauses({ known }: Asking, all: Clause[]): Clause[] {
  const placesOf = (clause: Clause): Term[] => contentOf([clause]).filter(isPlace);
  const here = all.filter(
    (clause) => placesOf(clause).length > 0 && unmetPhrases(placesOf(clause), known).length === 0,
  );
  const isElsewhere = (clause: Clause): boolean => unmetPhrases(placesOf(clause), known).length > 0;
  const isForElsewhere = (clause: Clause): boolean =>
    isElsewhere(clause) && placesOf(clause).some(({ lead }) => lead === "for");
  const kept = all.filter((clause) => !(here.length > 0 ? isElsewhere(clause) : isForElsewhere(clause)));
  return kept.length > 0 ? kept : all;
}

/** Of "Commits are in English, chat is in Russian", the clause whose subject the question names, if it names one alone. */
function onSubject(naming: Clause[], { clauses }: Statement, options: Option[], known: ReadonlySet<string>): Clause[] {
  const marks = new Set(options.flatMap((option) => option.marks.map(({ key }) => key)));
  const ownSubject = (clause: Clause): Term[] =>
    contentOf([clause]).filter(({ key, lead, verb }) => lead === "" && !verb && !marks.has(key));
  // A dash stands for the verb: "комментарии — по-английски".
  const subjectBefore = (clause: Clause): Term[] => {
    const before = clauses[clauses.indexOf(clause) - 1];
    const isCutOff = before?.sentence === clause.sentence && !naming.includes(before);
    return isCutOff ? contentOf([before]).filter(({ lead }) => lead === "") : [];
  };
  const subjectOf = naming.some((clause) => ownSubject(clause).length > 0) ? ownSubject : subjectBefore;
  const asked = naming.filter((clause) => subjectOf(clause).some(({ key }) => known.has(key)));
  const [only] = asked;
  const isExact = only && asked.length === 1 && strangers(subjectOf(only), known).length === 0;
  const othersHaveTheirOwn = naming.every(
    (clause) => clause.sentence === only?.sentence && subjectOf(clause).length > 0,
  );
  return isExact && othersHaveTheirOwn ? asked : naming;
}

/** The first sentence that speaks of an option is the rule. Later ones count only when it chooses nothing. */
function decide({ rigour }: Asking, options: Option[], opening: Clause[], speaking: Clause[]): Omit<Stance, "firm"> {
  const rejected = options.filter((option) =>
    [opening, speaking].some((clauses) => agreement(option, clauses) <= -SPEAKS),
  );
  const remaining = options.filter((option) => !rejected.includes(option));
  const leader = (clauses: Clause[]): Option | undefined => {
    const scores = remaining.map((option) => agreement(option, clauses));
    const [best = 0, second = 0] = scores.toSorted((one, other) => other - one);
    const clear = best >= SPEAKS && (second < SPEAKS / 2 || (best === 1 && second <= SPEAKS));
    return clear ? remaining[scores.indexOf(best)] : undefined;
  };
  const [left] = remaining.length === 1 && rejected.length > 0 ? remaining : [];
  const mayRemain =
    left &&
    (DOES_NOTHING.test(left.text) || agreement(left, speaking) > 0 || (rigour === "routine" && options.length === 2));
  const opensWithChoice = remaining.some((option) => agreement(option, opening) >= SPEAKS);
  const chosen = opensWithChoice ? leader(opening) : (leader(speaking) ?? (mayRemain ? left : undefined));
  return { chosen: chosen?.text, rejected: rejected.map(({ text }) => text) };
}

/** What stands around the option in the clause that names it. */
interface Frame {
  said: Term[];
  /** What the rule is about: its label, its own question, its subject, and the sentence that "them" points back to. */
  labels: Term[];
  /** When it holds: "if …" and "for …". */
  conditions: Term[];
}

function frameOf(statement: Statement, clause: Clause, options: Option[]): Frame {
  const marks = new Set(options.flatMap((option) => option.marks.map(({ key }) => key)));
  const around = (each: Clause): Term[] =>
    phrasesOf(contentOf([each]))
      .filter((phrase) => !phrase.some(({ key }) => marks.has(key)))
      .flat();
  const subjectOf = (each: Clause): Term[] =>
    around(each).filter(
      ({ phrase, lead, negated, verb }) => phrase === each.terms[0]?.phrase && lead === "" && !negated && !verb,
    );
  const main = statement.clauses.filter(({ role }) => role === "main");
  // In "Reports use raw SQL, not the ORM", the second clause has the subject of the first.
  const opener =
    subjectOf(clause).length > 0 ? clause : (main.find(({ sentence }) => sentence === clause.sentence) ?? clause);
  const earlier = clause.refersBack ? contentOf(main.filter(({ sentence }) => sentence === clause.sentence - 1)) : [];
  const ownQuestion =
    statement.verdict === undefined ? promptSubject(statement).filter(({ key }) => !marks.has(key)) : [];
  const places = around(clause).filter(isPlace);
  return {
    said: contentOf([clause]),
    labels: [
      ...governing(statement, clause, "label"),
      ...ownQuestion,
      ...subjectOf(opener),
      ...places.filter(({ lead }) => lead !== "for"),
      ...earlier.filter(isPlace),
    ],
    conditions: [...governing(statement, clause, "condition"), ...places.filter(({ lead }) => lead === "for")],
  };
}

/** How many words the entry and the question share besides the options' own. */
function anchorsOf(
  { known }: Asking,
  { clauses, topic, prompt }: Statement,
  options: Option[],
  speaking: Clause[],
): number {
  const spoken = new Set(contentOf(speaking).map(({ key }) => key));
  const marks = new Set(
    options.flatMap((option) => option.marks.map(({ key }) => key)).filter((key) => spoken.has(key)),
  );
  const terms = [...contentOf(clauses.filter(({ role }) => role !== "aside")), ...topic, ...(prompt?.focus ?? [])];
  return new Set(
    terms.filter((term) => known.has(term.key) && !marks.has(term.key) && !isIncidental(term)).map(({ key }) => key),
  ).size;
}

/** It weighs two of the options against each other, or spells out a whole one of several words. */
function isUnmistakable(named: Option[], speaking: Clause[]): boolean {
  const isLong = ({ marks }: Option): boolean =>
    marks.filter((mark) => mark.kind === "content" && !isIncidental(mark)).length > 1;
  return named.length > 1 || named.some((option) => isLong(option) && Math.abs(agreement(option, speaking)) === 1);
}

/** Whether a clause that names an option is about the matter in hand. */
function bearsOn(asking: Asking, statement: Statement, frame: Frame, anchors: number, unmistakable: boolean): boolean {
  const { known, rigour, reading, offered } = asking;
  if (unmetPhrases(frame.conditions, known).length > 0) return false;
  const unasked = strangers(frame.said, known).length;
  const unanswered = strangers(reading.focus, new Set([...statement.keys, ...offered])).filter(
    (term) => !isCategory(term),
  ).length;
  const otherSubject = unmetPhrases(frame.labels, known).length > 0;
  if (rigour === "fact") return !otherSubject && unanswered === 0 && unasked <= anchors;
  if (rigour === "weighty") return !otherSubject && anchors >= Math.max(1, unanswered, unasked);
  // A person's name says nothing of the matter: who reviews the API reference need not review the tutorials.
  if (reading.form === "who" && unasked > 0 && unanswered > 0) return false;
  const support = anchors + Number(unmistakable);
  if (otherSubject && hasOwnSubject(asking, statement, frame.labels)) return false;
  // A library's name says what it is for, so "JSON: Jackson" needs no word of the question besides that name.
  const namesTool = frame.said.length === 1 && frame.said[0]?.unlisted === true && unasked === 0;
  if (otherSubject && support < 2 && !(namesTool && isTopic(frame.labels))) return false;
  // "Playwright is slow on my laptop" names an option and recommends nothing.
  return unasked === 0 || (support > 0 && unasked <= support + 1);
}

function isTopic(label: Term[]): boolean {
  return !label.some(isPart) && label.filter((term) => !isCategory(term)).length === 1;
}
