import { type Fact, lowest, preferring } from "./facts.ts";
import { spansOf } from "./question/names.ts";
import type { Place, Reading } from "./question/reading.ts";
import { vocabulary, words } from "./question/words.ts";
import { ECOSYSTEM_WORDS, packagesOf, projectNames } from "./sources/packages.ts";
import { usesFor } from "./sources/tools.ts";
import { folderOf, isAside, isCi, isCompose, isDeployment, isDockerfile, isDotenv, isUnder } from "./tree/paths.ts";
import { oncePerTree, type Tree } from "./tree/tree.ts";

const IN_PLACE: Record<Place, (file: string) => boolean> = {
  ci: isCi,
  compose: (file) => isCompose(file) || /compose\/[^/]+\.ya?ml$/.test(file),
  docker: (file) => isDockerfile(file) || isCompose(file),
  lockfile: (file) => /[.-]lock\b|go\.mod$/.test(file),
  deployment: isDeployment,
  example: (file) => isDotenv(file) && /example|sample|template|dist/.test(file),
};

/** Files that a question may call by the tool that reads them. */
const READ_BY: [files: RegExp, tool: string][] = [
  [/tsconfig[\w.]*\.json$/, "typescript tsc"],
  [/pom\.xml$/, "maven"],
  [/maven-wrapper\.properties$/, "mvnw"],
  [/gradle-wrapper\.properties$/, "gradlew"],
  [/\.tool-versions$/, "asdf mise"],
  [/(^|\/)application[\w-]*\.(properties|ya?ml)$/, "spring boot"],
  [/(^|\/)(fly|render|vercel|netlify|railway)\.\w+$/, "deployment application"],
  [/\.[cf]sproj$|\.props$/, "msbuild"],
];

const LANGUAGES = new Set(Object.values(ECOSYSTEM_WORDS).flat());
const PARTS = new Set([...words("frontend backend mobile android ios desktop"), ...LANGUAGES]);
/** JavaScript alone does not show that a project has a frontend. */
const MARKUP = /\.(html?|[jt]sx|vue|svelte|astro|s?css|erb|h?eex|twig|cshtml|razor)$|frontend/;
const OF_LANGUAGE =
  /\b(?:js|javascript|node|typescript|python|php|ruby|rust|java|elixir)(?= (?:dep|package|code|test|side|file))/gi;
const BOTH_PLACES = /\b(compose|ci|dockerfile) and (the )?(compose|ci|dockerfile)\b/i;
const WHOLE_PROJECT = vocabulary("application service solution monorepo workspace");
const [BACKEND = "", FRONTEND = ""] = words("backend frontend");

/** The facts in the files and kinds of file that the question names. */
export function located<T extends Fact>(facts: T[], reading: Reading): T[] {
  const named = inPlaces(facts, reading).filter(
    ({ file }) =>
      (!reading.atTop || folderOf(file) === "") &&
      (reading.files.length === 0 ||
        reading.files.some((name) => `/${file}`.toLowerCase().includes(`/${name.toLowerCase()}`))),
  );
  return preferring(named, ({ file }) =>
    reading.files.some((name) => [file, file.replace(/\.\w+$/, "")].some((path) => `/${path}`.endsWith(`/${name}`))),
  );
}

/** "Compose and CI" are two places, and each must have its say. */
function inPlaces<T extends Fact>(facts: T[], { places, core }: Reading): T[] {
  if (places.length < 2 || !BOTH_PLACES.test(core))
    return facts.filter(({ file }) => places.every((place) => IN_PLACE[place](file)));
  const byPlace = places.map((place) => facts.filter(({ file }) => IN_PLACE[place](file)));
  return byPlace.every((found) => found.length > 0) ? [...new Set(byPlace.flat())] : [];
}

/**
 * The facts that account for every qualifier of the question. `understood` holds the words that the topic has
 * already read as intent or subject. A word that names a package of a monorepo selects the facts nearest to it.
 * A `tolerated` word narrows the facts where it can, and is otherwise passed over.
 */
export function bound<T extends Fact>(
  facts: T[],
  reading: Reading,
  tree: Tree,
  understood: Iterable<string>,
  tolerated: string[] = [],
): T[] {
  const known = new Set([...understood, ...WHOLE_PROJECT, ...ownName(reading, tree)]);
  let remaining = located(facts, reading);
  for (const term of reading.terms.filter((word) => !known.has(word))) {
    const labelled = remaining.filter((fact) => describes(fact, term));
    if (labelled.length > 0) remaining = labelled;
    else if (!tolerated.includes(term) || namesPart(term, tree)) remaining = inherited(remaining, term, tree);
  }
  return preferring(remaining, ({ file }) => reading.files.includes(file));
}

