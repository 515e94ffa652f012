import { atStage, bound, folderWordsOf, hinted, located } from "../binding.ts";
import { serviceNamed } from "../catalogue/services.ts";
import { isToolName, toolsSpelled } from "../catalogue/tools/index.ts";
import { lowest, nothing, preferring, settle, type Topic } from "../facts.ts";
import { entriesAt } from "../formats/index.ts";
import { properNamesIn } from "../question/grammar.ts";
import { packageSpellings, spansOf } from "../question/names.ts";
import { NEGATED } from "../question/options.ts";
import { asksForTool, purposesAskedFor } from "../question/purposes.ts";
import { mentions, type Reading } from "../question/reading.ts";
import { FILLER, squash, vocabulary, words } from "../question/words.ts";
import { type Dependency, dependenciesOf } from "../sources/dependencies/index.ts";
import { lockedVersions } from "../sources/dependencies/locked.ts";
import { ECOSYSTEM_WORDS, packagesOf, projectNames } from "../sources/packages.ts";
import { packagesProviding } from "../sources/tools.ts";
import { isRange, RANK, subjectOf, type Version, versionsOf } from "../sources/versions.ts";
import { depthOf, folderOf, isAside, isCi, isCompose, isDockerfile, isTest } from "../tree/paths.ts";
import type { Tree } from "../tree/tree.ts";

const INTENT =
  vocabulary(`version major minor release number target require requirement pin pinned install installed support
  min oldest lowest compile build download pull wrapper toolchain runtime language level image tag start spin library
  package gem crate dependency framework server constraint range allow accept hold held test stick compatible cli module bundle directive new line database rustup nvm pyenv rbenv switch import container classpath series fetch stage asset static`);
const CLIENT = /\b(gem|crate|package|library|client|driver|module|dependency)\b/i;
const ASKS =
  "version, major, go directive, edition, msrv, target framework, image tag, language level, java source level, toolchain";
