import type { ProjectResult } from "../../types.ts";
import { bound, hinted } from "../binding.ts";
import type { Purpose } from "../catalogue/purposes.ts";
import { isToolName, knownTools, STANDS_OVER, type Tool } from "../catalogue/tools/index.ts";
import { nothing, preferring, settle, type Topic } from "../facts.ts";
import { properNamesIn } from "../question/grammar.ts";
import { packageSpellings, spellingsOf } from "../question/names.ts";
import { asksForTool, choicesOf, isNameOf, KINDS, purposesAskedFor } from "../question/purposes.ts";
import { mentions, type Reading } from "../question/reading.ts";
import { squash, vocabulary, words } from "../question/words.ts";
import { dependenciesOf } from "../sources/dependencies/index.ts";
import { tasksOf } from "../sources/tasks.ts";
import { builtInsFor, type Use, useOfPackage, usesFor, usesOf } from "../sources/tools.ts";
import { isTest, isUnder } from "../tree/paths.ts";
import type { Tree } from "../tree/tree.ts";

const HARMLESS =
  vocabulary(`asset active build compile new add install installed import reach prefer render view page model suite manage parse
  send generate process layer side outbound outgoing external third party talk access query read load do perform
  serve drive through call schema database unit commit push pr need available included`);
const ASKS_HOW_IT_IS_DONE =
  /^\W*(how (is|are|does|do)|what \w+s (the|our))\b|\b(us(e|es|ed|ing)|through|via)\b|\bwith .+ or |^\W*what\b.*\b\w+(ed|ten|ilt) (with|in|on)\W*$/i;
const AMONG_PACKAGES = /\b(lib\w*|crate|gem|package)\b|\b(built|written) with\W*$/i;
const NEW_PART =
  /\bnew (\w+ ){0,2}(\w*service|app|application|project|site|dashboard|cli|worker|package|sdk)\b(?! (tests?|specs?)\b)/i;
