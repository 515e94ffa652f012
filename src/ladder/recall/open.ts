import { phrases } from "../../support/phrases.ts";
import { type Clause, contentOf, phrasesOf, type Term } from "../language/clauses.ts";
import { keysOf, kindsOf } from "../language/kinds.ts";
import { splitSentences } from "../language/reading.ts";
import type { Asking } from "./asking.ts";
import { asksTheSame, covers } from "./same-question.ts";
import {
  isIncidental,
  isPart,
  modifiedNouns,
  qualifiersAgree,
  strangers,
  strangersBeyondLists,
  swapsModifier,
  unmetPhrases,
} from "./scope.ts";
import { governing, type Statement } from "./statement.ts";
import { findValue } from "./value.ts";

export interface Reply {
  value: string;
  /** What distinguishes this answer from another. Two replies agree when one's gist holds the other's. */
  gist: string[];
}

/** Questions whose answer a script wants bare, as in `PORT=$(dr ask …)`. */
const BARE_KINDS = ["port", "url", "host", "version", "region"];

const DISOWNS = phrases(`
  belong(s|ed|ing)? to, (owned|used|taken|occupied|reserved) (by|for), left ?over, (not|*n't) (ours|mine|yours|this (one|app*|project))
  (someone|somebody|something) else*, (don't|do not|never) (use|touch|connect to) (it|that), принадлеж*, занят*, 属于, 占用`);

