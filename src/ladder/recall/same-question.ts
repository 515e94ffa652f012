import { contentOf, phrasesOf, type Term } from "../language/clauses.ts";
import { keysOf } from "../language/kinds.ts";
import type { Form, Reading } from "../language/reading.ts";
import { type Asking, IMPLIED } from "./asking.ts";
import { isCategory, isIncidental, modifiedNouns, qualifiersAgree, strangers, strangersBeyondLists } from "./scope.ts";
import { leansOnPreamble, promptSubject, type Statement } from "./statement.ts";

const TOLD = /^(?:reported|posted|announced|discussed)$/i;

/** Whether the question is the entry's own question, or its table key, in other words. */
export function asksTheSame(asking: Asking, statement: Statement): boolean {
  const { prompt, topic, clauses } = statement;
  const { reading, known } = asking;
  if (!prompt || !formsAgree(reading, prompt)) return false;
  if (!qualifiersAgree(asking, [...prompt.focus, ...prompt.background, ...topic])) return false;
  const subject = promptSubject(statement);
  const named = subject.filter(({ key }) => known.has(key));
  // "Which region?" need not be asked again by that word when the answer is plainly a region.
  const evident = named.length > 1 ? keysOf(contentOf(clauses)) : [];
  const asked = new Set([...known, ...evident]);
  const narrower = strangersBeyondLists(subject, asked).filter(
    (term) => !isCategory(term) && !isPassingRemark(term, prompt, known),
  );
  return (
    named.length > 0 &&
    narrower.length === 0 &&
    covers(asking, statement.keys, subject, prompt.form) &&
    !swapsSubject(asking, statement)
  );
}

/** A word of the remembered preamble, in a phrase that the question names by another of its words. */
function isPassingRemark(term: Term, { background }: Reading, known: ReadonlySet<string>): boolean {
  const named = background.filter(({ key }) => known.has(key));
  return background.includes(term) && !term.literal && named.length >= background.length / 2;
}

/**
 * Whether an entry with these keys leaves nothing of the question open. A routine rule may leave out a circumstance,
 * as in "for the new report", provided that the asking sentence itself names the rule's `subject`. A `general`
 * one on metrics also covers "Prometheus metrics".
 */
export function covers(
  asking: Asking,
  keys: ReadonlySet<string>,
  subject: readonly Term[],
  form: Form,
  general = false,
): boolean {
  const { reading, rigour, offered, terms } = asking;
  const { focus } = reading;
  const answered = new Set([...keys, ...offered, ...(IMPLIED[reading.form === "amount" ? "amount" : form] ?? [])]);
  const missed = strangers(focus, answered).filter(
    (term) =>
      (!isCategory(term) || focus.length === 1) &&
      !(term.verb && reading.form === "who" && term.unlisted) &&
      !(TOLD.test(term.text) && keys.has("channel")),
  );
  const matched = new Set(
    terms
      .filter((term) => [...keysOf([term])].some((key) => keys.has(key)) && term.key !== "contact")
      .map(({ key }) => key),
  );
  if (missed.length === 0)
    return (
      matched.size >= 2 ||
      (matched.size + offered.size > 0 && (reading.form === "who" || focus.some(({ key }) => answered.has(key))))
    );
  if (rigour !== "routine" || missed.some(({ qualifier }) => qualifier === "store")) return false;
  if (!strangersBeyondLists(subject, asking.known).every(isCategory)) return false;
  const inFocus = new Set([...keysOf(focus), ...offered]);
  const onlyInPreamble = strangers(subject, inFocus).some(({ key }) => matched.has(key));
  // "The header's border" is not the header, and the first phrase of "which X …" names what is wanted.
  const altered = phrasesOf(focus).some((phrase, position) => {
    const namesTheWanted = position === 0 && reading.form === "what" && offered.size === 0;
    const lastMissed = phrase.findLastIndex((term) => missed.includes(term));
    const neighbours = general ? phrase.slice(0, lastMissed) : phrase;
    return (
      lastMissed >= 0 && (namesTheWanted || neighbours.some((term) => matched.has(term.key) && !isIncidental(term)))
    );
  });
  const isTyped =
    (general && reading.form in IMPLIED) ||
    focus.some(({ key }) => Object.values(IMPLIED).flat().includes(key) && keys.has(key));
  return (
    !altered &&
    !onlyInPreamble &&
    (matched.size >= 2 || isTyped || offered.size > 0) &&
    missed.length <= matched.size + 1
  );
}

/** The preamble says "the search service" where the entry says nothing of search, and the question leans on it. */
function swapsSubject({ reading, rigour, known }: Asking, { keys, prompt }: Statement): boolean {
  const unheardOf = strangers(reading.background, keys);
  if (rigour !== "routine" && reading.form !== "who" && reading.focus.length < 2 && unheardOf.length > 0) return true;
  if (!leansOnPreamble(reading) && !prompt?.background.length) return false;
  const theirs = modifiedNouns(prompt?.background ?? [], known);
  return [...modifiedNouns(reading.background, keys)].some((noun) => theirs.has(noun));
}

function formsAgree(reading: Reading, prompt: Reading): boolean {
  const forms = [reading.form, prompt.form];
  if (reading.form === prompt.form || forms.includes("either")) return true;
  if (!/[?？]/.test(prompt.text)) return reading.form !== "yes-no";
  const other = forms.find((form) => form !== "what") ?? "what";
  if (!forms.includes("what") || other === "yes-no") return false;
  const what = reading.form === "what" ? reading : prompt;
  return other === "how" || other === "amount" || what.focus.some(({ key }) => IMPLIED[other]?.includes(key));
}
