import { bound, hinted } from "../binding.ts";
import { knownTools } from "../catalogue/tools/index.ts";
import { type Fact, groupBy, lowest, nothing, preferring, settle, type Topic } from "../facts.ts";
import { spansOf, spellingsOf } from "../question/names.ts";
import { statesPath } from "../question/options.ts";
import { mentions, type Reading } from "../question/reading.ts";
import { vocabulary, words } from "../question/words.ts";
import { ECOSYSTEM_WORDS, ecosystemOf } from "../sources/packages.ts";
import { usesOf } from "../sources/tools.ts";
import { folderOf, foldersAbove, isAside, isCi, isCode, isTest, isUnder, nameOf } from "../tree/paths.ts";
import type { Tree } from "../tree/tree.ts";

const ASKS_WHERE = /\bwhere\b|\b(which|what) (\w+ )?(directory|folder|dir|file)\b|\b(path|location) (of|to|for)\b/i;
const INTENT = vocabulary(
  "live located location path directory kept keep store reside sit contain hold add new belong create script definition implement class module package",
);
/**
 * What a repository holds, each with the names of the folders and files that hold it. Sessions, uploads and logs are
 * not here: a folder of that name holds the code for them, not the things.
 */
const ARTEFACTS =
  `migration: migrations alembic/versions changelog; seed: seeds seeders; fixture: fixtures testdata; factory: factories
translation: locales lang i18n translations gettext messages; locale: locales lang i18n translations gettext messages; i18n: locales lang i18n translations
template: templates views; view: views templates; route: routes router routers urls; schema: schema schemas structure
revision: migrations alembic/versions; changelog; mapper; dashboard; entity; form; validator; component; controller; model; handler; middleware; hook; job; worker; service; helper; policy; serializer
proto; dto; repository; guard; decorator; listener; subscriber; notification; presenter; initializer; concern
util: utils utilities; composable; context; reducer; slice; snapshot; mock; story: stories; plug; command; query; page; layout; store; endpoint; resolver; mailer; exception; type; script; task; plugin; provider
style: styles stylesheets css scss sass; stylesheet: styles stylesheets css scss sass; asset: assets static; icon; font
documentation; example; benchmark; manifest: k8s kubernetes manifests; chart: charts helm; config; settings; test`
    .split(/[;\n]/)
    .map((row) => row.split(":").map((part) => part.trim()));
/** Words that only say what the artefact always is. */
const IMPLIED = vocabulary(
  "background database sql html ui http url web api string message unit suite static kubernetes",
);
const TEST_FILE = /(?:[._-](?:test|spec|cy)\.\w+|Tests?\.(?:java|kt|cs|php))$|(?<=^|\/)test_(?=[^/]+\.py$)/;

