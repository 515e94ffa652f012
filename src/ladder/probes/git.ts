import { gitOutput } from "../../support/git.ts";
import { shorten } from "../../support/text.ts";
import { SECOND } from "../../support/time.ts";
import { answerWith, noted, type Probe, unexplained } from "./probe.ts";

interface GitFact {
  /** All of these match the question. */
  asks: RegExp[];
  /** The words that the question may hold besides `COMMON`. */
  words: string;
  args: string[];
  read?: (output: string) => string | boolean;
}

const COMMON =
  "git, head, checked out, checkout, local, clone, working tree, working copy, worktree, branch, moment, сейчас";
const OF_COMMIT = "commit, last, tip, top, point, reference, previous, recently, сделан, 一次, 条";
const LAST_COMMIT =
  /\b(?:last|latest|most recent|newest|current|top|tip|checked[- ]out) (?:git )?commit\b|\bHEAD\b|\bcommit\b.{0,30}\b(?:checked out|(?:are we|am i|is (?:this|the \w+)) (?:\w+ )?(?:on|at))\b|\b(?:last|most recently) committed\b|\bcommitted (?:last|most recently)\b|\btip of\b|(?:[Пп]оследн|[Тт]екущ)\p{L}+ коммит|каком коммите|(?:最新|最近|最后|当前|上一?)[的一次个条]{0,3}\s*(?:提交|commit)/u;
const CHANGES =
  /\b(?:uncommitted|unstaged|dirty|(?:local|pending|unsaved) (?:changes|edits|modifications)|modified files)\b|незакоммич|未提交/iu;
const OF_CHANGES =
  "uncommitted, unstaged, dirty, clean, pending, unsaved, modified, status, folder, tree, незакоммиченные, чистое, рабочее, дерево, 未, 提交, 干净, 工作区, 更改";
const log = (format: string): string[] => ["log", "-1", "--no-show-signature", `--format=${format}`];
const lines = (output: string): string => output.split("\n").join(", ") || "none";