/** Choosing one of these is design, even where the project has one. */
const WEIGHTY: Purpose[] = ["web", "ui", "server", "ci", "auth", "cache"];
/** The library that sends mail is not the server that it is sent through. */
const ASKS_FOR_A_HOST =
  /\b(which|what)('s| is)? (\w+ ){0,3}(server|provider|service|host|relay|gateway|account|vendor)s? (do|does|is|are|should|\w+s)\b/i;
const ASKS_FOR_A_QUEUE = /\b(which|what) queue (do|does|is|should)\b.*\b(go|put|run|enqueued?|land|belong)\b/i;
const CLIENTS: Purpose[] = [
  "email",
  "http",
  "redis",
  "postgres",
  "mysql",
  "driver",
  "maps",
  "metrics",
  "logging",
  "i18n",
  "tls",
  "uploads",
];
const RELATED: Partial<Record<Purpose, Purpose[]>> = { driver: ["postgres", "mysql", "sqlite"] };
/** Where a purpose has no tool, the question may mean this one. */
const FALLBACK: Partial<Record<Purpose, Purpose>> = {
  web: "ui",
  mocks: "httpMocks",
  ui: "components",
  css: "preprocessor",
};

/** "Which ORM do we use?", "Jest or Vitest?": the one tool that the project has for a purpose. */
export const tools: Topic = (reading, tree) => {
  const { core } = reading;
  const choices = choicesOf(reading);
  if (/^\W*(who|why|when|how (many|much|long|often))\b/i.test(core)) return undefined;
  const areTools = choices.filter((choice) => toolsChosen([choice]).length > 0).length >= 2;
  if (/^\W*where\b/i.test(core) && (!areTools || reading.stance !== "fact")) return undefined;
  if (!areTools && !asksForTool(reading)) return undefined;
  // Tools of one purpose, offered against each other, say what the question is about.
  const shared = areTools ? sharedPurposes(choices) : [];
  const asked = purposesAskedFor(reading, choices).filter(
    ({ purpose }) =>
      shared.length === 0 ||
      (RELATED[purpose] ?? [purpose]).some((each) => shared.includes(each)) ||
      reading.stance !== "fact",
  );
  if (asked.length === 0 && !areTools && !(choices.length > 1 && AMONG_PACKAGES.test(core))) return undefined;
  const purposes = asked.flatMap(({ purpose }) => RELATED[purpose] ?? purpose);
  if (ASKS_FOR_A_HOST.test(core) && purposes.some((each) => CLIENTS.includes(each))) return nothing();
  if (ASKS_FOR_A_QUEUE.test(core)) return nothing();
  const isDesign =
    NEW_PART.test(`${core} ${reading.context}`) ||
    (asked.length > 0 ? purposes : toolsChosen(choices).map(({ purpose }) => purpose)).some((each) =>
      WEIGHTY.includes(each),
    );
  if (reading.stage === "staging" || (reading.stance === "advice" && isDesign)) return nothing();
  if (reading.stage === "production" && !purposes.some((each) => each === "server" || each === "jobs"))
    return nothing();

  const understood = [...KINDS, ...HARMLESS, ...asked.flatMap(({ phrase }) => phrase), ...choices.flatMap(words)];
  const areRivals = shared.length > 0 && ASKS_HOW_IT_IS_DONE.test(core);
  const hasPurpose = asked.length > 0 || areRivals;
  const scoped = (uses: Use[]): Use[] => withinScope(uses, reading, tree, understood, hasPurpose);
  if (mentions(reading, "integration test") && purposes.join() === "test")
    return integrationRunner(choices, scoped, reading, tree);
  if (choices.length > 0) return chooseAmong(choices, purposes, scoped, reading, tree);
  if (asked.length > 1) return nothing();
  const found = [purposes, purposes.flatMap((purpose) => FALLBACK[purpose] ?? [])]
    .flatMap((each) => [() => usesFor(tree, each), () => builtInsFor(tree, each)])
    .reduce<Use[]>((uses, look) => (uses.length > 0 ? uses : scoped(look())), []);
  if (found.length === 0) return undefined;
  return settle(outermost(found), reading, { basis: "convention", agree: (a, b) => squash(a) === squash(b) });
};

/**
 * The uses in the part of the project that is asked about. Once the purpose is known, what the tool is applied to does
 * not change which tool it is, so only names have to be bound.
 */
function withinScope(uses: Use[], reading: Reading, tree: Tree, understood: string[], hasPurpose: boolean): Use[] {
  const names = properNamesIn(reading.core);
  const isLoose = (term: string): boolean => reading.stance === "advice" || (hasPurpose && !names.includes(term));
  const sides = words(/\b(job|queue|task)s? backend/i.test(reading.core) ? "frontend" : "frontend backend");
  const known = understood.filter((word) => !sides.includes(word));
  const found = bound(uses, { ...reading, places: [] }, tree, known, reading.terms.filter(isLoose));
  return preferring(hinted(found, reading, tree), ({ file }) => !isTest(file) || /test/i.test(reading.core));
}

/** Integration tests may belong to the unit test runner or to the browser's. A task of that name tells which. */
function integrationRunner(
  choices: string[],
  scoped: (uses: Use[]) => Use[],
  reading: Reading,
  tree: Tree,
): ProjectResult {
  const declared = usesFor(tree, ["test", "e2e"]);
  const runners = outermost(scoped(declared.length > 0 ? declared : builtInsFor(tree, ["test"])));
  const tasks = tasksOf(tree).filter(({ name }) => /integration/i.test(name));
  const isRun = ({ value, file }: Use): boolean =>
    tasks.some(({ body, folder }) => isUnder(folder, file) && words(body).includes(words(value).join()));
  const states = (label: string, value: string): boolean =>
    choices.includes(label) && isNameOf(label, spellingsOf(value));
  return settle(preferring(runners, isRun), reading, { basis: "convention", states });
}

/** With choices, exactly one of them must be in use. */
function chooseAmong(
  choices: string[],
  purposes: Purpose[],
  scoped: (uses: Use[]) => Use[],
  reading: Reading,
  tree: Tree,
): ProjectResult | undefined {
  const chosenTools = toolsChosen(choices);
  const kinds = purposes.length > 0 ? purposes : [...new Set(chosenTools.map(({ purpose }) => purpose))];
  const servesAnother = ({ value }: Use): boolean => purposes.length > 0 && isToolName(value) && forPurpose.length > 0;
  const forPurpose = [...usesFor(tree, kinds), ...builtInsFor(tree, kinds)];
  const others = [...chosenTools.flatMap((tool) => usesOf(tree, tool)), ...dependenciesOf(tree).map(useOfPackage)];
  const uses = [...forPurpose, ...others.filter((use) => !servesAnother(use))].flatMap((use) => {
    const spellings = [...spellingsOf(use.value), ...(use.packageName ? packageSpellings(use.packageName) : [])];
    const matching = choices.filter((choice) => isNameOf(choice, spellings));
    return preferring(matching, (choice) => spellings.includes(squash(choice))).map((choice) => ({ ...use, choice }));
  });
  const found = outermost(scoped(uses) as (Use & { choice: string })[]);
  if (found.length === 0) return undefined;
  const facts = found.map((use) => ({ ...use, value: use.choice }));
  return settle(facts, reading, { basis: "convention", states: (label, value) => label === value });
}

function sharedPurposes(choices: string[]): Purpose[] {
  const [first = [], ...others] = choices
    .map((choice) => toolsChosen([choice]).map(({ purpose }) => purpose))
    .filter((purposes) => purposes.length > 0);
  return first.filter((purpose) => others.every((purposes) => purposes.includes(purpose)));
}

function toolsChosen(choices: string[]): Tool[] {
  return knownTools().filter(({ name }) => choices.some((choice) => isNameOf(choice, spellingsOf(name))));
}

function outermost<T extends Use>(uses: T[]): T[] {
  const covered = new Set(uses.flatMap(({ value }) => STANDS_OVER[value] ?? []).map(squash));
  return uses.filter(({ value }) => !covered.has(squash(value)));
}
