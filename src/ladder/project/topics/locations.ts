import { bound, hinted } from "../binding.ts";
import { isToolName, toolsSpelled } from "../catalogue/tools/index.ts";
import { type Fact, nothing, preferring, settle, type Topic } from "../facts.ts";
import { spansOf } from "../question/names.ts";
import { statesPath } from "../question/options.ts";
import { mentions, type Reading } from "../question/reading.ts";
import { vocabulary, words } from "../question/words.ts";
import { filesNamed, foldersNamed, holdsLanguages, onlyWraps, place, testPlaces } from "../sources/places.ts";
import { usesOf } from "../sources/tools.ts";
import { folderOf, foldersAbove, isAside, isCi, isTest } from "../tree/paths.ts";
import type { Tree } from "../tree/tree.ts";

const ASKS_WHERE = /\bwhere\b|\b(which|what) (\w+ )?(directory|folder|dir|file)\b|\b(path|location) (of|to|for)\b/i;
const INTENT = vocabulary(
  "live located location path directory kept keep store reside sit contain hold add new belong create script definition implement class module package collect discover read save",
);
/**
 * What a repository holds, each with the names of the folders and files that hold it. Sessions, uploads and logs are
 * not here: a folder of that name holds the code for them, not the things.
 */
const ARTEFACTS =
  `migration: migrations alembic/versions changelog; seed: seeds seeders; fixture: fixtures testdata; factory: factories
translation: locales lang i18n translations gettext messages; locale: locales lang i18n translations gettext messages; i18n: locales lang i18n translations
template: templates views; view: views templates; route: routes router routers urls; schema: schema schemas structure
revision: migrations alembic/versions; openapi: openapi swagger; swagger: openapi swagger; changelog; mapper; dashboard; entity; form; validator; component; controller; model; handler; middleware; hook; job; worker; service; helper; policy; serializer
proto; dto; repository; guard; decorator; listener; subscriber; notification; presenter; initializer; concern
util: utils utilities; composable; context; reducer; slice; snapshot; cassette: cassettes vcr_cassettes; uploader; mock; story: stories; plug; command; query; page; layout; store; endpoint; resolver; mailer; exception; type; script; task; plugin; provider
style: styles stylesheets css scss sass; stylesheet: styles stylesheets css scss sass; asset: assets static; icon; font
adr: adr adrs decisions; documentation; example; benchmark; manifest: k8s kubernetes manifests; chart: charts helm; config; settings; test`
    .split(/[;\n]/)
    .map((row) => row.split(":").map((part) => part.trim()));
/** Words that only say what the artefact always is. */
const IMPLIED = vocabulary(
  "jinja background database sql html ui http url web api string message unit suite static kubernetes",
);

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
  // Each tool has a configuration of its own, where "the Alembic migrations" are all the migrations there are.
  const isToolsOwn = /^(config|settings|plugin|documentation)$/.test(artefact);
  const select = (facts: Fact[]): Fact[] => {
    const strict = bound(facts, reading, tree, understood);
    return strict.length > 0
      ? strict
      : bound(facts, reading, tree, [...understood, ...IMPLIED, ...(isToolsOwn ? [] : toolsNamed(reading, tree))]);
  };
  let found = artefact === "test" ? testPlaces(tree, select) : namedPlaces(tree, names.split(" "), reading, select);
  if (found.length === 0 && artefact === "config") found = configurationOfTool(reading, tree);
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
    const named = toolsSpelled(squashed).filter(({ purpose }) => purpose !== "e2e");
    return named.some((tool) => usesOf(tree, tool).length > 0) ? words(span) : [];
  });
}

/** A tool's file bears its name: `.credo.exs`, `vite.config.ts`, `.eslintrc.json`. */
function configurationOfTool(reading: Reading, tree: Tree): Fact[] {
  const [tool, ...others] = reading.terms.filter((term) => !INTENT.has(term));
  const name = reading.core.match(/[\w-]+/g)?.find((word) => words(word).join() === tool && isToolName(word));
  if (!name || others.length > 0) return [];
  const ownFile = new RegExp(
    `(^|/)(\\.${name}(rc)?(\\.\\w+)?|${name}\\.(config\\.\\w+|toml|ini|neon|xml)(\\.dist)?)$`,
    "i",
  );
  return tree.matching(ownFile).flatMap((file) => (isAside(file) || isTest(file) ? [] : place(file, [file])));
}

function namedPlaces(tree: Tree, names: string[], reading: Reading, select: (facts: Fact[]) => Fact[]): Fact[] {
  const own = words(names.join(" "));
  const qualifiers = reading.terms.filter((term) => !INTENT.has(term) && !own.includes(term));
  const wantsFile = /\b(which|what) (\w+ )?file\b|\bfile\W*$/i.test(reading.core);
  const folders = wantsFile ? [] : foldersNamed(tree, names, qualifiers);
  const files = !wantsFile && mentions(reading, "directory") ? [] : filesNamed(tree, names);
  const holdsGoCode = (folder: string): boolean =>
    tree.listed.some((file) => file.endsWith(".go") && folderOf(file) === folder);
  const is = (...kinds: string[]): boolean => kinds.some((kind) => names.includes(kind));
  const preferences: ((path: string) => boolean)[] = [
    (path) => !isTest(`${path}/`) && !isTest(path) && !isAside(`${path}/`),
    (path) => is("migrations") && !/(?<!db\/)changelog$/i.test(path),
    (path) => is("schema") && /\.(prisma|sql|rb)$/.test(path),
    // Routes are declared in a file as often as in a folder; other things go by their folder where they have one.
    (path) => !is("routes", "schema") && !tree.has(path),
    (path) => path.endsWith("config/routes.rb") || path.endsWith("/versions"),
    (path) => is("views") && path.toLowerCase().includes(names[0] ?? ""),
    // A Go package about templates or translations keeps the things themselves in a folder of its own.
    (path) => is("templates", "i18n") && !holdsGoCode(path),
  ];
  const isForLanguages = (folder: string): boolean =>
    holdsLanguages(tree, folder) &&
    !onlyWraps(
      tree,
      folder,
      folders.map(({ value }) => value),
    );
  const fitting = select([...folders, ...files]).filter(({ value }) => !is("i18n") || isForLanguages(value));
  const found = preferences.reduce((facts, prefers) => preferring(facts, ({ value }) => prefers(value)), fitting);
  const paths = new Set(found.map(({ value }) => value));
  return found.filter(({ value }) => !foldersAbove(value).some((above) => paths.has(above)));
}
