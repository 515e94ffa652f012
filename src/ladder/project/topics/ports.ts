import { atStage, bound, describes, hinted, namesPart, ownName } from "../binding.ts";
import { namesService, serviceNamed } from "../catalogue/services.ts";
import { lowest, nothing, preferring, settle, type Topic } from "../facts.ts";
import { mentions, type Reading, wantsDefault } from "../question/reading.ts";
import { vocabulary, words } from "../question/words.ts";
import { composeServices } from "../sources/compose.ts";
import { packagesOf, projectNames } from "../sources/packages.ts";
import { OWN_SERVER, type Port, portsOf } from "../sources/ports.ts";
import { isAside, isCompose, isDeployment, isDockerfile, isTest, stageIn } from "../tree/paths.ts";
import type { Tree } from "../tree/tree.ts";

const INTENT =
  vocabulary(`port number tcp listen bind bound serve served start expose publish map mapped forward connect
  connection reach reachable available accessible access open point hit host machine container instance server service
  outside external inside internal browser talk sit live located accept sample example curl come answer respond look first send endpoint request take`);
const FRAMEWORKS = vocabulary(
  "phoenix rails django flask fastapi express spring boot laravel puma kestrel uvicorn gunicorn next nest javascript",
);
const NAMES_A_SERVER =
  /(?<=\b(?:the|our|my) )[\w-]+(?= (?:container|service|server|sidecar|daemon|dashboard)\b)|(?<=\b(?:to|into|open|reach|at) (?:the )?)[A-Z][a-z]\w+/g;
const OWN_LAUNCH =
  /`(?:make|just|task) [\w:-]+`|\b(?:npm|pnpm|yarn|bun) (?:run )?(?:dev|start|serve)\b|\b(?:cargo|go|dotnet|flask) run\b|\bbin\/dev\b|\b(?:runserver|phx\.server|bootRun|rails s(?:erver)?)\b/;

export const ports: Topic = (reading, tree) => {
  if (!mentions(reading, "port") || reading.names.some((name) => /[_.]port|port_/i.test(name))) return undefined;
  if (reading.stance === "advice" && /\b(listen|bind|expose|publish|be|run|assign|give)\b/i.test(reading.core))
    return nothing();
  const found = lowest(isAboutImage(reading) ? exposed(reading, tree) : select(reading, tree), ({ rank }) => rank);
  const result = settle(found, reading);
  // An example shows how someone might run the project, not how it runs.
  if (result.answer && reading.files.length === 0 && found.every(({ file }) => isAside(file) || isTest(file)))
    return { candidates: [result.answer], notes: [] };
  if (!result.answer && result.candidates.length === 0) return result;
  const service = reading.terms.filter((term) => !INTENT.has(term));
  const protocols = new Set(found.flatMap(({ protocol }) => protocol ?? []));
  const protocol = protocols.size === 1 ? [...protocols][0] : serviceNamed(service)?.protocol;
  // Ports of different services are no matter for a probe: which one listens does not tell which one was meant.
  if (protocols.size > 1) return result;
  return { ...result, portsOf: { service: protocol && protocol !== "http" ? protocol : "application", protocol } };
};

function isAboutImage(reading: Reading): boolean {
  return reading.places.includes("docker") && mentions(reading, "image, dockerfile");
}

function exposed(reading: Reading, tree: Tree): Port[] {
  const inImages = portsOf(tree).filter(({ file, own }) => own && isDockerfile(file));
  const forStage = reading.stage ? inImages.filter(({ file }) => stageIn(file) === reading.stage) : [];
  return bound(forStage.length > 0 ? forStage : inImages, reading, tree, [...INTENT, ...words("image")]);
}

