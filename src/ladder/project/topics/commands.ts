import { shellQuote } from "../../../support/text.ts";
import type { Instructions, ProjectResult } from "../../types.ts";
import { bound, describes, hinted, namesPart } from "../binding.ts";
import { type Fact, lowest, nothing, preferring, settle } from "../facts.ts";
import { mentions, type Reading } from "../question/reading.ts";
import { FILLER, vocabulary, words } from "../question/words.ts";
import { ECOSYSTEM_WORDS, type Ecosystem, packagesOf } from "../sources/packages.ts";
import { standardCommands } from "../sources/standard-commands.ts";
import { ciCommands, type Task, tasksOf } from "../sources/tasks.ts";
import { depthOf, nameOf } from "../tree/paths.ts";
import type { Tree } from "../tree/tree.ts";

interface Command extends Fact {
  task: Task;
}

const ASKS =
  /\b(commands?|invocation)\b(?! line)|\b(script|target|recipe|task|alias|invocation)s?\b.*\b(for|runs?|to|that|does|do|builds?|starts?|\w+ates)\b|\b(which|what) (\w+ ){0,2}(script|target|recipe|alias)\b|\b(which|what) task \w+s\b|\bhow (exactly )?(do|can|should|would|does) (I|we|you|one|ci)\b|\bhow (to|run|build)\b|\bhow (are|is) .* (run|built|started|generated|invoked)\b|\bwhat (do|should|does) (I|we|ci|the \S+ workflow) (need to )?(run|type)\b/i;
/** "How do I write tests?" does not ask how to run them. */
const NOT_TO_RUN =
  /\bhow (\w+ (I|we|you)|to) (write|make|configure|define|name|find|call|handle|pick|choose|use)\b|\bhow should (I|we) (?!run)/i;
const INTENT =
  vocabulary(`command script target recipe task alias invocation execute invoke launch type kick trigger suite
  report last latest string message data change full line terminal shell step job pending database schema dependency package new fresh commit push auto pass collect`);
const INSPECTS =
  /\b(?:I|we|you|to) (?:check|verify|see|list|show|view|find out|tell)\b|\b(?:checks|verifies|lists|shows)\b/i;
/** Tasks that change things, unless they say that they only look. */
const CHANGING = vocabulary("migrate format seed generate fix reset rollback");
const ONLY_LOOKS = /check|verif|status|list|show|pending|diff|dry|lint|validate/i;
const OTHER_FILES = vocabulary(
  "stylesheet css scss sass markdown yaml sql shell template erb haml twig dockerfile proto",
);
const NEW_MIGRATION = "migrate make, migrate create, migrate new, migrate generate, makemigrations";
/** What a question says, and the names under which projects keep that task, the most usual first. */
const USUAL_NAMES: [said: string, names: string][] = [
  ["unit test", "test unit, test"],
  ["e2e test", "test e2e, e2e"],
  ["integration test", "test integration, integration"],
  ["test coverage", "test coverage, coverage"],
  ["test watch", "test watch"],
  ["typecheck", "typecheck, types, tsc, test types, lint types, ts lint"],
  ["static analysis", "analyze, analyse, phpstan, psalm, static analysis"],
  ["lint fix", "lint fix, fix lint, fix"],
  ["autofix", "lint fix, fix lint, fix"],
  ["start server", "dev, start, serve, server, run"],
  ["dev server", "dev, start dev, start, serve, server, run"],
  ["start application", "dev, start, serve, run"],
  ["server", "dev, start, serve, server, run"],
  ["start", "dev, start, serve, run"],
  ["compile", "build, compile"],
  ["create migration", NEW_MIGRATION],
  ["generate migration", NEW_MIGRATION],
  ["new migration", NEW_MIGRATION],
  ["migration", "migrate, migrate up, migration run"],
  ["generate swagger", "generate swagger, swagger, swag"],
  ["generate openapi", "generate openapi, openapi"],
  ["seed", "seed"],
  ["drop recreate", "reset"],
];
/** A prefix that only groups tasks: `prisma:seed` seeds. */
const NAMESPACE = /^(db|database|prisma|drizzle|knex|typeorm|ecto|app|py|ui|js|go|web|frontend|backend)[:._-]/;
/** What a task that runs one such program is for, whatever it is called. */
const NAMES_BY_BODY: [body: RegExp, name: string][] = [
  [/^(vue-)?tsc --noEmit$/, "typecheck"],
  [/^(\S*bin\/)?(phpstan|psalm)( analy[sz]e)?( --(memory-limit|no-progress|ansi)\S*)*$/, "analyse"],
];
const HOUSEKEEPING = /^(mkdir|cp|mv|rm|touch|chmod|echo|export|cat|ls|sleep) [^&|;]*$|^test -\w /;
const [GENERATE = ""] = words("generate");
const ECOSYSTEM_PROGRAMS: Record<Ecosystem, RegExp> = {
  node: /\b(npm|npx|pnpm|yarn|bunx?|eslint|tsc|prettier)\b/,
  python: /\b(python3?|pytest|ruff|uv|poetry|mypy|flake8)\b/,
  go: /\b(go|gofmt|golangci-lint)\b/i,
  rust: /\bcargo\b/,
  java: /\b(mvnw?|gradlew?)\b/,
  ruby: /\b(bundle|rspec|rubocop|standardrb|rails|rake)\b/,
  php: /\b(php\w*|composer)\b/,
  dotnet: /\bdotnet\b/,
  elixir: /\bmix\b/,
};

