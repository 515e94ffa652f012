import type { ProjectResult } from "../../types.ts";
import { bound, namesPart } from "../binding.ts";
import { HABITS, type Habit, type Way } from "../catalogue/habits.ts";
import { evidenceOf, type Fact, groupBy, nothing, settle, type Topic } from "../facts.ts";
import { verbsIn } from "../question/grammar.ts";
import { NEGATED } from "../question/options.ts";
import { mentions, type Reading } from "../question/reading.ts";
import { squash, vocabulary, words } from "../question/words.ts";
import { ECOSYSTEM_WORDS, type Ecosystem, ecosystemOf, sourcesOf } from "../sources/packages.ts";
import { isAside, isCode, isTest, nameOf } from "../tree/paths.ts";
import type { Hit, Tree } from "../tree/tree.ts";

/** A project has a single way when it is seen this often, and nearly nothing is done another way. */
const MIN_SIGHTINGS = 3;
const MIN_SHARE = 0.95;
const MAX_LINES_SEARCHED = 20;

const INTENT = vocabulary(
  "style pattern convention approach add new name naming case casing suffix scheme function method helper module prefer",
);
const FILE_CASES: [name: string, shape: RegExp][] = [
  ["kebab-case", /^[a-z\d]+(-[a-z\d]+)+$/],
  ["snake_case", /^[a-z\d]+(_[a-z\d]+)+$/],
  ["camelCase", /^[a-z\d]+([A-Z][a-z\d]*)+$/],
  ["PascalCase", /^([A-Z][a-z\d]*)+$/],
];

/** "Which error-handling style?", "How are test files named?": what the code does, where it does it one way only. */
export const conventions: Topic = (reading, tree) => {
  if (/^\W*(where|who|why)\b|\b(library|crate|package|gem)\b/i.test(reading.core) || reading.stage) return undefined;
  // One particular error needs a decision, not a style.
  if (/\b(the|this|that) (\w+ )?error\b(?![- ](handling|style))/i.test(reading.core)) return undefined;
  if (mentions(reading, "file naming, filenames, file case, file suffix, test naming, test suffix"))
    return fileNames(reading, tree);
  const asked =
    reading.options.length > 0 ? { ...reading, core: `${reading.core} ${reading.options.join(" ")}` } : reading;
  // "I am adding error handling. Which style?" has its subject in the preamble.
  const isBare =
    reading.terms.every((term) => INTENT.has(term)) && mentions(reading, "style, pattern, convention, approach");
  const habit = HABITS.find(({ asks }) =>
    mentions(isBare ? { ...asked, core: `${asked.core} ${reading.context}` } : asked, asks),
  );
  if (
    !habit ||
    !/\b(style|pattern|convention|approach|or|how|case|system|format)\b/i.test(
      `${reading.core} ${reading.options.join(" or ")}`,
    )
  )
    return undefined;
  const ways = Object.values(habit.ways).flat();
  const understood = [
    ...INTENT,
    ...words(`${habit.asks} ${reading.options.join(" ")} ${ways.map(({ name }) => name).join(" ")}`),
  ];
  const states = (label: string, value: string): boolean =>
    !NEGATED.test(label) && ways.some(({ name, said }) => name === value && said.test(label));
  // What new code is for does not change the convention that it follows.
  const tolerated = reading.stance === "advice" ? reading.terms : verbsIn(reading.core);
  const facts = sightings(habit, tree);
  const everywhere = tolerated.filter((term) => !namesPart(term, tree));
  return dominant(bound(facts, reading, tree, [...understood, ...everywhere]), reading, states);
};

function sightings({ ways }: Habit, tree: Tree): Fact[] {
  const present = new Set<Ecosystem>(tree.listed.flatMap((file) => ecosystemOf(file) ?? []));
  return [...present].flatMap((ecosystem) => {
    const rivals = ways[ecosystem] ?? [];
    const files = rivals.length > 0 ? linesByFile(rivals, ecosystem, tree) : [];
    return rivals.flatMap(({ name, pattern }) => {
      const written = new RegExp(pattern);
      return files
        .flatMap((lines) => lines.filter(({ text }) => written.test(text)).slice(0, MIN_SIGHTINGS))
        .map(({ file, line, text }) => ({
          file,
          line,
          text,
          value: name,
          rank: 0,
          labels: ECOSYSTEM_WORDS[ecosystem],
        }));
    });
  });
}

/** The lines that may show one of the ways, in one search. A file with more than that returns is read whole. */
function linesByFile(ways: Way[], ecosystem: Ecosystem, tree: Tree): Hit[][] {
  const anyWay = `(?-u)${ways.map(({ pattern }) => pattern).join("|")}`;
  const hits = tree.search(anyWay, sourcesOf(ecosystem), MAX_LINES_SEARCHED);
  const allLines = (file: string): Hit[] =>
    tree.scan(file, /^(.{1,500})$/gm).map(({ line, groups: [text = ""] }) => ({ file, line, text }));
  return [...groupBy(hits, ({ file }) => file)]
    .filter(([file]) => isCode(file) && !isTest(file) && !isAside(file))
    .map(([file, lines]) => (lines.length < MAX_LINES_SEARCHED ? lines : allLines(file)));
}

function fileNames(reading: Reading, tree: Tree): ProjectResult | undefined {
  const isAboutTests = mentions(reading, "test");
  const asksCase = !isAboutTests || /case\b/i.test(`${reading.core} ${reading.options.join(" ")}`);
  if (
    !/\b(convention|pattern|scheme|case|casing|style|suffix|how|or)\b/i.test(reading.core) &&
    reading.options.length === 0
  )
    return undefined;
  const facts = tree.listed.flatMap((file): Fact[] => {
    const ecosystem = ecosystemOf(file);
    if (!ecosystem || isAside(file) || isTest(file) !== isAboutTests) return [];
    const name = nameOf(file);
    const value = asksCase
      ? FILE_CASES.find(([, shape]) => shape.test(name.replace(/\..*/, "")))?.[0]
      : testPattern(name);
    return value ? [{ value, file, line: 0, text: name, rank: 0, labels: ECOSYSTEM_WORDS[ecosystem] }] : [];
  });
  const understood = [...INTENT, ...words(`filename test unit kebab snake camel pascal ${reading.options.join(" ")}`)];
  const states = (label: string, value: string): boolean =>
    !NEGATED.test(label) &&
    (asksCase ? squash(label).includes(squash(value)) : testPattern(label.replace(/`| .*/g, "")) === value);
  return dominant(bound(facts, reading, tree, understood), reading, states);
}

function testPattern(name: string): string | undefined {
  const suffix = /(?:[._-](?:test|spec)|Tests?)\.\w+?(?=x?$)/.exec(name)?.[0];
  return suffix ? `*${suffix}` : /^test_.*\.py$/.test(name) ? "test_*.py" : undefined;
}

function dominant(facts: Fact[], reading: Reading, states: (label: string, value: string) => boolean): ProjectResult {
  const [most = []] = [...groupBy(facts, ({ value }) => value).values()].sort((a, b) => b.length - a.length);
  if (most.length < MIN_SIGHTINGS) return { ...nothing(), notes: facts.slice(0, MIN_SIGHTINGS).map(evidenceOf) };
  return settle(most.length >= facts.length * MIN_SHARE ? most : facts, reading, { basis: "convention", states });
}