const ASKS_WITHOUT_THE_WORD = [
  /^\W*(which|what) (\.net|jdk|java|node(\.js)?|python|ruby|php|go|elixir)( sdk)? (do|does|is|are)\b/i,
  /^\W*(which|what) release of /i,
  /^\W*(which|what) \S+ (release|series|image|tag|(are we|is this) on)\b/i,
  /^\W*(which|what) \S+ (are we|is (this|the) (project|repo|app)) (running|pinned to|locked to)\W*$/i,
  /\b(oldest|lowest|minimum) (supported )?(\.net|jdk|java|node(\.js)?|python|ruby|php|go|elixir|rust)\b(?= (the|we|this|that|is|do|does)\b|\W*$)/i,
];
const ASKS_FOR_RELEASE =
  /^\W*(which|what)('s| is)? (the )?((minimum|oldest|lowest|exact) )?\S+ release (?!note|workflow|script|process|branch)/i;
const WHICH_ONE = /^\W*which( one)? (is|are|do|does|am)\b/i;
const SPEAKS_OF_VERSIONS =
  /\b(versions?|majors?|releases|(un)?pinned|(lower|upper) bound|constraint|floor|rbenv|nvm|pyenv|asdf|rustup|sdkman)\b/i;
const HOLDS_A_VERSION = /\b(pin(s|ned)?|locked|lock ?file|install(s|ed)?|need(ed)?|require[sd]?|against)\b/i;
const VERSION_OPTION = /^(\S+ )?v?\d+(\.[\dx]+)*( \(.*\))?$/;
/** Who uses it: "the admin UI" in "Is the admin UI on Vue 2?" */
const USER =
  /(?<=\b(?:is|are|does|do) (?:the|our) )(?:[\w-]+ ){1,3}(?=on\b|us(?:e|ing)\b)|\b(?:builds|powers|runs) (?:the|our) (?:[\w-]+ ?){1,3}/i;
/** As an image's tag, it names what the image is built on and no version. */
const BASE_SYSTEM = /^(alpine|slim|bookworm|bullseye|trixie|jammy|noble)\b/;
const MANIFEST = /\b(Gemfile|Dockerfile|pyproject|README|\w+\.(json|toml|lock|mod|xml|txt|exs))\b/g;
/** Who picks the version, and not whose it is. */
const RESOLVER = /\b(bundler|composer|cargo|uv|poetry|p?npm|yarn|mix) (?=resolve|lock\b|install\b|pick\b)/i;
const SOMEONE_ELSE = /\b(they|their|he|his|she|her)\b/i;
const HAS_A_BOUND = /\b(?:bound|range|constraint|floor|minimum) (?:for|on) ([\w@/-]+)(?![\w@/-]| and [A-Za-z]{2}| or )/;
const LEAST = "min, oldest, lowest";

/** "Which Node version?", "What version of Rails is locked?" */
export const versions: Topic = (reading, tree) => {
  const pointsBack = WHICH_ONE.test(reading.core) && SPEAKS_OF_VERSIONS.test(reading.context);
  const isAsked = mentions(reading, ASKS) || ASKS_FOR_RELEASE.test(reading.core);
  const offersVersions = reading.options.length > 0 && reading.options.every((option) => VERSION_OPTION.test(option));
  const isImplied = ASKS_WITHOUT_THE_WORD.some((form) => form.test(reading.core)) || asksWhichIsPinned(reading);
  if (!isAsked && !offersVersions && !isImplied && !pointsBack) return undefined;
  if (!isAsked && mentions(reading, "level")) return undefined;
  if (/^\W*(where|who|why|how)\b/i.test(reading.core) || reading.names.some((name) => /[_.]version/i.test(name)))
    return undefined;
  const [span, all] = subjectIn(reading, tree) ??
    subjectOfPreamble(reading, tree) ?? ["", isAsked ? ownVersions(reading, tree) : []];
  if (all.length === 0) return span === "" ? undefined : nothing();
  // An image is built to be deployed, so the Dockerfile speaks for production when the question is about the image.
  const isImage = reading.places.includes("docker") && mentions(reading, "image, dockerfile");
  const staged = isImage
    ? preferring(all, ({ file }) => isDockerfile(file))
    : atStage(
        reading.stage === "test"
          ? all.map((each) => (isCi(each.file) ? { ...each, stage: reading.stage } : each))
          : all,
        reading,
      );
  const places = all.some(({ file }) => /lock/.test(file))
    ? reading.places
    : reading.places.filter((place) => place !== "lockfile");
  const understood = [...INTENT, ...words(`${span} ${reading.options.join(" ")} edition rust`)];
  // Every part of a package has the same libraries; a runtime or a server may differ from place to place.
  const isLibrary = all.every(({ isPackage }) => isPackage);
  const names = properNamesIn(reading.core);
  const users = isLibrary ? words(USER.exec(reading.core)?.[0] ?? "") : [];
  // Where the whole tree has one version, that is the version of any of its parts.
  const isUnanimous = strongest(staged).every(({ value }, _, [first]) => compatible(value, first?.value ?? ""));
  const ownParts =
    isUnanimous && !serviceNamed(words(span)) ? reading.terms.filter((term) => folderWordsOf(tree).has(term)) : [];
  const tolerated = [...users, ...ownParts].filter((word) => !names.includes(word));
  let found = hinted(bound(staged, { ...reading, places }, tree, understood, tolerated), reading, tree);
  if (found.length === 0 && !isAsked) return undefined;
  const wantsLeast = mentions(reading, `${LEAST}, msrv`);
  if (wantsLeast && !places.includes("ci")) found = found.filter(({ isRequirement }) => isRequirement);
  else if (mentions(reading, "require, constraint, range, module") && !/\bneed\b/.test(reading.core))
    found = preferring(found, ({ isRequirement, rank }) => Boolean(isRequirement) && rank <= RANK.range);
  for (const key of reading.names.filter((name) => /^[a-z]+[A-Z]/.test(name) && name !== span))
    found = preferring(found, ({ labels = [] }) => words(key).every((word) => labels.includes(word)));
  if (isAsked) found = found.filter(({ value }) => !BASE_SYSTEM.test(value));
  if (reading.stance === "fact" && /\bthe (docker image|dockerfile|module|workspace)\b/i.test(reading.core))
    found = preferring(found, ({ file }) => ["Dockerfile", "go.mod", "Cargo.toml"].includes(file));
  if (reading.stage === "development")
    found = found.map((each) => (each.isDevContainer ? { ...each, rank: RANK.pin } : each));
  found = strongest(found);
  if (wantsLeast) found = least(found, places.includes("ci"));
  if (!isAsked && mentions(reading, "image") && reading.options.length === 0)
    found = found
      .filter(({ labels }) => labels?.includes(words("image").join()))
      .map((each) => ({ ...each, value: each.text }));
  if (mentions(reading, "major")) found = found.map(majorOf);
  if (/^\W*(is|are|do|does)\b(?!.* or )/i.test(reading.core)) return nothing();
  return settle(found, reading, { agree: compatible, states: statesVersion });
};

/** "Which Django is pinned?" has no other answer than a version, where "Which router is installed?" has. */
function asksWhichIsPinned(reading: Reading): boolean {
  const [, name = ""] = /^\W*(?:which|what) (?:exact )?(\S+) (?:is|are|do|does|am|need)\b/i.exec(reading.core) ?? [];
  const isKind = asksForTool(reading) || purposesAskedFor({ ...reading, core: name }, []).length > 0;
  return name !== "" && !isKind && HOLDS_A_VERSION.test(reading.core);
}

/** The longest run of the question's words that names something with a version. */
function subjectIn(reading: Reading, tree: Tree): [span: string, versions: Version[]] | undefined {
  const stated = versionsOf(tree);
  const core = reading.files.reduce((text, file) => text.replace(file, " "), reading.core.replace(RESOLVER, " "));
  const spans = [...spansOf(mentions(reading, "edition") ? "edition" : core)].filter(([, span]) =>
    words(span).some(
      (word) => (!FILLER.has(word) && !INTENT.has(word)) || /^(go|golang|target framework)$/i.test(span),
    ),
  );
  const matches = spans.flatMap(([squashed, span]): [string, Version[]][] => {
    const subject = subjectOf(squashed);
    const own = stated.filter((each) => each.subject === subject);
    const sdk =
      subject === "dotnet" && reading.files.includes("global.json")
        ? stated.filter((each) => each.subject === "dotnetsdk")
        : [];
    // "Redis" is the server, not the package of that name that talks to it.
    const isServer = serviceNamed(words(span)) !== undefined && words(span).length === 1;
    const packaged =
      isServer && !CLIENT.test(core)
        ? []
        : dependenciesNamed(tree, squashed).flatMap((each) => versionsOfDependency(tree, each));
    const found = isServer && CLIENT.test(core) ? packaged : [...own, ...sdk, ...packaged];
    return found.length > 0 ? [[span, found]] : [];
  });
  // In "the Python package httpx", the language only says where to look.
  const isScope = ([span]: [string, Version[]]): boolean =>
    words(span).every(
      (word) =>
        Object.values(ECOSYSTEM_WORDS).flat().includes(word) ||
        projectNames(tree).has(word) ||
        packagesOf(tree).some(({ names }) => names.includes(word)),
    );
  const isAskedFor = ([span]: [string, Version[]]): boolean =>
    ["version", "release", "tag"].some((noun) => core.includes(`${span} ${noun}`) && !core.includes(`${noun} of`));
  return preferring(preferring(matches, isAskedFor), (match) => !isScope(match))[0];
}

/** "MediatR changed its API. Which version do we use?" asks for no version of the project's own. */
function subjectOfPreamble(reading: Reading, tree: Tree): [span: string, versions: Version[]] | undefined {
  if (!reading.terms.every((term) => INTENT.has(term))) return undefined;
  const context = reading.context.replace(MANIFEST, " ");
  const bounded = HAS_A_BOUND.exec(context)?.[1];
  if (bounded) return subjectIn({ ...reading, core: bounded }, tree) ?? [bounded, []];
  const first = subjectIn({ ...reading, core: context }, tree);
  if (!first) return undefined;
  const [span] = first;
  const rest = context.replaceAll(span, " ");
  const isAlone = !subjectIn({ ...reading, core: rest }, tree) && !/(?<=\w )[A-Z][a-z]/.test(rest);
  const isName = /[A-Z_]/.test(span) || context.includes(`${span} releases`) || context.includes(`${span} versions`);
  return isAlone && isName && SPEAKS_OF_VERSIONS.test(context) ? first : [span, []];
}

function dependenciesNamed(tree: Tree, squashed: string): Dependency[] {
  const direct = dependenciesOf(tree).filter(({ name }) => packageSpellings(name).includes(squashed));
  // Phoenix's scripts are linked from the Elixir package, which has the version.
  const isLinked = ({ file }: Dependency): boolean =>
    direct.some((other) => other.file === file && /^(file|link):/.test(other.range));
  if (direct.length > 0) return preferring(direct, (each) => !isLinked(each));
  const scoped = dependenciesOf(tree).filter(({ name }) => squash(/^@[^/]+/.exec(name)?.[0] ?? "") === squashed);
  if (scoped.length > 0 && !isToolName(squashed)) return scoped;
  const billOfMaterials = dependenciesOf(tree).filter(
    ({ name, range }) => range !== "" && [`${squashed}bom`, `${squashed}dependencies`].includes(squash(name)),
  );
  if (billOfMaterials.length > 0) return billOfMaterials;
  // Java libraries come as a family of artefacts: netty-buffer, netty-codec.
  const family = dependenciesOf(tree).filter(
    ({ name, range, ecosystem }) => ecosystem === "java" && range !== "" && name.startsWith(`${squashed}-`),
  );
  if (family.length > 1 && !isToolName(squashed)) return family;
  return toolsSpelled(squashed).flatMap((tool) => {
    const providing = packagesProviding(tree, tool).filter(
      ({ range, ecosystem }) => range !== "" || ecosystem === "ruby",
    );
    // Only a sign without a wildcard is the tool itself; the others may be plug-ins with versions of their own.
    const exact = providing.filter(({ name }) => tool.packages.includes(name));
    return exact.length > 0 ? exact.filter(({ name }) => name === exact[0]?.name) : providing;
  });
}

function versionsOfDependency(tree: Tree, dependency: Dependency): Version[] {
  const { name, range, file, line, ecosystem } = dependency;
  const shared = { subject: name, isPackage: true, labels: ECOSYSTEM_WORDS[ecosystem] };
  const locked = lockedVersions(tree, dependency).map((hit) => ({
    ...hit,
    ...shared,
    labels: [...shared.labels, ...words(file)],
    rank: RANK.pin,
  }));
  if (!/\d/.test(range) || /[$:/]/.test(range)) return locked;
  const value = range.replace(/^==? */, "");
  const rank = isRange(value) ? RANK.range : RANK.pin;
  return [...locked, { ...shared, value, file, line, text: `${name} ${range}`, rank, isRequirement: true }];
}

function ownVersions(reading: Reading, tree: Tree): Version[] {
  if (reading.stance !== "fact" || reading.places.length > 0 || SOMEONE_ELSE.test(reading.core)) return [];
  const found = packagesOf(tree).flatMap(({ manifest }) =>
    entriesAt(
      tree,
      manifest,
      /^((workspace\.)?package\.|project\.|tool\.poetry\.|.*MixProject\.(project\.)?)?version$|PropertyGroup(\.\d+)?\.Version$/,
    )
      .filter(({ value, computed }) => !computed && /^\d/.test(value))
      .map(({ file, line, value }) => ({ subject: "", value, file, line, text: `version ${value}`, rank: RANK.pin })),
  );
  const isAboutItself = reading.terms.every(
    (term) =>
      words("version number application package crate gem library").includes(term) || projectNames(tree).has(term),
  );
  return isAboutItself
    ? withVersionsInCode(
        lowest(located(found, reading), ({ file }) => depthOf(file)),
        reading,
        tree,
      )
    : found.filter(
        ({ file }) => depthOf(file) > 0 && reading.terms.some((term) => words(folderOf(file)).includes(term)),
      );
}

/** An application often states its version in its code as well, and lets the manifest fall behind. */
function withVersionsInCode(inManifests: Version[], reading: Reading, tree: Tree): Version[] {
  if (inManifests.length === 0 || reading.files.length > 0) return inManifests;
  const stated = /^(?:(?:export )?const |\$config\[')?(?:__|APP_)?version(?:__|'\])? *= *["'](\d+\.\d[^"']*)/gim;
  const inCode = tree
    .matching(/^([^/]+\/){0,2}(_?_?version_?_?|__init__|app|config|constants)\.(py|rb|php|[jt]s|go)$/)
    .filter((file) => !isAside(file) && !isTest(file))
    .flatMap((file) => tree.scan(file, stated));
  return [
    ...inManifests,
    ...inCode.map(({ groups: [value = ""], ...hit }) => ({ ...hit, subject: "", value, rank: RANK.pin })),
  ];
}

/** Pins, else ranges, else what CI runs. CI stands beside the pins only when it runs none of them. */
function strongest(found: Version[]): Version[] {
  const numbered = preferring(
    found,
    ({ value, rank }) => /\d/.test(value) || (rank === RANK.pin && !BASE_SYSTEM.test(value)),
  );
  const best = lowest(numbered, ({ rank }) => rank);
  const inCi = numbered.filter(({ rank }) => rank === RANK.ci);
  const isPinned = best[0]?.rank === RANK.pin;
  const disagrees =
    isPinned &&
    !best.every(({ isRequirement }) => isRequirement) &&
    !inCi.some((each) => best.some(({ value }) => compatible(value, each.value)));
  const isBelowRange = (each: Version): boolean =>
    best.some(({ value, subject }) => subject === each.subject && isOlder(each.value, lowerBound(value)));
  const isLowerBound = best[0]?.rank === RANK.range || (isPinned && best.every(({ isRequirement }) => isRequirement));
  const tooOld = isLowerBound && inCi.length > 0 && inCi.every(isBelowRange);
  const all = disagrees || tooOld ? [...best, ...inCi.filter(({ subject }) => subject === best[0]?.subject)] : best;
  const isLoose = ({ file }: Version): number => Number(isDockerfile(file) || isCompose(file) || isCi(file));
  return all.map((each) => ({ ...each, rank: 0 })).sort((a, b) => isLoose(a) - isLoose(b));
}

/** The lower bound of each requirement; of a CI matrix, its oldest version. */
function least(found: Version[], isMatrix: boolean): Version[] {
  const bounds = found.map((each) => ({ ...each, value: lowerBound(each.value) }));
  const [oldest] = bounds.toSorted((a, b) => a.value.localeCompare(b.value, "en", { numeric: true }));
  return isMatrix && oldest ? [oldest] : bounds;
}

function isOlder(version: string, bound: string): boolean {
  return (
    /^\d/.test(version) && !compatible(version, bound) && version.localeCompare(bound, "en", { numeric: true }) < 0
  );
}

function majorOf(found: Version): Version {
  return { ...found, value: /^(0\.)?\d+/.exec(lowerBound(found.value))?.[0] ?? found.value };
}

function lowerBound(value: string): string {
  return /(?<![<!\d.]|[<!]=) *(\d+(?:\.\d+)*)/.exec(value.replaceAll(" ", ""))?.[1] ?? value;
}

/** `22` and `22.11.0` name the same release. */
function compatible(a: string, b: string): boolean {
  const [first, second] = [a, b].map((value) => `${value.replace(/(\.x)+$|-otp-\d+$/, "")}.`) as [string, string];
  return first.startsWith(second) || second.startsWith(first);
}

function statesVersion(label: string, value: string): boolean {
  const numbers = label.match(/\d+(\.\d+)*/g) ?? [];
  if (NEGATED.test(label)) return false;
  if (!/\d/.test(value)) return label.toLowerCase() === value;
  return numbers.length === 1 && compatible(numbers[0] ?? "", lowerBound(value));
}
