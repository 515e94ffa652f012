import { bound } from "../binding.ts";
import { PURPOSES } from "../catalogue/purposes.ts";
import { toolsSpelled } from "../catalogue/tools/index.ts";
import { type Fact, settle, type Topic } from "../facts.ts";
import { packageSpellings, spansOf, spellingsOf } from "../question/names.ts";
import { NEGATED } from "../question/options.ts";
import type { Reading } from "../question/reading.ts";
import { FILLER, vocabulary, words } from "../question/words.ts";
import { composeServices } from "../sources/compose.ts";
import { dependenciesOf } from "../sources/dependencies/index.ts";
import { packagesOf } from "../sources/packages.ts";
import { tasksOf } from "../sources/tasks.ts";
import { useOfPackage, usesOf } from "../sources/tools.ts";
import { isAside, isCompose, isDockerfile, nameOf } from "../tree/paths.ts";
import { escapePattern, type Tree } from "../tree/tree.ts";

const YES_OR_NO = /^\W*(is|are|does|do|has|have)\b(?! you\b)|^\W*use is\b|\bis (use|there)\b|\bis\W*$/i;
const INTENT = vocabulary(
  "dependency dev direct install available include library package gem crate module exist part yet among",
);

const QUALIFYING = vocabulary("server frontend backend active error");

/** "Is lodash a dependency?", "Is there a Dockerfile?" A no is given only for a name that the project never mentions. */
export const presence: Topic = (reading, tree) => {
  const { core, sentence } = reading;
  if (!YES_OR_NO.test(core) || /\b(or|what|which|where|how)\b/i.test(sentence) || NEGATED.test(core)) return undefined;
  if (reading.stance !== "fact" || reading.stage || /\b(need|want|like|know)\b/i.test(core)) return undefined;
  const found = [fileNamed, taskNamed, toolNamed, absentTool].reduce<Fact[]>(
    (facts, find) => (facts.length > 0 ? facts : find(reading, tree)),
    [],
  );
  return found.length > 0
    ? settle(found, reading, { states: (label, value) => words(label)[0] === words(value)[0] })
    : undefined;
};

function fileNamed(reading: Reading, tree: Tree): Fact[] {
  if (!/\b(there|have|has|exists?)\b/i.test(reading.core) || reading.terms.some((term) => !INTENT.has(term))) return [];
  const isNamed = (file: string): boolean =>
    reading.files.some((name) => `/${file}`.endsWith(`/${name}`)) ||
    (/dockerfile/i.test(reading.core) && isDockerfile(file)) ||
    (reading.places.includes("compose") && isCompose(file));
  return tree.files
    .filter((file) => isNamed(file) && !isAside(file))
    .map((file) => yes({ file, line: 0, text: "exists" }));
}

function taskNamed(reading: Reading, tree: Tree): Fact[] {
  const [, name, kind] = /`?([\w:.-]+)`? (script|target|recipe)\b/.exec(reading.core) ?? [];
  const tasks = tasksOf(tree).filter(
    (task) => task.name === name && (kind === "script") !== /^(make|just)$/.test(task.runner),
  );
  const facts = tasks.map(({ file, line, command }) => yes({ file, line, text: command }));
  return bound(facts, reading, tree, [...INTENT, ...words(`${name} ${kind}`)]);
}

function toolNamed(reading: Reading, tree: Tree): Fact[] {
  for (const [squashed, span] of namedSpans(reading)) {
    const tools = toolsSpelled(squashed);
    const services = composeServices(tree).flatMap(({ image = "", entries }) =>
      words(nameOf(image)).join() === words(span).join() && !/dependenc/.test(reading.core)
        ? entries.filter(({ path, file }) => path === "image" && !isAside(file))
        : [],
    );
    const uses = [
      ...dependenciesOf(tree)
        .filter(({ name }) => packageSpellings(name).includes(squashed))
        .map(useOfPackage),
      ...tools.flatMap((tool) => usesOf(tree, tool)),
      ...services.map((entry) => ({ ...entry, text: entry.value })),
    ];
    const purposes = tools.map(({ purpose }) => PURPOSES[purpose]).join(" ");
    // What a tool is for may be said with it, but a word such as "server" or "request" may also be a qualifier.
    const implied = words(purposes).filter((word) => !QUALIFYING.has(word));
    const found = bound(uses.map(yes), reading, tree, [...INTENT, ...words(span), ...implied]);
    if (found.length > 0) return found;
  }
  return [];
}

function absentTool(reading: Reading, tree: Tree): Fact[] {
  const [span] = namedSpans(reading)
    .filter(([, text]) => reading.terms.every((term) => INTENT.has(term) || words(text).includes(term)))
    .map(([, text]) => text)
    .slice(-1);
  const tool = span ? toolsSpelled(spellingsOf(span)[0] ?? "")[0] : undefined;
  const isAboutPackages = /\bdependenc(y|ies)\b|\bdepend on\b/i.test(reading.core);
  if (!span || (!tool && !isAboutPackages) || reading.places.length > 0) return [];
  const pattern = `(?i)${span
    .split(/[\s_-]+/)
    .map(escapePattern)
    .join(".?")}`;
  const manifests = packagesOf(tree).map(({ manifest }) => manifest);
  const mentioning = tree.filesWith(pattern, "*").filter((file) => !isAboutPackages || manifests.includes(file));
  if (mentioning.length > 0 || tree.notes.length > 0 || (tool && usesOf(tree, tool).length > 0)) return [];
  return manifests.map((file) => ({ value: "no", file, line: 0, text: `does not list ${span}`, rank: 0 }));
}

function namedSpans({ core }: Reading): [string, string][] {
  return [...spansOf(core)].filter(([, span]) => words(span).some((word) => !FILLER.has(word) && !INTENT.has(word)));
}

function yes(fact: Omit<Fact, "value" | "rank">): Fact {
  return { ...fact, value: "yes", rank: 0 };
}
