import { type Clause, contentOf, phrasesOf, type Term } from "../language/clauses.ts";
import { kindsOf } from "../language/kinds.ts";
import { KINDS } from "../language/thesaurus.ts";
import { type Asking, IMPLIED } from "./asking.ts";
import { isIncidental } from "./scope.ts";

const NUMBER = /^\d|^(?:four|five|six|seven|eight|nine|ten|twelve|twenty|thirty)$/i;
const MOMENT = /^(?:before|after|daily|weekly|nightly|monthly|morning|evening|после|перед)/i;
const GROUP = /^(?:team|manager|lead|maintainers?|команд\p{L}+|团队|组)$/iu;
/** A value of one of these kinds answers only a question that asks for that kind. */
const PARTICULAR_KINDS = ["language", "day", "time", "timezone", "colour", "port", "channel"];

/** The words of a clause that can be the answer: not in the question, not denied, and the kind of thing asked for. */
export function findValue(asking: Asking, clause: Clause, label: Term[], earlier: Term[]): Term[] {
  const { reading, terms } = asking;
  const said = contentOf([clause]);
  const isAsked = (term: Term): boolean => terms.some(({ key }) => key === term.key);
  const fresh = said.filter((term) => !isAsked(term) && !isIncidental(term) && !term.negated);
  const ofKind = (kinds: readonly string[]): Term[] =>
    fresh.filter((term) => kindsOf(term).some((kind) => kinds.includes(kind)));
  const afterSubject = fresh.filter((term) => label.length > 0 || said.slice(0, said.indexOf(term)).some(isAsked));
  switch (reading.form) {
    case "who": {
      // "Abuse reports are handled by Ana" opens with a capital, as a name would.
      const people = fresh.filter((term) => isPerson(term, clause));
      const isPassive = people.some((term) => ["by", "be"].includes(term.lead) && isPerson(term, clause, true));
      return isPassive ? people.filter((term) => term !== said[0]) : people;
    }
    case "amount":
      return fresh.filter(({ text }) => NUMBER.test(text));
    case "when":
      return [...ofKind(["day", "time"]), ...firstPhrase(afterSubject.filter(({ text }) => MOMENT.test(text)))];
    case "where": {
      const places = ofKind(IMPLIED.where ?? []);
      return places.length > 0
        ? places
        : firstPhrase(
            afterSubject.filter((term) => ["in", "to", "on"].includes(term.lead) && !isPerson(term, clause, true)),
          );
    }
    default: {
      const wanted = reading.focus
        .slice(0, 3)
        .map(({ key }) => key)
        .filter((key) => KINDS.some(([kind]) => kind === key));
      const typed = ofKind(wanted);
      return typed.length > 0 ? typed : untypedValue(asking, clause, label, earlier, fresh);
    }
  }
}

/** With no kind to go by, a value must be set off as one: by its spelling, a colon, or "use". */
function untypedValue(
  { reading, known }: Asking,
  clause: Clause,
  label: Term[],
  earlier: Term[],
  fresh: Term[],
): Term[] {
  const candidates = fresh.filter((term) => term.lead !== "for" && term.qualifier !== "environment");
  if (candidates.some((term) => kindsOf(term).some((kind) => PARTICULAR_KINDS.includes(kind) && !known.has(kind))))
    return [];
  const literal = candidates.filter((term) => term.literal && !isPerson(term, clause, true));
  const introduced = candidates.filter(({ lead, unlisted }) => unlisted && ["use", "with", "be"].includes(lead));
  const value = [literal, label.length > 0 ? candidates : [], introduced].find((terms) => terms.length > 0) ?? [];
  const shared = [...label, ...earlier, ...clause.terms].filter(
    ({ key, kind }) => known.has(key) && (kind === "content" || ["name", "style", "use"].includes(key)),
  );
  const isSubstantial =
    shared.length >= 2 ||
    label.length > 0 ||
    (clause.terms[0]?.key === "use" && reading.focus.some(({ key }) => clause.terms.some((term) => term.key === key)));
  return isSubstantial ? candidates.filter(({ phrase }) => value.some((term) => term.phrase === phrase)) : [];
}

/** A name, a handle or a team. Where it must be `certain`, the clause also says that it is someone to turn to. */
function isPerson(term: Term, { terms }: Clause, certain = false): boolean {
  const position = terms.indexOf(term);
  const [previous, next] = [terms[position - 1], terms[position + 1]];
  const acts = (other: Term | undefined): boolean =>
    other !== undefined && ["contact", "review", "signoff"].includes(other.key);
  if (term.text.startsWith("@") || GROUP.test(term.text) || GROUP.test(next?.text ?? "")) return true;
  if (!term.unlisted || kindsOf(term).length > 0 || /[\d/.]|^\p{Lu}{2}/u.test(term.text)) return false;
  if (/^\p{Script=Han}/u.test(term.text)) return terms.slice(0, position).some(acts) || acts(next);
  if (!/^\p{Lu}/u.test(term.text)) return false;
  if (certain) return acts(previous) || acts(next) || term.lead === "by";
  return (
    term.literal === true ||
    acts(next) ||
    next?.kind === "light" ||
    next?.lead === "be" ||
    /^[a-z]+s$/.test(next?.text ?? "")
  );
}

function firstPhrase(terms: Term[]): Term[] {
  return phrasesOf(terms)[0] ?? [];
}
