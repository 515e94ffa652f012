import { restated } from "../../language/restate.ts";
import type { Question } from "../../types.ts";
import type { Stage } from "../tree/paths.ts";
import { toEnglish } from "./glossary.ts";
import { FILLER, INCIDENTAL, words } from "./words.ts";

/** A kind of file that the question points at. */
export type Place = "ci" | "compose" | "docker" | "lockfile" | "deployment" | "example";

export interface Reading {
  /** The sentence that asks, in English. */
  sentence: string;
  /** That sentence without its asides and purpose clauses. */
  core: string;
  /** Everything but the core. It may narrow the scope, and never has to be matched. */
  context: string;
  /** The words of the core that the evidence must bind: all but filler, the stage, places and file names. */
  terms: string[];
  /** Identifiers in the core, as written. */
  names: string[];
  /** File names in the sentence. */
  files: string[];
  /** Those files are the ones in the project's top folder. */
  atTop: boolean;
  places: Place[];
  stage?: Stage;
  /** `fact` asks what is, `advice` what to use, and `wish` anything else: what should become, once was, or is at fault. */
  stance: "fact" | "advice" | "wish";
  options: string[];
}

const MAX_LENGTH = 2000;
const ASKS = /^(what|which|where|how|who|is|are|does|do|can|should|give|tell|show|name|remind|find)\b/i;
const FOLLOW_UP = /^(and |if so,? |or )?(what|which)( one)?( is it( called)?| is that| was it|'s it called)?\W*$/i;
const SIDE_CLAUSE =
  /,? \b(?:so (?:that|I|we)|because|since|before|after|in order to|in case|unless|if(?! so)|when(?:ever)?|while|without|once|given that|now that|rather than|instead of)\b.*$/i;
const CONDITION = /^,? (when|if|while|unless)\b.*/i;
const LEAD_IN =
  /^(.*?(?:[:;,，：—]| -+ ))\s*(?:(?:so|and|but|i\.e\.) )?(?=(?:(?:on|in|at|under|with) )?(?:what|which|where|how)\b)/i;
const OPENS_A_STATEMENT =
  /^\W*(I|we|if|before|after|when|since|to|the|quick|one|just|sorry|remind|my|this|there|hey|ok|also)\b/i;
/** "With PORT unset" and "on a fresh install" ask for the default, and narrow nothing else. */
const NOTHING_IS_SET =
  /^(?:(?:on a (?:fresh|clean|new) (?:install\w*|checkout|clone)|out of the box|by default|unless (?:it's |it is )?(?:overridden|set|configured)|with (?:nothing (?:else )?(?:set|configured)|no (?:env\w* )?(?:var\w*|config\w*|flags|arguments|overrides)(?: set| given)?(?: and (?:outside|without) docker)?|(?:the )?`?[A-Z\d_]+`? (?:variable )?(?:left )?(?:unset|blank|empty)))\W*)+$/i;
const SPEAKS_OF_ASKER = /\b(?:but|so|and) (?:I|we)\b/;
const SHORT_SCOPE = /^(?:in|for|on|under|inside|within|according to)\b/i;
const FILE =
  /(?<![\w.])(?:[\w.-]+\/)*(?:[\w.-]*\.(?:json|ya?ml|toml|xml|ini|cfg|properties|lock|mod|gradle|kts|exs|csproj|props|txt|conf|py|rb|php|config\.[cm]?[jt]s)|\.env(?:\.\w+)*|\.[a-z-]+(?:rc|config|-versions?)|Makefile|Gemfile(?:\.lock)?|[Jj]ustfile|Procfile|Taskfile|tsconfig|pyproject|appsettings|pom)(?![\w-]|\.\w)/g;
/** "The manifest says 18, but which…?" names the file that is not to be believed. */
const SETS_FILE_ASIDE = /\b(?:says|claims|but|no|not|nothing)\b.*\b(?:so|but)\W*$|, but\W*$/i;
const IS_CALLED = /^what(?:'s| is) ((?:the|our) (?:\w+ ){0,2}(?:database|db)) (?:called|named)\b/i;
const FILE_MARK = "\0";
/** A file can only state a value, so "does config.yml select" may have any verb that does not take the value away. */
const WHAT_A_FILE_DOES =
  /(?<=\bdoes (?:the |our )?\0 )(?!ignore|exclude|skip|disable|drop|forbid|reject|block|remove|override|avoid|replace|lack|omit|mock)[a-z]+(?: traffic to)?(?=\W*$)/;
const AT_TOP =
  /\b(?:top-level|root(?:-level)?) (?=\S*\.\w|\w+file\b)|\b(?:in|at) the (?:(?:repo|repository|project) root|root(?: of the \w+| folder| directory)?(?=\W*$)|top level)/gi;
const IDENTIFIER =
  /`([^`]+)`|(?<![\w.@/-])(@?[A-Za-z_]\w*(?:(?:\.|::|#|:)[A-Za-z_][\w-]*)+|@?\w*[A-Za-z\d]_\w+|[A-Za-z]*[a-z][A-Z]\w*|[A-Z]{2,}\d*[A-Z]?[a-z]{2}\w*)/g;

const PLACES: [Place, RegExp][] = [
  ["example", /\b(example|sample) env(ironment)?( file)?\b|\benv (example|sample|template)( file)?\b/gi],
  ["compose", /\b(docker[ -])?compose\b( (stack|setup))?/gi],
  ["docker", /\bdocker ?file\b|(?<!outside |without )\bdocker\b|\bcontaineri[sz]ed\b/gi],
  [
    "ci",
    /\b(ci|github actions?|gitlab ci|circleci|travis( ci)?)\b( (workflow|pipeline|job|build|matrix)s?)?|\b(github )?workflows?\b/gi,
  ],
  ["lockfile", /\block ?file\b|\blocked\b|\b((bundler|composer|cargo|uv|poetry|p?npm|yarn|mix) )?resolve[sd]?\b/gi],
  [
    "deployment",
    /\bdeploy(ment)? (spec|config\w*|manifest)\b|\b(k8s|kubernetes) (manifest|deployment)s?\b|\bmanifest (k8s|kubernetes)\b|\bhelm chart\b/gi,
  ],
];
const STAGES: [Stage, RegExp][] = [
  [
    "production",
    /\bprod(uction)?\b( profile)?|\blive (site|server|system|instance)\b|\bon (the|our) (servers?|instance|cluster)\b/gi,
  ],
  ["staging", /\b(staging|pre-?prod|uat|qa)\b/gi],
  [
    "test",
    /\btest(ing)? (env\w*|config\w*|profile|settings|properties)\b|\b(in|during|under) (the )?test(s|ing)?\b(?= *\W*$)/gi,
  ],
  ["development", /\b(local )?dev(elopment)?\b( (mode|profile|stack|setup))?|\blocal(ly|host)?\b|\bon my machine\b/gi],
];

const CHANGE =
  /\b(chang(e|ing)|switch(ing)? (to|from|over|away)|migrat(e|ing) .*\b(to|off|from)|mov(e|ing) (\w+ ){0,3}(to|off|away)\b|replac(e|ing|ement)|upgrad(e|ing)|downgrad(e|ing)|bump(ing)?|rais(e|ing)|lower(ing)?|increas(e|ing)|decreas(e|ing)|reduc(e|ing)|renam(e|ing)|adopt(ing)?|introduc(e|ing)|drop(ping)?|ditch(ing)?|get(ting)? rid|stay (on|with)|become|standardi[sz]e|consolidat(e|ing)|rewrit(e|ing)|keep using|bring in)\b/i;
const TASTE =
  /\b(you (want|like|prefer|think|recommend|suggest|rather)(?! me to (use|run|follow))|(would|'d) rather|better|best|(fast|light|simpl|saf|easi|cheap)e(r|st)|popular|right (choice|one|tool)|worth|ideal|nicer|good idea|(ok|okay|fine|safe) to|allowed to(?! be\W*$)|(can|may|could) (I|we) (add|just|remove|delete|skip))\b|^want\b|(?<!\bdoes (?:the )?(?:[\w.-]+| )) want (?!to)/i;
/** The files tell neither what used to be nor what the world outside has. */
const ANOTHER_TIME =
  /\b(did(?! (we|you) (pick|choose|go|settle)| (the )?\S+ (resolve|lock)\b)|previous(ly)?|used to be|originally|formerly|upstream|(latest|newest|next) (\w+ ){0,2}(version|release|lts)|competitors?)\b|\b(is|'s) the (latest|newest)\b/i;
/** The one that is broken, or to be avoided, is not the one that is in use. */
const ANOTHER_ONE =
  /\b(which|what)\b.*(\b(not|never|avoid|broken|failing|unused|outdated|deprecated|banned|forbidden|vulnerable|causing|missing)\b|n't\b)|\b(which|what) (\S+ ){0,2}version (of \S+ )?(has|supports|adds|added|fixe[sd])\b/i;
const ADVICE =
  /\b(should|shall|ought|let's)\b|\b(do|will) (I|we) (pick|choose|go with|put|give)\b|\bfor (the|an?|my|our|this) new\b/i;
const REPLACING =
  /\b((migrat|mov|switch)(e|ing) (away|off|from)|replac(e|ing)|upgrad(e|ing)|get(ting)? rid|deprecated|unmaintained|too (slow|low|high|small|short|long|old)|already (taken|in use)|is taken|once (we|the)|after the \w+|going forward|from now on|in (the )?future)\b/i;

export function readQuestion(question: Question): Reading {
  const written = question.text
    .slice(-MAX_LENGTH)
    .normalize("NFKC")
    .replace(/[‘’]/g, "'")
    .split(/(?<=[.?!])(?<!\b(?:e\.g|i\.e|vs)\.)\s+|(?<=[。])|(?<=[?!])(?=\p{Script=Han})|\n+/u)
    .map((sentence) => toEnglish(sentence.trim()).replace(IS_CALLED, "What is the name of $1"))
    .filter(Boolean);
  const sentences = restated(written);
  const asking = askingSentences(sentences);
  const sentence = asking.join(" ");
  const [core, aside] = splitCore(sentence);
  const preamble = sentences.filter((other) => !asking.includes(other)).join(" ");
  const files = core.match(FILE) ?? (SETS_FILE_ASIDE.test(aside) ? null : sentence.match(FILE)) ?? [];
  const atTop = files.length > 0 && sentence.search(AT_TOP) >= 0;
  // A name in a condition is a qualifier: "the port when it runs behind PgBouncer".
  const condition = CONDITION.exec(sentence.slice(sentence.indexOf(core) + core.length))?.[0] ?? "";
  let rest = [core, ...(condition.match(/\b[A-Z][a-z]\w+/g) ?? [])].join(" ");
  rest = (atTop ? rest.replace(AT_TOP, " ") : rest).replace(FILE, FILE_MARK).replace(WHAT_A_FILE_DOES, " ");
  rest = rest.replaceAll(FILE_MARK, " ");
  const names = [...rest.matchAll(IDENTIFIER)].map(([, quoted, bare]) => (quoted ?? bare ?? "").replace(/\(\)$/, ""));
  // A stage or a place inside an identifier, as in PROD_URL or `compose`, is part of the name.
  let prose = sentence.replace(FILE, " ").replace(/`(?!docker[ -]compose up\b)[^`]+`|\w+(\.\w+)+/g, " ");
  const take = <Kind>([kind, pattern]: [Kind, RegExp]): Kind[] => {
    if (prose.search(pattern) < 0) return [];
    [prose, rest] = [prose.replace(pattern, " "), rest.replace(pattern, " ")];
    return [kind];
  };
  const places = PLACES.flatMap(take);
  const [stage] = STAGES.flatMap(take);
  return {
    sentence,
    core,
    context: `${preamble} ${aside}`.trim(),
    terms: termsOf(rest),
    names,
    files,
    atTop,
    places,
    stage,
    stance: stanceOf(core, `${preamble} ${aside}`, question.options.map(toEnglish)),
    options: question.options,
  };
}

function termsOf(text: string): string[] {
  // After an article an incidental verb is a qualifier: "the load tests".
  const modifiers = words(text.match(/(?<=\b(?:the|an?|our) )\w+(?<!ed)(?= \w)/gi)?.join(" ") ?? "");
  return [...new Set(words(text))].filter(
    (word) => !FILLER.has(word) && (!INCIDENTAL.has(word) || modifiers.includes(word)),
  );
}

/** The last question, with the one before it when the last is only "Which one?". */
function askingSentences(sentences: string[]): string[] {
  const questions = sentences.filter((sentence) => sentence.endsWith("?"));
  const last = questions.at(-1) ?? sentences.findLast((sentence) => ASKS.test(sentence)) ?? sentences.at(-1) ?? "";
  const previous = sentences[sentences.lastIndexOf(last) - 1];
  return previous && FOLLOW_UP.test(last) ? [previous, last] : [last];
}

function splitCore(sentence: string): [core: string, aside: string] {
  const [whole = "", leadIn = ""] = LEAD_IN.exec(sentence) ?? [];
  const isAside = leadIn && !ASKS.test(leadIn) && !(SHORT_SCOPE.test(leadIn) && leadIn.split(" ").length < 7);
  const isStatement = OPENS_A_STATEMENT.test(leadIn) || SPEAKS_OF_ASKER.test(leadIn) || /\b(so|but)\W+$/.test(whole);
  const isLeftOut = (isAside && isStatement) || NOTHING_IS_SET.test(leadIn) || whole.endsWith("i.e. ");
  const main = isLeftOut ? sentence.slice(whole.length) : sentence;
  const clause = main.replace(SIDE_CLAUSE, "");
  // A name in brackets at the end says what the whole question is about.
  const name = /\(`?\w+[_.][\w.]+`?\)(?=\W*$)/.exec(main.slice(clause.length))?.[0];
  const core = name ? `${clause} ${name}` : clause;
  return [core, sentence.replace(clause, " ")];
}

function stanceOf(core: string, context: string, options: string[]): Reading["stance"] {
  // To switch one's own shell to the project's version changes nothing in the project.
  const prose = core
    .replace(IDENTIFIER, " ")
    .replace(/(?<=\bversion \w+ I )switch to(?= for this (repo|project))/i, "use");
  const advice = ADVICE.test(prose);
  const asksHow = /^\W*(where|how (do|can)|what('s| is) the command|(what|which) (command|file|script))/i.test(prose);
  if (TASTE.test(prose) || (CHANGE.test(prose) && (advice || !asksHow))) return "wish";
  if (ANOTHER_TIME.test(prose) || ANOTHER_ONE.test(prose.replace(/ or not\b/i, ""))) return "wish";
  if (options.some((option) => CHANGE.test(option) || /^keep\b/i.test(option))) return "wish";
  if (advice && REPLACING.test(`${core} ${context}`)) return "wish";
  return advice ? "advice" : "fact";
}

/** True when the core has every word of one of the phrases, in any order. Phrases are separated by commas. */
export function mentions(reading: Reading, phrases: string): boolean {
  const said = new Set(words(reading.core));
  return phrases.split(",").some((phrase) => words(phrase).every((word) => said.has(word)));
}

/** Whether the question is about what holds when nothing is configured. */
export function wantsDefault({ sentence }: Reading): boolean {
  return /\b(defaults?|falls? ?back|out of the box|unset|unless (it's |it is )?overridden|fresh (install|checkout|clone)|with no (env\w* )?(var|config|flag|argument|override)\w*|(nothing|none) is (set|configured|given|specified)|not configured|(isn't|not) (set|overridden)|(nobody|no one|nothing) (overrides|sets)|(no|without (a|any)) (\w+ )?profile)\b/i.test(
    sentence,
  );
}