/** Lets the preamble choose among packages: "I'm in the frontend. Which test runner?" */
export function hinted<T extends Fact>(facts: T[], reading: Reading, tree: Tree): T[] {
  const hints = new Set(words(reading.context));
  const named = packagesOf(tree).filter(({ names }) => names.length > 0 && names.every((name) => hints.has(name)));
  // To name `PublicApiTests` is not to name `Tests` as well.
  const folders = named.filter(
    ({ names }) =>
      !named.some((other) => other.names.length > names.length && names.every((name) => other.names.includes(name))),
  );
  const inPackage = preferring(facts, ({ file }) => folders.some(({ folder }) => isUnder(folder, file)));
  const [language, ...others] = new Set(words(reading.context.match(OF_LANGUAGE)?.join(" ") ?? ""));
  return language && others.length === 0
    ? preferring(inPackage, ({ labels = [] }) => labels.includes(language))
    : inPackage;
}

export function describes(fact: Fact, term: string): boolean {
  const tool = READ_BY.find(([files]) => files.test(fact.file))?.[1] ?? "";
  return fact.labels?.includes(term) || words(`${fact.file} ${tool}`).includes(term);
}

/** The words in the names of the product's folders. */
export const folderWordsOf: (tree: Tree) => Set<string> = oncePerTree((tree) => {
  const folders = [...new Set(tree.listed.map(folderOf))].filter((folder) => !isAside(`${folder}/`));
  return new Set([...new Set(folders.flatMap((folder) => folder.split("/")))].flatMap(words));
});

/** Whether a word names a package, a language or a side of the system. Such a word is never passed over. */
export function namesPart(term: string, tree: Tree): boolean {
  return PARTS.has(term) || packagesOf(tree).some(({ names }) => names.join() === term);
}

/** The words with which the question names the project, however it divides them: `BookStack` for `bookstack`. */
export function ownName({ core }: Reading, tree: Tree): string[] {
  const isPackage = (word: string): boolean => packagesOf(tree).some(({ names }) => names.join() === word);
  return [...spansOf(core)]
    .filter(([squashed, span]) => words(span).length > 1 && projectNames(tree).has(words(squashed).join()))
    .flatMap(([, span]) => words(span))
    .filter((word) => !isPackage(word));
}

/** What a package takes from the folders above it. */
function inherited<T extends Fact>(facts: T[], term: string, tree: Tree): T[] {
  const packages = packagesOf(tree).filter(({ names }) => names.includes(term));
  if (packages.length === 0) {
    const isFrontend = ({ file, text }: T): boolean =>
      (isCi(file) && text.startsWith("node ")) ||
      /package\.json$|\.[cm]?[jt]sx?$|biome|prettier|eslint|frontend/.test(file);
    if (term === BACKEND) return preferring(facts, (fact) => !isFrontend(fact));
    if (term === FRONTEND) return tree.matching(MARKUP).length > 0 ? facts.filter(isFrontend) : [];
    if (projectNames(tree).has(term)) return facts;
    // "Django's time zone" is the time zone of the package that is built on Django.
    const framework = usesFor(tree, ["web", "ui", "orm"]).filter(({ value }) => words(value).includes(term));
    return facts.filter(({ file }) => framework.some((use) => isUnder(folderOf(use.file), file)));
  }
  // A Python tool at the top of the project is not the tool of a Node package below it.
  const isForeign = ({ labels = [] }: T): boolean =>
    labels.some((label) => LANGUAGES.has(label)) &&
    !packages.some(({ ecosystem }) => ECOSYSTEM_WORDS[ecosystem].some((word) => labels.includes(word)));
  const above = facts.filter(
    (fact) =>
      !isForeign(fact) && (isCi(fact.file) || packages.some(({ folder }) => isUnder(folderOf(fact.file), folder))),
  );
  return lowest(above, ({ file }) => (isCi(file) ? 0 : -folderOf(file).length));
}

/**
 * The facts that hold at the stage in question. Production and staging are never answered from defaults, which a
 * deployment may override, even when only the preamble speaks of them.
 */
export function atStage<T extends Fact>(facts: T[], reading: Reading): T[] {
  const { stage } = reading;
  if (stage === "development") {
    const kindOf = ({ file }: Fact): string =>
      `${folderOf(file)} ${isDotenv(file) || file.replace(/.*\./, "")} ${isCompose(file)}`;
    const overriding = new Set(facts.filter((fact) => fact.stage === stage).map(kindOf));
    return facts.filter((fact) => fact.stage === stage || (!fact.stage && !overriding.has(kindOf(fact))));
  }
  if (stage) return facts.filter((fact) => fact.stage === stage);
  if (/\b(prod|production|staging)\b/i.test(reading.context) && reading.files.length === 0) return [];
  const isAboutTests = /\btest/i.test(reading.core) || reading.files.length > 0 || reading.places.includes("ci");
  return facts.filter((fact) => fact.stage !== "test" || isAboutTests);
}
