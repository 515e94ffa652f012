import { phrases } from "../../support/phrases.ts";
import { type Clause, contentOf, phrasesOf, type Term } from "../language/clauses.ts";
import { broaderKeys, keysOf } from "../language/kinds.ts";
import type { Asking } from "./asking.ts";
import type { Statement } from "./statement.ts";

/** Words that a rule may hold, or a question add, without narrowing it. */
const INCIDENTAL = new Set([
  "contact",
  "existing",
  "separate",
  "first",
  "message",
  "server",
  "service",
  "default",
  "config",
  "real",
  "local",
  "data",
  "featur",
]);
/** A heading that ends in one of these names a part of the project, and confines its entries to that part. */
const PART =
  /^(?:service|app|module|package|panel|pages?|portal|dashboard|site|worker|client|plugin|сервис|модуль|приложение|服务|模块)$/i;
const EDITION =
  /(?<=\b(?:rev|revision|model|variant|type|plan) )[A-Z](?=:?(?:$| \/ ))|(?<=\p{L} )v\d(?=:?(?:$| \/ ))/gu;
const PLACE_LEADS = new Set(["for", "in", "on"]);

/** A rule for the one says nothing of the other. */
const OPPOSITES = [
  [phrases("new, нов*, 新"), phrases("existing, old, legacy, существующ*, стар*, 现有, 旧")],
  [phrases("small, tiny, trivial, short, мелк*, 小"), phrases("large, big, huge, long, больш*, 大")],
  [phrases("stor(e|ed|ing), persist*, хран*, 存储"), phrases("display*, show, shown, отобража*, показыва*, 显示")],
];

export function isAboutOpposite({ reading }: Asking, { entry }: Statement): boolean {
  const texts = [reading.asked, `${entry.question ?? ""} ${entry.text}`];
  return OPPOSITES.some((pair) => {
    const [asked, ruled] = texts.map((text) => pair.filter((side) => side.test(text)));
    return asked?.length === 1 && ruled?.length === 1 && asked[0] !== ruled[0];
  });
}

export function isIncidental({ key }: Term): boolean {
  return INCIDENTAL.has(key);
}

/** An answer that names zod need not say that it is a library. */
export function isCategory({ key }: Term): boolean {
  return /^(?:dependency|framework|engin|provid|strategi|system|platform|mechan|method)$/.test(key);
}

/** The terms that say something which the keys do not. */
export function strangers(terms: readonly Term[], keys: ReadonlySet<string>): Term[] {
  return terms.filter((term) => term.kind === "content" && !keys.has(term.key) && !isIncidental(term));
}

/** "Admin panel" and "billing service" are parts of the project, where "JSON library" is only a topic. */
export function isPart({ text }: Term): boolean {
  return PART.test(text);
}

/** It stands in a phrase that says where something applies: "for reports", "in tests". */
export function isPlace({ lead }: Term): boolean {
  return PLACE_LEADS.has(lead);
}

/** Whether the question and an entry's terms agree on environment, data store, platform and the like. */
export function qualifiersAgree({ reading, terms, offered, rigour }: Asking, own: readonly Term[]): boolean {
  const groups = new Set([...own, ...terms].flatMap(({ qualifier }) => qualifier ?? []));
  return [...groups].every((group) => {
    const members = (among: readonly Term[]): string[] =>
      among.flatMap(({ qualifier, key }) => (qualifier === group && !offered.has(key) ? key : []));
    const stated = members(own);
    const inFocus = members(reading.focus);
    const asked = inFocus.length > 0 ? inFocus : members(reading.background);
    if (stated.length > 0 && asked.length > 0) return asked.every((key) => stated.includes(key));
    if (group !== "environment") return rigour !== "fact" || inFocus.length === 0;
    // Work is local unless something says otherwise, and "CI is green" in a preamble narrows nothing.
    return [...stated, ...asked].every(
      (key) => key === "local" || (key === "ci" && inFocus.length + stated.length === 0),
    );
  });
}

/** Whether the two put different words before one noun: "admin pages" and "public pages". */
export function swapsModifier(
  { terms, known }: Pick<Asking, "terms" | "known">,
  own: readonly Term[],
  { keys }: Statement,
): boolean {
  const theirs = modifiedNouns(terms, keys);
  const unqualified = own.filter(({ qualifier }) => qualifier !== "side" && qualifier !== "language");
  return [...modifiedNouns(unqualified, known)].some((noun) => theirs.has(noun));
}

