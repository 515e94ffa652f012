import { bound, hinted } from "../binding.ts";
import { type Fact, lowest, nothing, preferring, settle, type Topic } from "../facts.ts";
import { descriptionIn } from "../question/grammar.ts";
import { statesPath } from "../question/options.ts";
import { mentions, type Reading } from "../question/reading.ts";
import { FILLER, vocabulary, words } from "../question/words.ts";
import { definitionsOf, implementersOf } from "../sources/definitions.ts";
import { ECOSYSTEM_WORDS, ecosystemOf } from "../sources/packages.ts";
import { settingsIn } from "../sources/settings.ts";
import { isAside, isTest } from "../tree/paths.ts";
import { escapePattern, type Tree } from "../tree/tree.ts";

const KIND =
  "class|function|func|method|struct|interface|trait|enum|type|module|component|hook|helper|constant|const|macro|model|record|schema|controller|service|middleware|plug|entity|decorator|fixture|job|worker|policy|serializer|handler|exception|error";
const ASKS_WHERE =
  /\bwhere\b|\b(which|what) (source )?(file|module|package|path)\b|\b(path|location|definition) (of|to)\b|\bfile what\b|\bpoint me (to|at) the file\b/i;
const ABOUT_USES =
  /\b(docs?|documentation|migration|route|template|view|config\w*|set|used|uses|called|calls?|invoked|imported|imports|importing|referenced|read|tested|tests? (for|of)|registered|mounted|rendered|raised|thrown|instantiated|overridden|documented|stored|saved)\b/i;
const ONLY_DECLARES = /\b(interface|trait|defprotocol|abstract class)\b/;
const INTENT = vocabulary(
  `${KIND.replaceAll("|", " ")} point live located location path implement implementation definition declaration contain hold export import package reside sit kept utility react vue`,
);

/** "Where is `create_access_token` defined?" The answer is the file. */
export const symbols: Topic = (reading, tree) => {
  if (!ASKS_WHERE.test(reading.core) || reading.stance !== "fact") return undefined;
  for (const name of namesIn(reading)) {
    const all = definitions(name, tree);
    if (all.length === 0) continue;
    if (/\bimplement/i.test(reading.core) && all.some(({ text }) => ONLY_DECLARES.test(text)))
      return settle(bound(implementations(name, tree), reading, tree, [...INTENT, ...words(name)]), reading, {
        states: statesPath,
      });
    if (ABOUT_USES.test(reading.core.replace(name, ""))) return reading.names.includes(name) ? nothing() : undefined;
    const tolerated = reading.names.includes(name) ? descriptionIn(reading.core.replace(name, "it")) : [];
    const ranked = lowest(all, ({ rank }) => rank);
    // A description may narrow the definitions, and never promotes a lesser one.
    let found = bound(mentions(reading, "test") ? all : ranked, reading, tree, [...INTENT, ...words(name)], tolerated);
    if (found.length === 0 && !reading.names.includes(name)) continue;
    found = lowest(found, ({ rank }) => rank);
    const kind = new RegExp(`\\b(${KIND})\\b`, "i").exec(reading.core.replace(name, ""))?.[1] ?? "";
    for (const word of words(kind))
      found = preferring(found, (fact) => words(`${fact.file} ${fact.text}`).includes(word));
    return settle(hinted(found, reading, tree), reading, { states: statesPath });
  }
  return undefined;
};

/** Identifiers first, then plain words that are capitalised or stand beside a noun such as "function". */
function namesIn({ names, core }: Reading): string[] {
  const capitalised = core.match(/(?<=\s)[A-Z][a-z]\w+/g) ?? [];
  const beside = /\b(\w+)(?=\(\)| (?:function|method|macro)\b)|\b(?:function|method|class|struct) (\w+)/g;
  const plain = [...core.matchAll(beside)].map(([, before, after]) => before ?? after ?? "");
  const unsure = [...capitalised, ...plain].filter((word) =>
    words(word).some((each) => !FILLER.has(each) && !INTENT.has(each)),
  );
  const typed = core.match(/(?<=\s)[A-Z]\w+(?= (class|struct|model|interface|trait|enum|component|type)\b)/g) ?? [];
  const alone =
    /^\W*where(?:'s| is| does) ([a-z]\w+)(?: defined| implemented| declared| live)?\W*$/i.exec(core)?.slice(1) ?? [];
  return [...new Set([...names, ...typed, ...alone, ...unsure])].slice(0, 4);
}

function implementations(name: string, tree: Tree): Fact[] {
  return implementersOf(tree, name)
    .filter(({ file }) => !isTest(file) && !isAside(file))
    .map((hit) => ({ ...hit, value: hit.file, rank: 0 }));
}

function definitions(name: string, tree: Tree): Fact[] {
  const parts = name.replace(/\/\d$/, "").split(/::|[.#\\]/);
  const leaf = parts.at(-1) ?? "";
  if (!/^[\w$]+[?!]?$/.test(leaf)) return [];
  const owners = parts.slice(0, -1).flatMap(words);
  const found = definitionsOf(tree, leaf).filter(({ file, text }) => {
    const declares = (owner: string): boolean =>
      new RegExp(`\\b(class|module|defmodule|impl|namespace|object|package)\\b.*\\b${escapePattern(owner)}\\b`).test(
        tree.text(file),
      );
    return owners.every((word) => words(`${file} ${text}`).includes(word)) || parts.slice(0, -1).every(declares);
  });
  const facts = found.map(({ file, line, text, isWeak }): Fact => {
    const ecosystem = ecosystemOf(file);
    const rank = (isTest(file) || isAside(file) ? 2 : 0) + Number(isWeak);
    return {
      value: file,
      file,
      line,
      text,
      rank,
      labels: [...(ecosystem ? ECOSYSTEM_WORDS[ecosystem] : []), ...words(text)],
    };
  });
  if (facts.length > 0 || !/[_.]/.test(name)) return facts;
  return settingsIn(tree, `\\b${escapePattern(leaf)}\\b`)
    .filter(({ keys }) => keys.join(".").endsWith(name))
    .map((setting) => ({ ...setting, value: setting.file, text: name }));
}