/** "How do I run the tests?", "What does CI run to lint?" The answer can be typed in the project's top folder. */
export function commands(reading: Reading, tree: Tree, instructions: Instructions[]): ProjectResult | undefined {
  if (!ASKS.test(reading.core) || /^\W*(where|who|why|how (many|much|long))\b/i.test(reading.core)) return undefined;
  if (/\b(which|what) (\w+ ){0,2}(librar|framework|runner|queue|tool|version|port|edition)/i.test(reading.core))
    return undefined;
  if (NOT_TO_RUN.test(reading.core)) return undefined;
  if (reading.places.includes("ci") || pointsAtCi(reading)) return inCi(reading, tree);
  const body = bodyOfNamedTask(reading, tree);
  if (body) return body;
  if (reading.files.includes("Procfile")) return inProcfile(reading, tree);
  if (reading.places.length > 0 || reading.stage === "staging") return undefined;
  if (reading.stage === "production" && !mentions(reading, "build")) return undefined;
  const narrowed = withKindOfFile(reading);
  const defined = matching(tasksOf(tree), narrowed, tree);
  const standard = matching(standardCommands(tree), narrowed, tree).filter(
    ({ task }) =>
      !tasksOf(tree).some((other) => covers(other, task)) &&
      !isOverruled(task, [...instructions.map(({ text }) => text), tree.text("CONTRIBUTING.md")]) &&
      !defined.some((other) => ecosystemsOf(other.task).some((each) => each === task.ecosystem)),
  );
  let found = hinted([...defined, ...standard], reading, tree);
  if (found.length === 0) found = described(narrowed, tree);
  if (found.length === 0) return undefined;
  if (reading.options.length > 0)
    return settle(found.map(withBody(reading)), reading, { basis: "convention", states: statesCommand });
  for (const part of reading.terms.filter((term) => namesPart(term, tree)))
    found = preferring(found, (command) => describes(command, part));
  found = lowest(found, ({ task }) => (task.folder === "" ? 0 : 1 + depthOf(task.folder)));
  found = preferring(found, ({ task }) => task.runner !== "shell");
  found = found.filter(({ task }) => !found.some((other) => other.task !== task && wraps(other.task, task)));
  return settle(found, reading, { basis: "convention" });
}