/** The keys that follow, in their phrase, a word which the keys do not hold. */
export function modifiedNouns(terms: readonly Term[], keys: ReadonlySet<string>): Set<string> {
  const nouns = phrasesOf(terms).flatMap((phrase) => {
    const [modifier] = strangers(phrase, keys);
    return modifier ? phrase.slice(phrase.indexOf(modifier) + 1).filter(({ key }) => keys.has(key)) : [];
  });
  return new Set(nouns.map(({ key }) => key));
}

/** The phrases, with those that "and" or "or" joins gathered into one list. */
function listsOf(terms: readonly Term[]): Term[][][] {
  const lists: Term[][][] = [];
  for (const phrase of phrasesOf(terms)) {
    const last = lists.at(-1);
    if (last && ["and", "or"].includes(phrase[0]?.lead ?? "")) last.push(phrase);
    else lists.push([phrase]);
  }
  return lists;
}

/** The phrases of which the keys name nothing. One item stands for its whole list. */
export function unmetPhrases(terms: readonly Term[], keys: ReadonlySet<string>): Term[][] {
  return listsOf(terms)
    .map((list) => list.flat())
    .filter(
      (list) => strangers(list, keys).length > 0 && !list.some((term) => keys.has(term.key) && !isIncidental(term)),
    );
}

/** "If the controller only redirects" is not met by naming a controller: most of a condition must be said. */
export function isInDoubt(condition: readonly Term[], keys: ReadonlySet<string>): boolean {
  return condition.length > 0 && strangersBeyondLists(condition, keys).length >= condition.length / 2;
}

/** The strangers among the terms, less the other items of a list in which the keys name one whole item. */
export function strangersBeyondLists(terms: readonly Term[], keys: ReadonlySet<string>): Term[] {
  return listsOf(terms).flatMap((list) =>
    list.some((item) => strangers(item, keys).length === 0) ? [] : strangers(list.flat(), keys),
  );
}

/** The question speaks of "the dashboards" or "the README", and the entry of no such thing. */
export function hasOwnSubject({ reading, offered }: Asking, { keys }: Statement, about: readonly Term[]): boolean {
  return (
    unmetPhrases(
      reading.focus.filter((term) => !term.verb && !isCategory(term)),
      new Set([...keys, ...offered, ...broaderKeys(about)]),
    ).length > 0
  );
}

/** The content words of the main clauses that lead up to this one in its sentence. */
export function leadUpTo({ clauses }: Statement, clause: Clause): Term[] {
  const before = clauses.slice(0, Math.max(0, clauses.indexOf(clause)));
  return contentOf(before.filter(({ role, sentence }) => role === "main" && sentence === clause.sentence));
}

/**
 * Whether a rule and the question meet only in the `common` words, while each has a subject of its own: "Indent with
 * tabs" and "Tabs or commas in the export?". What one option implies is no link, but what several imply is.
 */
export function sharesOnly(
  common: ReadonlySet<string>,
  { reading, terms, options }: Asking,
  statement: Statement,
  rule: readonly Term[],
): boolean {
  const meaningsOf = (said: readonly Term[]): string[] => [...new Set([...keysOf(said), ...broaderKeys(said)])];
  const implied = options.flatMap((option) => meaningsOf(option.terms));
  const asked = new Set([
    ...meaningsOf(terms.filter(({ key }) => !common.has(key))),
    ...implied.filter((key, position) => implied.indexOf(key) < position),
  ]);
  // "Env var" beside the option "Environment variable" is that option, and no subject.
  const offered = options.flatMap((option) => option.terms.map(({ text }) => text.toLowerCase()));
  const isSubject = (term: Term): boolean =>
    !isCategory(term) && !offered.some((word) => word.startsWith(term.text.toLowerCase()));
  return (
    strangers(rule, common).some(isSubject) &&
    strangers(reading.focus, common).some((term) => !term.verb && isSubject(term)) &&
    ![...statement.keys].some((key) => asked.has(key) && !common.has(key))
  );
}

/** False under a heading such as "Billing service", "apps/web" or "API v2" that the question does not name. */
export function fitsTopic({ known, reading }: Asking, { topic, entry }: Statement): boolean {
  const editions = entry.topic.match(EDITION) ?? [];
  if (!editions.every((edition) => reading.text.split(/\W+/).includes(edition))) return false;
  const parts = entry.topic.split(" / ").filter((heading) => {
    const words = heading.replace(/[`:]/g, "").split(" ");
    return words.length > 1 ? words.length <= 3 && words.some((word) => PART.test(word)) : /\w\/\w/.test(heading);
  });
  const naming = topic.filter((term) => !isPart(term) && parts.some((heading) => heading.includes(term.text)));
  return strangers(naming, known).length === 0;
}