/** "Where do the migrations live?" The answer is a folder, or the one file that holds them all. */
export const locations: Topic = (reading, tree) => {
  if (!ASKS_WHERE.test(reading.core) || reading.stage === "production" || reading.stage === "staging") return undefined;
  if (reading.places.includes("ci") && reading.terms.every((term) => INTENT.has(term)))
    return settle(
      tree.files.filter(isCi).map((file) => place(/^\.\w+\/\w+\//.exec(file)?.[0].slice(0, -1) ?? file, [file])),
      reading,
      { states: statesPath },
    );
  // One class or function is a symbol, which has been looked for already.
  if (/\b(class|function|method|struct)\b/i.test(reading.core)) return undefined;
  const said = words(reading.core.replace(/\b(stored?|repository|repo)\b(?= *\W*$| in\b)/gi, ""));
  const [artefact = "", names = artefact] =
    ARTEFACTS.filter(([noun = ""]) => said.includes(words(noun)[0] ?? "")).sort(
      ([a = ""], [b = ""]) => headness(b, said) - headness(a, said),
    )[0] ?? [];
  if (!artefact) return undefined;
  if (reading.stance === "advice" && /\b(stored|saved|kept)\b/i.test(reading.core)) return nothing();
  const understood = [...INTENT, ...words(artefact), ...(artefact === "migration" ? words("schema") : [])];
  const select = (facts: Fact[]): Fact[] => {
    const strict = bound(facts, reading, tree, understood);
    return strict.length > 0
      ? strict
      : bound(facts, reading, tree, [...understood, ...IMPLIED, ...toolsNamed(reading, tree)]);
  };
  let found = artefact === "test" ? testPlaces(tree, select) : namedPlaces(tree, names.split(" "), reading, select);
  if (found.length === 0) return undefined;
  found = hinted(found, reading, tree);
  return settle(found, reading, { basis: reading.stance === "fact" ? "fact" : "convention", states: statesPath });
};

/** In "email templates" and "schema migrations" the last noun is the head. */
function headness(noun: string, said: string[]): number {
  const preposition = said.findIndex((word, index) => index > 2 && /^(for|of|in)$/.test(word));
  // "Migration scripts" are migrations.
  const position = noun === "script" ? 0 : said.indexOf(words(noun)[0] ?? "");
  return preposition >= 0 && position > preposition ? -position : position;
}

/** "The Alembic migrations" are the migrations, where the project uses Alembic. */
function toolsNamed({ core }: Reading, tree: Tree): string[] {
  return [...spansOf(core)].flatMap(([squashed, span]) => {
    const named = knownTools().filter(({ name, purpose }) => purpose !== "e2e" && spellingsOf(name).includes(squashed));
    return named.some((tool) => usesOf(tree, tool).length > 0) ? words(span) : [];
  });
}

function namedPlaces(tree: Tree, names: string[], reading: Reading, select: (facts: Fact[]) => Fact[]): Fact[] {
  const wanted = new Set(names.map((name) => words(nameOf(name)).join(" ")));
  const isWanted = (name: string): boolean => wanted.has(words(name).join(" "));
  const isNamed = (folder: string): boolean =>
    isWanted(nameOf(folder)) && (!/^versions?$/.test(nameOf(folder)) || /(alembic|migrations)\/versions$/.test(folder));
  const contents = new Map<string, string[]>();
  const visible = tree.listed.filter((file) => !file.startsWith("."));
  for (const [folder, files] of groupBy(visible, folderOf)) {
    for (const above of foldersAbove(`${folder}/`))
      contents.set(above, [...(contents.get(above) ?? []), ...files.slice(0, 2)]);
  }
  const roots = [...contents.keys()].filter(isNamed);
  const qualifiers = reading.terms.filter((term) => !INTENT.has(term) && !wanted.has(term));
  const folders = [...contents]
    .filter(
      ([folder]) =>
        roots.includes(folder) ||
        (words(nameOf(folder)).some((word) => qualifiers.includes(word)) &&
          roots.some((root) => isUnder(root, folder))) ||
        names.some(
          (name) =>
            nameOf(folder).endsWith(`-${name}`) &&
            qualifiers.length > 0 &&
            qualifiers.every((word) => words(nameOf(folder)).includes(word)),
        ),
    )
    .map(([folder, files]) => place(folder, files));
  const stems = new RegExp(`(^|/)(${names.map((name) => name.replace(/s?$/, "s?")).join("|")})\\.\\w+$`, "i");
  const files = visible
    .filter((file) => stems.test(file) && /\.(prisma|sql|ya?ml|toml|properties)$/.test(file) !== isCode(file))
    .map((file) => place(file, [file]));
  const wantsFile = /\b(which|what) (\w+ )?file\b|\bfile\W*$/i.test(reading.core);
  const isSide = ({ value }: Fact): boolean => isTest(`${value}/`) || isTest(value) || isAside(`${value}/`);
  let found = select(wantsFile ? files : mentions(reading, "directory") ? folders : [...folders, ...files]);
  found = preferring(found, (fact) => !isSide(fact));
  if (names.includes("i18n")) found = found.filter(({ value }) => holdsLanguages(tree, value));
  if (names.includes("schema")) found = preferring(found, ({ value }) => /\.(prisma|sql|rb)$/.test(value));
  // Routes are declared in a file as often as in a folder; other things go by their folder where they have one.
  if (!names.includes("routes") && !names.includes("schema"))
    found = preferring(found, (fact) => !files.includes(fact));
  found = preferring(found, ({ value }) => value.endsWith("config/routes.rb"));
  if (names.includes("views")) found = preferring(found, ({ value }) => value.toLowerCase().includes(names[0] ?? ""));
  // A package of code about templates or translations keeps the things themselves in a folder of its own.
  if (names.includes("templates") || names.includes("i18n"))
    found = preferring(
      found,
      ({ value }) => !tree.listed.some((file) => folderOf(file) === value && file.endsWith(".go")),
    );
  const versions = found.filter(({ value }) => value.endsWith("/versions"));
  return versions.length > 0
    ? versions
    : found.filter(({ value }) => !found.some((other) => other.value !== value && isUnder(other.value, value)));
}

/** A folder of translations has a file or a folder for English; one of code about translations does not. */
function holdsLanguages(tree: Tree, folder: string): boolean {
  return tree.listed.some(
    (file) => isUnder(folder, file) && /[/._](en|en[-_][A-Za-z]{2}|de|messages)[/.]/.test(file.slice(folder.length)),
  );
}

/** The folders of tests; or, where tests sit beside the code, the pattern of their names. */
function testPlaces(tree: Tree, select: (facts: Fact[]) => Fact[]): Fact[] {
  const tests = tree.listed.filter(
    (file) => !isAside(file) && isCode(file) && (TEST_FILE.test(file) || /(^|\/)tests\/.*\.rs$/.test(file)),
  );
  const roots = groupBy(
    tests,
    (file) => /^(?:.*?\/)??(?:src\/test\/\w+|tests?|spec|cypress|e2e)(?=\/)/.exec(file)?.[0] ?? "",
  );
  const places = [...roots].flatMap(([root, files]) => {
    if (files.length < tests.length / 50) return [];
    if (root !== "") {
      const below = groupBy(files, (file) =>
        file
          .split("/")
          .slice(0, root.split("/").length + 1)
          .join("/"),
      );
      const nested = [...below]
        .filter(([folder]) => !tree.has(folder))
        .map(([folder, held]) => ({ ...place(folder, held), rank: 1 }));
      return [place(root, files), ...nested];
    }
    return [
      ...groupBy(files, (file) => /(?:[._-](?:test|spec)\.\w+?|Tests?\.\w+)(?=x?$)/.exec(file)?.[0] ?? ".py"),
    ].map(([suffix, held]) => {
      const pattern = held.every((file) => file.includes("__tests__/"))
        ? "__tests__/*"
        : suffix === ".py"
          ? "test_*"
          : "*";
      return { ...place(`beside the code, as ${pattern}${suffix}`, held), file: held[0] ?? "" };
    });
  });
  const found = lowest(
    select(
      places.map((fact) => ({
        ...fact,
        file: fact.value.startsWith("beside") ? nameOf(fact.file).replace(/^[^._]*/, "") : fact.file,
      })),
    ),
    ({ rank }) => rank,
  );
  return found.flatMap(({ value }) => places.find((fact) => fact.value === value) ?? []);
}

function place(path: string, files: string[]): Fact {
  const ecosystems = new Set(files.flatMap((file) => ecosystemOf(file) ?? []));
  const extensions = new Set(files.map((file) => file.replace(/.*\./, "")));
  return {
    value: path,
    file: path,
    line: 0,
    text: files[0] === path ? "the only file of that name" : `holds ${nameOf(files[0] ?? "")}`,
    rank: 0,
    labels: [...[...ecosystems].flatMap((each) => ECOSYSTEM_WORDS[each]), ...words([...extensions].join(" "))],
  };
}
