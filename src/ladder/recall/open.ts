import { type Clause, contentOf, phrasesOf, type Term } from "../language/clauses.ts";
import { type Form, type Reading, splitSentences } from "../language/reading.ts";
import { conditionsOn, isIncidental, modifiedBy, qualifiersAgree, unmatchedPhrases } from "./scope.ts";
import { type Asking, keysOf, kindsOf, type Statement } from "./statement.ts";

export interface Reply {
  value: string;
  /** What distinguishes this answer from another. Two replies agree when one's gist holds the other's. */
  gist: string[];
}

/** Questions whose answer a script wants bare, as in `PORT=$(dr ask …)`. */
const BARE_KINDS = ["port", "url", "host", "version", "region"];

/** The entry's answer to a question that offers no options. */
export function answerOpenly(asking: Asking, statement: Statement): Reply | undefined {
  if (statement.prompt) {
    if (statement.verdict !== undefined || !samePrompt(asking, statement, statement.prompt)) return undefined;
    return {
      value: statement.entry.text.replace(/(?<=^\S+)[.。]$/, "").replace(/^`([^`]+)`$/, "$1"),
      gist: gistOf(contentOf(statement.clauses.slice(0, 1)), statement),
    };
  }
  const sentences = new Set(statement.clauses.map(({ sentence }) => sentence));
  return [...sentences].map((sentence) => answerFromSentence(asking, statement, sentence)).find(Boolean);
}

/** Whether the question is the entry's own question in other words. */
export function samePrompt(
  asking: Asking,
  statement: Statement,
  prompt: Reading,
  offered: ReadonlySet<string> = new Set(),
): boolean {
  const { reading } = asking;
  const known = new Set([...asking.keys, ...offered]);
  // "I am on the billing service. Which port?" is told from its neighbours by its preamble alone.
  const leansOnPreamble = prompt.focus.length < 2 || /\b(?:it|them|this|that|there)\b/i.test(prompt.asked);
  const subject = [...prompt.focus, ...(leansOnPreamble ? prompt.background : [])];
  const named = subject.filter(({ key }) => known.has(key));
  const stated = [...prompt.focus, ...prompt.background, ...statement.topic];
  if (named.length === 0 || !qualifiersAgree(asking, stated, offered) || !formsAgree(reading, prompt)) return false;
  const kinds = keysOf(contentOf(statement.clauses));
  const missed = subject.filter(
    (term) =>
      !known.has(term.key) &&
      !isIncidental(term) &&
      term.key !== "local" &&
      !(kinds.has(term.key) && named.length > 1) &&
      !impliedByForm(term, reading.form),
  );
  const listed = new Set(unmatchedPhrases(subject, known).flat());
  const narrower = missed.filter((term) => listed.has(term) || !isListItem(term, subject));
  return narrower.length === 0 && coversQuestion(asking, statement, offered) && !swapsSubject(asking, statement);
}

function isListItem(term: Term, terms: readonly Term[]): boolean {
  const next = terms.find(({ phrase }) => phrase > term.phrase);
  return [term.lead, next?.lead].some((lead) => lead === "and" || lead === "or");
}

/** The preamble says "the search service" where the entry says nothing of search, and the question leans on it. */
function swapsSubject({ reading, fact }: Asking, { keys, prompt }: Statement): boolean {
  const unmatched = (term: Term): boolean => !keys.has(term.key);
  if (fact && reading.focus.length < 2 && reading.background.some(unmatched)) return true;
  const asked = keysOf([...reading.focus, ...reading.background]);
  const theirs = modifiedBy(prompt?.background ?? [], ({ key }) => !asked.has(key));
  return [...modifiedBy(reading.background, unmatched)].some((noun) => theirs.has(noun));
}

function formsAgree(reading: Reading, prompt: Reading): boolean {
  const forms = [reading.form, prompt.form];
  if (reading.form === prompt.form || forms.includes("either")) return true;
  if (!/[?？]/.test(prompt.text)) return reading.form !== "yes-no";
  const other = forms.find((form) => form !== "what");
  if (!forms.includes("what") || other === "yes-no") return false;
  // "Which folder" is "where", and "what time" is "when".
  const what = reading.form === "what" ? reading : prompt;
  return (
    other === "how" ||
    other === "amount" ||
    what.focus.some((term) => impliedByForm(term, other ?? "what")) ||
    (other === "who" && /\b(?:team|person)\b/i.test(what.asked))
  );
}

const IMPLIED: Partial<Record<Form, string[]>> = {
  where: ["folder", "url", "host", "channel", "tracker", "bucket", "region", "server", "branch"],
  when: ["day", "time"],
  who: ["team", "person", "contact"],
  how: ["command"],
  amount: ["limit", "size", "length", "count"],
};

function impliedByForm({ key }: Term, form: Form): boolean {
  return IMPLIED[form]?.includes(key) ?? false;
}

/** A fact must bind every word of the question. A rule may leave out a trailing circumstance: "for the new report". */
function coversQuestion(
  asking: Asking,
  statement: Statement,
  offered: ReadonlySet<string>,
  keys = statement.keys,
): boolean {
  const { focus, form } = asking.reading;
  const unmatched = (term: Term): boolean =>
    !keys.has(term.key) &&
    !offered.has(term.key) &&
    !isIncidental(term) &&
    term.key !== "local" &&
    !impliedByForm(term, statement.prompt?.form ?? form) &&
    !(term.key === "dependency" && !asking.fact);
  const missed = focus.filter(unmatched);
  const matched = new Set(asking.terms.flatMap((term) => (keys.has(term.key) ? term.key : [])));
  if (missed.length === 0) return focus.some(({ key }) => keys.has(key) || offered.has(key)) || matched.size >= 2;
  if (asking.fact || matched.size < 2 || missed.length > matched.size) return false;
  if (modifiedBy(focus, unmatched).size > 0 || missed.some((term) => term.qualifier === "store")) return false;
  // The first phrase of "which X …" names what is wanted.
  return form !== "what" || offered.size > 0 || !phrasesOf(focus)[0]?.some(unmatched);
}

function answerFromSentence(asking: Asking, statement: Statement, sentence: number): Reply | undefined {
  const clauses = statement.clauses.filter((clause) => clause.sentence === sentence);
  const sentences = splitSentences(statement.entry.text);
  for (const clause of clauses.filter(({ role }) => role === "main")) {
    const conditions = conditionsOn(clause, statement);
    const own = [...conditions, ...contentOf([clause])];
    const before = clauses.slice(0, clauses.indexOf(clause)).filter(({ role }) => role === "main");
    const inSight = [...own, ...contentOf(before), ...statement.topic];
    const slot = findSlot(asking, clause, conditions, before);
    if (!slot || !coversQuestion(asking, statement, new Set(), keysOf(inSight))) continue;
    if (
      !qualifiersAgree(
        asking,
        inSight.filter(
          (term) =>
            !slot.includes(term) ||
            term.qualifier === "environment" ||
            asking.terms.some(({ qualifier }) => qualifier && qualifier === term.qualifier),
        ),
      )
    )
      continue;
    if (contentOf(clauses.filter(({ role }) => role === "exception")).some(({ key }) => asking.keys.has(key)))
      return undefined;
    const wanted = BARE_KINDS.find((kind) => asking.reading.focus.some(({ key }) => key === kind));
    const values = slot.filter((term) => wanted && kindsOf(term).includes(wanted));
    const [only] = values;
    if (only && values.length === 1)
      return { value: wanted === "port" ? only.text.replace(/.*:/, "") : only.text, gist: [only.key] };
    if (wanted && wanted !== "version" && wanted !== "host") continue;
    const text =
      statement.entry.text.length <= 300 ? statement.entry.text : (sentences[sentence] ?? statement.entry.text);
    return { value: text, gist: gistOf(slot, statement) };
  }
  return undefined;
}

/**
 * The words of a clause that the question does not hold, if they can be its answer: they stand together, are not
 * negated, and are the kind of thing that is asked for. Unasked words elsewhere mean that it is about something else.
 */
function findSlot(asking: Asking, clause: Clause, conditions: Term[], before: Clause[]): Term[] | undefined {
  const { keys, reading } = asking;
  const terms = contentOf([clause]);
  if (unmatchedPhrases(conditions, keys).length > 0 || modifiedBy(conditions, ({ key }) => !keys.has(key)).size > 0)
    return undefined;
  const asked = (term: Term): boolean =>
    reading.focus.some(({ key }) => key === term.key) ||
    (keys.has(term.key) && asking.terms.some(({ key }) => key === term.key));
  const runs: Term[][] = [[]];
  for (const term of terms) {
    if (asked(term)) runs.push([]);
    else if (!isIncidental(term) && term.key !== "local") runs.at(-1)?.push(term);
  }
  const unasked = runs.filter((run) => run.length > 0 && !isCoordinated(run, terms));
  const [slot] = unasked;
  if (!slot || unasked.length > 1 || slot[0]?.negated || terms.some((term) => asked(term) && term.negated))
    return undefined;
  const earlier = unmatchedPhrases(contentOf(before), keys);
  if (!terms.some(asked) && earlier.length > 0) return undefined;
  return fitsForm(reading, slot, terms, asked) ? slot : undefined;
}

/** "Tech debt" in "follow-ups and tech debt go to Linear". */
function isCoordinated(run: Term[], terms: Term[]): boolean {
  const last = run.at(-1);
  const next = last && terms[terms.indexOf(last) + 1];
  const joined = (term: Term | undefined): boolean => term?.lead === "and" || term?.lead === "or";
  if (joined(run[0]) && terms.indexOf(run[0] as Term) > 0) {
    const item = run.filter(({ phrase }) => phrase === run[0]?.phrase);
    run.splice(0, item.length);
    return run.length === 0;
  }
  return joined(next) && next?.phrase !== last?.phrase;
}

function fitsForm({ form, focus }: Reading, slot: Term[], terms: Term[], asked: (term: Term) => boolean): boolean {
  const has = (pattern: RegExp): boolean => slot.some(({ text }) => pattern.test(text));
  const kinds = slot.flatMap(kindsOf);
  if (form === "who")
    return has(/^[@\p{Lu}\p{Script=Han}]|^team$/u) && phrasesOf(slot).length <= 2 && kinds.length === 0;
  if (form === "amount") return has(/^\d|^(?:four|five|six|seven|eight|nine|ten|twelve|twenty|thirty)$/i);
  if (form === "when")
    return (
      kinds.includes("day") ||
      kinds.includes("time") ||
      has(/^(?:before|after|daily|weekly|nightly|monthly|morning|evening|после|перед)/i)
    );
  if (form === "where")
    return ["in", "to", "on"].includes(slot[0]?.lead ?? "") || kinds.some((kind) => IMPLIED.where?.includes(kind));
  if (kinds.some((kind) => focus.some(({ key }) => key === kind))) return true;
  // In "hotfix branches are short-lived" or "for hotfixes", the unasked word narrows the subject and answers nothing.
  const last = slot.at(-1) as Term;
  const next = terms[terms.indexOf(last) + 1];
  const narrows =
    next !== undefined &&
    next.phrase === last.phrase &&
    asked(next) &&
    next.key !== focus[0]?.key &&
    !/^[\p{Lu}\d]/u.test(last.text);
  return !narrows && slot[0]?.lead !== "for" && focus.length > 0;
}

function gistOf(terms: Term[], { entry }: Statement): string[] {
  return terms.length > 0
    ? terms.map(({ key, negated }) => (negated ? `not ${key}` : key))
    : [entry.text.toLowerCase()];
}