/** The first that matches decides, so the more particular come first. */
const FACTS: GitFact[] = [
  { asks: [LAST_COMMIT, /\be-?mail\b|почт|邮箱/iu], words: `${OF_COMMIT}, author, email, address`, args: log("%ae") },
  { asks: [LAST_COMMIT, /\bcommitter\b/i], words: `${OF_COMMIT}, committer`, args: log("%cn") },
  {
    asks: [LAST_COMMIT, /\b(?:who|whose|author)|кто|автор|чей|谁|作者/iu],
    words: `${OF_COMMIT}, author`,
    args: log("%an"),
  },
  {
    asks: [LAST_COMMIT, /\bwhen\b|\bdate\b|\b(?:day|time)\b|когда|дата|时间|什么时候|日期/iu],
    words: `${OF_COMMIT}, date, day, time, 时候`,
    args: log("%cI"),
  },
  {
    asks: [LAST_COMMIT, /\b(?:which|what) files?\b|какие файлы|哪些文件/iu],
    words: `${OF_COMMIT}, edit`,
    args: ["diff-tree", "-r", "--root", "--no-commit-id", "--name-only", "HEAD"],
    read: lines,
  },
  {
    asks: [
      LAST_COMMIT,
      /\b(?:message|subject|title|summary|about|say|do|description)\b|сообщени|заголов|о ч[её]м|описани|信息|消息|说明|标题|内容/iu,
    ],
    words: `${OF_COMMIT}, message, title, summary, description, описание, текст, 内容`,
    args: log("%s"),
  },
  {
    asks: [LAST_COMMIT, /\b(?:short|abbreviated)\b|коротк|短/iu],
    words: `${OF_COMMIT}, hash, id, abbreviated, короткий, 短`,
    args: log("%h"),
  },
  {
    asks: [LAST_COMMIT, /\b(?:sha|hash|id|revision|(?:which|what) commit)\b|х[еэ]ш|каком коммите|哈希/iu],
    words: `${OF_COMMIT}, hash, id, revision, 1`,
    args: log("%H"),
  },
  { asks: [LAST_COMMIT, /^what(?:'s| is| was) the/i], words: OF_COMMIT, args: log("%h %s") },
  {
    asks: [/\bdefault branch\b|ветк\p{L}* по умолчанию|默认分支/iu],
    words: "default, origin, remote",
    args: ["symbolic-ref", "--short", "refs/remotes/origin/HEAD"],
    read: (output) => output.replace(/^origin\//, ""),
  },
  {
    asks: [/\bupstream\b|\btrack(?:s|ing)?\b/i, /\b(?:which|what)\b.*\bbranch\b/i],
    words: "upstream, track, remote",
    args: ["rev-parse", "--abbrev-ref", "@{upstream}"],
  },
  {
    asks: [
      /\b(?:current|active|checked[- ]out) (?:git )?branch\b|\bbranch\b.{0,20}\b(?:(?:am i|are we|is (?:this|the \w+|HEAD)) (?:\w+ )?(?:on|in)|checked out)\b|текущ\p{L}+ ветк|на какой (?:\p{L}+ ){0,2}ветке|当前.{0,4}分支|在哪个分支/iu,
      /^(?!.*\b(?:how|ahead|behind|push|who|when)).*$/i,
    ],
    words: "active",
    args: ["symbolic-ref", "--short", "HEAD"],
  },
  {
    asks: [/\b(?:which|what) files\b|какие файлы|哪些文件/iu, /\bstaged\b/i],
    words: "staged, commit",
    args: ["diff", "--cached", "--name-only"],
    read: lines,
  },
  {
    asks: [/\b(?:which|what) files\b|какие файлы|哪些文件/iu, new RegExp(`${CHANGES.source}|\\bare modified\\b`, "iu")],
    words: OF_CHANGES,
    args: ["status", "--porcelain"],
    read: (output) => lines(output.replace(/^.../gm, "")),
  },
  {
    asks: [
      /\b(?:tree|copy|directory|checkout|repo(?:sitory)?|worktree|git status) (?:\w+ )?clean\b|дерево чист|чист\p{L}+ ли|干净/iu,
    ],
    words: OF_CHANGES,
    args: ["status", "--porcelain"],
    read: (output) => output === "",
  },
  {
    asks: [CHANGES, /^(?!.*\b(?:no|not|unstaged)\b)/i],
    words: OF_CHANGES,
    args: ["status", "--porcelain"],
    read: (output) => output !== "",
  },
  {
    asks: [/\b(?:last|latest|most recent|newest) (?:git |release )?tag\b|последн\p{L}+ тег|最新的?\s*(?:标签|tag)/iu],
    words: "last, tag, release",
    args: ["describe", "--tags", "--abbrev=0"],
  },
  {
    asks: [/\b(?:origin|git remote|remote)\b/i, /\b(?:url|address|point)|адрес|地址/iu],
    words: "origin, remote, url",
    args: ["remote", "get-url", "origin"],
    read: (url) => url.replace(/\/\/[^/@]+@/, "//"),
  },
  {
    asks: [/\bhow (?:many|far)\b/i, /\b(?:ahead|unpushed)\b/i],
    words: "commit, far, unpushed, upstream, remote",
    args: ["rev-list", "--count", "@{upstream}..HEAD"],
  },
  {
    asks: [/\bhow (?:many|far)\b/i, /\bbehind\b/i],
    words: "commit, far, behind, upstream, remote",
    args: ["rev-list", "--count", "HEAD..@{upstream}"],
  },
  {
    asks: [/\bunpushed\b/i],
    words: "commit, unpushed",
    args: ["rev-list", "--count", "@{upstream}..HEAD"],
    read: (count) => count !== "0",
  },
  {
    asks: [/\bhow many commits\b|сколько коммитов|多少[个次]?提交/iu],
    words: "commit, history, total",
    args: ["rev-list", "--count", "HEAD"],
  },
];

const ANOTHER_REPOSITORY =
  /\b(?:submodule|(?:other|another|upstream|sibling) (?:repo|repository|clone|checkout|project|branch))\b/i;

export const probeGit: Probe = async ({ reading, session }) => {
  const asked = reading.asked.replace(/\b(?:Last|Latest|Current|Most)\b/g, (word) => word.toLowerCase());
  const fact = FACTS.find(({ asks }) => asks.every((pattern) => pattern.test(asked)));
  if (!fact || ANOTHER_REPOSITORY.test(reading.text) || unexplained(reading, `${COMMON}, ${fact.words}`).length > 0)
    return undefined;
  const source = `git ${fact.args.filter((arg) => arg !== "--no-show-signature").join(" ")}`;
  const output = gitOutput(session.project, fact.args, { env: session.env, timeoutMs: 5 * SECOND });
  if (output === undefined) return noted(source, "git has no answer here");
  const value = fact.read?.(output) ?? output;
  return answerWith(reading, {
    source,
    text: typeof value === "string" ? shorten(value, 500) : shorten(output, 500) || "(no output)",
    value,
  });
};