/** The entry's answer to a question that offers no options. */
export function answerOpenly(asking: Asking, statement: Statement): Reply | undefined {
  const { entry, clauses, prompt, verdict } = statement;
  if (verdict !== undefined || asksOfSomethingElse(asking, statement)) return undefined;
  if (!prompt || !asksTheSame(asking, statement)) {
    const standsAlone = !prompt || isSentenceUnderLabel(statement);
    return clauses
      .map((clause) => standsAlone && clause.role === "main" && answerFromClause(asking, statement, clause))
      .find((reply) => reply !== false && reply !== undefined);
  }
  const value = entry.text.replace(/(?<=^\S+)[.。]$/, "").replace(/^`([^`]+)`$/, "$1");
  const terms = contentOf(clauses.slice(0, 1));
  return { value, gist: terms.length > 0 ? gistOf(terms) : [value.toLowerCase()] };
}

/** "What's its subject?" is about the very thing that the preamble names, and not about its kind. */
function asksOfSomethingElse({ reading, rigour }: Asking, { keys }: Statement): boolean {
  return (
    rigour === "fact" && /\b(?:its|their)\b/i.test(reading.asked) && strangers(reading.background, keys).length > 0
  );
}

/** A table's cell that has a subject and a verb of its own, under a key that only names its topic. */
function isSentenceUnderLabel({ prompt, clauses }: Statement): boolean {
  const isTopic = !/[?？]/.test(prompt?.text ?? "") && prompt?.focus.every((term) => !term.qualifier && !isPart(term));
  const [first, ...rest] = clauses[0]?.terms ?? [];
  return isTopic === true && first?.kind === "content" && !first.verb && rest.some(({ lead }) => lead === "be");
}

function answerFromClause(asking: Asking, statement: Statement, clause: Clause): Reply | undefined {
  const { known, reading } = asking;
  const label = governing(statement, clause, "label");
  const said = contentOf([clause]);
  const neighbours = statement.clauses.filter((other) => other !== clause && other.role === "main");
  const earlier = contentOf(
    neighbours.filter(
      (other) =>
        statement.clauses.indexOf(other) < statement.clauses.indexOf(clause) &&
        (other.sentence === clause.sentence || clause.refersBack),
    ),
  );
  const later = contentOf(neighbours.filter(({ sentence, refersBack }) => sentence === clause.sentence && refersBack));
  const value = findValue(asking, clause, label, earlier);
  if (value.length === 0 || said.some(({ key, negated }) => negated && known.has(key))) return undefined;
  const around = said.filter((term) => !value.includes(term));
  if (reading.form === "who" && hasOtherObject(asking, statement, said, value)) return undefined;
  const subject = subjectOf(said, value, [...label, ...governing(statement, clause, "condition")]);
  const own = [...label, ...subject, ...around];
  const inSight = [...own, ...earlier, ...later, ...statement.topic];
  const qualifying = value.filter(({ qualifier }) => qualifier === "environment");
  if (!qualifiersAgree(asking, [...inSight, ...qualifying]) || swapsModifier(asking, own, statement)) return undefined;
  const inherited = subject.every((term) => isIncidental(term) || term.key === "limit")
    ? (phrasesOf(earlier.filter(({ verb }) => !verb))[0] ?? [])
    : [];
  if (
    isNarrower(
      asking,
      [...inherited, ...subject].filter(({ key }) => key !== "review"),
    )
  )
    return undefined;
  // A script connects to a bare value, so that of a service which the question does not name will not do.
  if (bareKindOf(asking) && (namesOtherPart(asking, subject) || isDisowned(asking, statement))) return undefined;
  const lightWords = statement.clauses.flatMap(({ terms }) => terms.filter(({ kind }) => kind === "light"));
  if (!covers(asking, keysOf([...inSight, ...value, ...lightWords]), subject, reading.form, true)) return undefined;
  if (governing(statement, clause, "exception").some(({ key }) => known.has(key))) return undefined;
  return replyWith(asking, statement, clause, value);
}

/** Who reviews the API reference need not review the tutorials. */
function hasOtherObject({ reading, known }: Asking, { keys }: Statement, said: Term[], person: Term[]): boolean {
  const object = said.slice(said.indexOf(person.at(-1) as Term) + 1).filter(({ key }) => key !== "review");
  const isUnasked = person[0] === said[0] && object.length > 0 && strangers(object, known).length === object.length;
  return isUnasked && strangers(reading.focus, keys).length > 0;
}

/** What comes before a value says what it is the value of. What follows it only elaborates, but for a "for …". */
function subjectOf(said: Term[], value: Term[], governors: Term[]): Term[] {
  const before = said.slice(0, said.indexOf(value[0] as Term));
  const after = said.slice(before.length).filter((term) => !value.includes(term));
  const isAmount = /^\d/.test(value[0]?.text ?? "");
  const opensWithValue = [...before, ...governors].every((term) => term.verb || isIncidental(term));
  const isVerb = ({ lead, text, verb }: Term): boolean =>
    verb === true || (["be", "go"].includes(lead) && /(?:ed|(?:private|direct|immediate|prompt)ly)$/.test(text));
  return [
    ...governors,
    ...before.filter((term) => !isVerb(term)),
    ...after.filter(
      ({ lead, phrase }) => opensWithValue || (lead === "for" && !(isAmount && phrase === value[0]?.phrase)),
    ),
  ];
}

/** "Hotfix branches start with hf/" is no answer about branches at large. */
function isNarrower({ known, rigour }: Asking, subject: Term[]): boolean {
  if (rigour !== "routine") return strangersBeyondLists(subject, known).length > 0;
  const unasked = strangersBeyondLists(subject, known);
  const modifies =
    modifiedNouns(
      subject.filter((term) => unasked.includes(term) || known.has(term.key)),
      known,
    ).size > 0;
  const unmet = strangers(unmetPhrases(subject, known).flat(), known);
  const named = subject.length - strangers(subject, known).length;
  return modifies || unmet.length > (named >= 2 && !unmet.some(({ lead }) => lead === "for") ? 1 : 0);
}

function namesOtherPart({ known }: Asking, subject: Term[]): boolean {
  return subject.some((term, position) => {
    const next = subject[position + 1];
    return next?.phrase === term.phrase && isPart(next) && strangers([term], known).length > 0;
  });
}

/** "The Redis on 6390 belongs to the chat bot" and "…, not this one" name a value only to warn against it. */
function isDisowned(asking: Asking, { clauses, entry }: Statement): boolean {
  const deniesOwner = contentOf(clauses.filter(({ role }) => role === "main")).some(
    (term) =>
      term.negated &&
      !isIncidental(term) &&
      !kindsOf(term).includes(bareKindOf(asking) ?? "") &&
      ["to", "for", "of", "by"].includes(term.lead),
  );
  return deniesOwner || DISOWNS.test(entry.text);
}

function bareKindOf({ reading }: Asking): string | undefined {
  return BARE_KINDS.find((kind) => reading.form !== "who" && reading.focus.some(({ key }) => key === kind));
}

function replyWith(asking: Asking, { entry }: Statement, clause: Clause, value: Term[]): Reply | undefined {
  const wanted = bareKindOf(asking);
  const [bare, ...others] = value.filter((term) => wanted && kindsOf(term).includes(wanted));
  if (bare && others.length === 0)
    return { value: wanted === "port" ? bare.text.replace(/.*:/, "") : bare.text, gist: [bare.key] };
  if (wanted && wanted !== "version" && wanted !== "host") return undefined;
  const sentence = clause.refersBack ? undefined : splitSentences(entry.text)[clause.sentence];
  return { value: sentence ?? entry.text, gist: gistOf(value) };
}

function gistOf(terms: Term[]): string[] {
  return terms.map(({ key, negated }) => (negated ? `not ${key}` : key));
}