function select(reading: Reading, tree: Tree): Port[] {
  const own = ownName(reading, tree);
  const subject = reading.terms.filter((term) => !INTENT.has(term) && !own.includes(term));
  const all = withDatabaseEngine(portsOf(tree));
  const isOwn = (term: string): boolean => isOwnServer(term, tree);
  let found: Port[];
  if (subject.every(isOwn)) {
    const meant = reading.terms.every((term) => INTENT.has(term)) ? namedInPreamble(all, reading, tree) : undefined;
    found = meant ? bound(meant, reading, tree, INTENT) : ownServer(all, reading, tree, subject);
  } else {
    // An address in Grafana's folder is that of something which Grafana talks to.
    const isOf = (port: Port, term: string): boolean =>
      (port.isAddress ? port.labels.includes(term) || namesPart(term, tree) : true) && describes(port, term);
    const labelled = all.filter((port) => subject.some((term) => !isOwn(term) && isOf(port, term)));
    found = withoutKindred(bound(labelled, reading, tree, INTENT), subject);
    // The backend's configuration also holds the ports of the services that it talks to.
    if (mentions(reading, "backend, frontend, application") && !subject.some(namesService))
      found = found.filter(({ protocol = "http" }) => protocol === "http");
    if (subject.some((term) => packagesOf(tree).some(({ names }) => names.includes(term)))) {
      found = found.filter((port) => port.own || subject.every((term) => port.labels.includes(term)));
    }
  }
  found = atStage(found, reading);
  if (startsOutsideContainer(reading))
    found = found.filter(({ own, file }) => !own || !(isCompose(file) || isDockerfile(file) || isDeployment(file)));
  if (reading.stage === "development" && reading.places.length === 0)
    found = preferring(found, ({ file }) => !isDockerfile(file) && !isDeployment(file));
  if (!reading.stage) found = preferring(found, ({ stage }) => stage !== "production" && stage !== "staging");
  if (/\b(inside|internal(ly)?|within)\b|\bcontainer port\b/i.test(reading.core))
    return found.filter(({ internal }) => internal);
  if (mentions(reading, "publish, host, map, forward"))
    found = preferring(found, ({ file, internal }) => isCompose(file) && !internal);
  if (wantsDefault(reading)) {
    found = preferring(found, ({ file }) => !isCompose(file));
    found = preferring(found, ({ file }) => /\bdefaults?\./.test(file) && !isAside(file));
  }
  return hinted(found, reading, tree);
}

function startsOutsideContainer({ sentence, context }: Reading): boolean {
  const text = `${context} ${sentence}`;
  return (
    /\b(without|outside|no|not in) (a |the )?(docker|container)/i.test(text) ||
    (OWN_LAUNCH.test(text) && !/docker|compose|container/i.test(text))
  );
}

/** MariaDB answers to "MySQL", but not in a compose file that also has a service of that name. */
function withoutKindred(found: Port[], subject: string[]): Port[] {
  const names = subject.filter((term) => serviceNamed([term]));
  const isNamed = ({ text }: Port): boolean => words(text).some((word) => names.includes(word));
  const namesakes = found.filter((port) => isCompose(port.file) && isNamed(port));
  return found.filter((port) => isNamed(port) || !namesakes.some(({ file }) => file === port.file));
}

function ownServer(all: Port[], reading: Reading, tree: Tree, subject: string[]): Port[] {
  let found = bound(
    all.filter(({ own }) => own),
    reading,
    tree,
    [...INTENT, ...subject],
  );
  for (const term of subject.filter((word) => !vocabulary("application").has(word))) {
    found = preferring(found, (port) => describes(port, term) && !isAside(port.file));
  }
  return mentions(reading, "backend, api") ? found.filter(({ file }) => !/vite\.config|frontend/.test(file)) : found;
}

/** The ports of what a bare "which port?" points back to. Undefined when that is the project's own server. */
function namedInPreamble(all: Port[], { context, core }: Reading, tree: Tree): Port[] | undefined {
  const said = words(context.replace(/\bSQL Server\b/i, "mssql"));
  const services = composeServices(tree).filter(({ name }) => words(name).every((word) => said.includes(word)));
  const isOfService = ({ file, line, own }: Port): boolean =>
    !own && services.some(({ entries }) => entries.some((entry) => entry.file === file && entry.line === line));
  const known = serviceNamed(said);
  if (known)
    return preferring(
      all.filter(({ protocol }) => protocol === known.protocol),
      (port) =>
        isOfService(port) && words(port.text).some((word) => said.includes(word) && !known.names.includes(word)),
    );
  if (!/\bits?\b/i.test(core)) return undefined;
  if (all.some(isOfService)) return all.filter(isOfService);
  const things = words(context.match(NAMES_A_SERVER)?.join(" ") ?? "");
  return things.every((word) => isOwnServer(word, tree)) ? undefined : [];
}

function isOwnServer(word: string, tree: Tree): boolean {
  return OWN_SERVER.has(word) || FRAMEWORKS.has(word) || projectNames(tree).has(word);
}

/** A bare `DB_PORT` belongs to the project's database engine, where the other ports show just one. */
function withDatabaseEngine(all: Port[]): Port[] {
  const [database = ""] = vocabulary("database");
  const isDatabase = (port: Port): boolean => port.labels.includes(database) || /database\.\w+$/.test(port.file);
  const engines = new Set(all.filter(isDatabase).flatMap(({ protocol }) => protocol ?? []));
  const engine = engines.size === 1 ? serviceNamed([...vocabulary([...engines].join(" "))]) : undefined;
  return all.map((port) =>
    isDatabase(port) && (!port.protocol || port.own)
      ? {
          ...port,
          own: false,
          protocol: engine?.protocol,
          labels: [...port.labels, database, ...(engine?.labels ?? [])],
        }
      : port,
  );
}