/** "I edited the stylesheets. Which command lints them?" is not about the linter of the rest. */
function withKindOfFile(reading: Reading): Reading {
  if (!/\b(them|those|it)\W*$/i.test(reading.core)) return reading;
  const kinds = words(reading.context).filter((word) => OTHER_FILES.has(word));
  return { ...reading, terms: [...reading.terms, ...kinds] };
}

/** "CI failed on formatting. Which command does it check with?" */
function pointsAtCi({ core, context }: Reading): boolean {
  return /\b(does|did) (it|that)\b/i.test(core) && /\b(ci|pipeline|workflow)\b/i.test(context);
}

/** Instructions that only ever say `cargo +nightly fmt` do not mean the plain `cargo fmt`. */
function isOverruled({ command }: Task, guides: string[]): boolean {
  const parts = command.split(" ");
  const variants = guides
    .flatMap((text) => [...text.matchAll(/`([^`\n]+)`/g)])
    .map(([, quoted = ""]) => quoted)
    .filter((quoted) => parts.every((part) => quoted.split(" ").includes(part)));
  return variants.length > 0 && !variants.some((quoted) => quoted.startsWith(command));
}

/** The tasks whose name says what the question says, with the rest of its words bound by what they run or where. */
function matching(tasks: Task[], reading: Reading, tree: Tree): Command[] {
  const spoken = `${reading.core} ${reading.stage === "development" && /\bserver\b/.test(reading.core) ? "dev" : ""}`;
  // "What do I run to compile them?" is no plain build: the preamble has the rest of the task's name.
  const pointsBack = /\b(compile|build|(re)?generate|update|extract) (them|those)\W*$/i.test(reading.core);
  const said = new Set(words(pointsBack ? `${spoken} ${reading.context}` : spoken));
  const onlyInspects = INSPECTS.test(reading.core) && [...said].some((word) => CHANGING.has(word));
  const looking = onlyInspects ? words("check verify status list show") : [];
  for (const word of looking) said.add(word);
  const runner =
    /\b(make|just|npm|pnpm|yarn|composer|mix|rake)(?:file)? (?:target|recipe|script|task|alias|command)/i.exec(
      reading.core,
    )?.[1];
  const usual = pointsBack ? undefined : USUAL_NAMES.find(([phrase]) => words(phrase).every((word) => said.has(word)));
  const usualNames = usual?.[1].split(", ").map(sortedWords) ?? [];
  const scored = tasks
    .filter(
      ({ name, body }) => !onlyInspects || ONLY_LOOKS.test(name) || /^[^&|;]* --(check|dry-run)\b[^&|;]*$/.test(body),
    )
    .filter(
      (task) =>
        !runner ||
        (/npm|yarn/i.test(runner) ? task.ecosystem === "node" : task.command.startsWith(runner.toLowerCase())),
    )
    .flatMap((task) => {
      const unprefixed = (NAMES_BY_BODY.find(([body]) => body.test(task.body))?.[1] ?? task.name)
        .replace(NAMESPACE, "")
        .replace(/^update\b/, said.has(GENERATE) ? "generate" : "update");
      const name = words(unprefixed).filter((word) => !FILLER.has(word) || word === "check");
      const unparted = words(unprefixed)
        .filter((word) => !(said.has(word) && namesPart(word, tree)))
        .join(" ");
      const position = Math.max(
        ...[task.name, unprefixed, unparted].map((each) => usualNames.indexOf(sortedWords(each))),
      );
      const isSaid =
        name.some((word) => !INTENT.has(word)) && name.every((word) => said.has(word)) && name.join() !== "check";
      if (position < 0 && (!isSaid || (pointsBack && name.length < 2))) return [];
      const covered = position < 0 ? name : [...name, ...words(usual?.[0] ?? "")];
      const understood = [...INTENT, ...covered, ...looking, ...words(`${runner ?? ""} ${reading.options.join(" ")}`)];
      const [command] = bound(
        [commandOf(task, tree)],
        reading,
        tree,
        understood,
        said.has(GENERATE) ? words("api spec client documentation") : [],
      );
      const score = -new Set(covered).size + (position < 0 ? 0.5 : position / 100);
      return command ? { command, score } : [];
    });
  return lowest(scored, ({ score }) => score).map(({ command }) => command);
}

/** "Which script rebuilds the CSS?": a task that has part of its name said, and does all the rest that is said. */
function described(reading: Reading, tree: Tree): Command[] {
  if (!/\b(which|what) (\w+ )?(script|target|recipe|task|alias) \w+s\b/i.test(reading.core)) return [];
  const terms = reading.terms.filter((term) => !INTENT.has(term));
  const saidOfName = ({ name }: Task): number => words(name).filter((word) => terms.includes(word)).length;
  const named = tasksOf(tree).filter((task) => task.runner !== "shell" && saidOfName(task) > 0);
  const fitting = bound(
    named.map((task) => commandOf(task, tree)),
    reading,
    tree,
    [...INTENT, ...words("npm mix composer")],
  );
  const hints = new Set(words(`${reading.core} ${reading.context}`));
  if (hints.has(GENERATE)) hints.add("build");
  // A name may cut its words short, as `test-para` does.
  const isHinted = (word: string): boolean =>
    [...hints].some((hint) => hint === word || (word.length > 3 && hint.startsWith(word)));
  return fitting.filter(({ task }) => words(task.name.replace(NAMESPACE, "")).every(isHinted));
}

function commandOf(task: Task, tree: Tree): Command {
  const { command, folder, file, line, body } = task;
  const ecosystems = ecosystemsOf(task);
  const everywhere =
    ecosystems.length === 0
      ? packagesOf(tree)
          .filter((each) => each.folder === folder)
          .map(({ ecosystem }) => ecosystem)
      : [];
  return {
    task,
    value: folder === "" ? command : `cd ${shellQuote(folder)} && ${command}`,
    file,
    line,
    text:
      task.runner === ""
        ? `the standard command for this manifest: ${command}`
        : `${task.name}: ${task.runner === "shell" ? command : body}`,
    rank: 0,
    labels: [
      ...words(task.runner === "shell" ? task.name : `${task.name} ${body}`),
      ...[...ecosystems, ...everywhere].flatMap((each) => ECOSYSTEM_WORDS[each]),
    ],
  };
}

function ecosystemsOf({ ecosystem, body }: Pick<Task, "ecosystem" | "body">): Ecosystem[] {
  const all = Object.keys(ECOSYSTEM_PROGRAMS) as Ecosystem[];
  return ecosystem ? [ecosystem] : all.filter((each) => ECOSYSTEM_PROGRAMS[each].test(body));
}

/** Where a project defines a task for something, the standard command for it may not work. */
function covers(defined: Task, standard: Task): boolean {
  const ecosystems = ecosystemsOf(defined);
  const isAbove = defined.folder === standard.folder || defined.folder === "";
  const isForIt = ecosystems.length === 0 || ecosystems.some((each) => each === standard.ecosystem);
  const name = words(defined.name.replace(NAMESPACE, ""));
  const names = standard.name === "dev" ? words("dev start serve") : words(standard.name);
  return isAbove && isForIt && names.includes(name[0] ?? "") && (name.length === 1 || defined.runner === "mage");
}

function wraps(outer: Task, inner: Task): boolean {
  return !outer.ecosystem && outer.body.replaceAll(" run ", " ").includes(inner.command.replace(" run ", " "));
}

/** "What does the `build` script run?" */
function bodyOfNamedTask(reading: Reading, tree: Tree): ProjectResult | undefined {
  const named =
    /\bdoes (?:the )?`?(?:(?:npm|pnpm|yarn|make|just|composer) )?(?:run )?([\w:.-]+)`? (?:(?:npm |make )?(?:script|target|recipe) )?(?:actually )?(?:run|execute|call|do)\b/i;
  const name = named.exec(reading.core)?.[1];
  const found = tasksOf(tree).filter((task) => task.name === name && task.runner !== "shell");
  if (found.length === 0) return undefined;
  const facts = found.map((task) => ({ ...commandOf(task, tree), value: task.body }));
  return settle(bound(facts, reading, tree, [...INTENT, ...words(`${name} npm pnpm yarn composer`)]), reading);
}

function inProcfile(reading: Reading, tree: Tree): ProjectResult {
  const processes = tree
    .scan("Procfile", /^([\w-]+): *(.+)/gm)
    .map(({ groups: [name = "", value = ""], ...hit }) => ({ ...hit, value, rank: 0, labels: words(name) }));
  return settle(bound(processes, reading, tree, [...INTENT, ...words("process")]), reading, { states: statesCommand });
}

function inCi(reading: Reading, tree: Tree): ProjectResult {
  const occasion = words(/\b(pull request|PR)s?\b/.exec(reading.core)?.[0] ?? "");
  const terms = reading.terms.filter((term) => !INTENT.has(term) && !occasion.includes(term));
  const workflow = /\bthe `?([\w-]+)`? workflow\b/.exec(reading.core)?.[1];
  if (terms.length === 0) return nothing();
  const facts = ciCommands(tree)
    .filter(({ command }) => mentions(reading, "install") || !/\b(install|add)\b/.test(command))
    .filter(({ command }) => !HOUSEKEEPING.test(command))
    .map(({ command, name, folder, file, line, body }) => ({
      value: command,
      file,
      line,
      text: command,
      rank: terms.filter((term) => !wordsOfCommand(command).includes(term)).length,
      labels: [
        ...wordsOfCommand(command),
        ...words(`${name} ${folder}`),
        ...ecosystemsOf({ body }).flatMap((each) => ECOSYSTEM_WORDS[each]),
      ],
    }))
    .filter(({ rank }) => rank < terms.length)
    .filter(({ file }) => occasion.length === 0 || /\bpull_request\b/.test(tree.text(file)));
  const inWorkflow = preferring(facts, ({ file }) => nameOf(file).replace(/\.ya?ml$/, "") === workflow);
  const found = bound(inWorkflow, reading, tree, [...INTENT, ...occasion], templatesOfOneKind(reading));
  const isForCoverage = ({ file, value }: Fact): boolean =>
    /coverage/.test(`${file} ${value}`) && !mentions(reading, "coverage");
  return settle(
    preferring(found, (fact) => !isForCoverage(fact)),
    reading,
    { states: statesCommand },
  );
}

/** A command that is told which format to print in does no formatting. */
function wordsOfCommand(command: string): string[] {
  const bare = command.replace(/--(?:[\w-]+-)?format[= ]\w+|\$\{\{.*?\}\}/g, " ");
  return words(
    bare
      .replace(/(?<![\w./-])(?:rspec|pytest|jest|vitest|phpunit)(?![\w./-])/g, "$& test")
      .replace(/(?<![\w./-])(?:mypy|pyright|tsc)(?![\w./-])/g, "$& typecheck")
      .replace(/\bmvnw?\b/, "$& maven")
      .replace(/\bgradlew\b/, "$& gradle"),
  );
}

/** "The ERB templates" are told by their language. */
function templatesOfOneKind({ core }: Reading): string[] {
  return words(/(?<=\b[A-Z]\w+ )templates\b/.exec(core)?.[0] ?? "");
}

/** An option may spell out what the task runs, where none names the task. */
function withBody({ options }: Reading): (command: Command) => Command {
  return (command) => ({
    ...command,
    value: options.some((option) => statesCommand(option.replace(/ \(.*/, ""), command.task.command))
      ? command.task.command
      : command.task.body,
  });
}

function statesCommand(label: string, value: string): boolean {
  const plain = (command: string): string => command.replace(/`|\brun |\.\/(?=\w)|^bash /g, "").trim();
  return plain(label) === plain(value);
}

function sortedWords(text: string): string {
  return words(text).sort().join(" ");
}
