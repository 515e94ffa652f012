import { gitOutput } from "../../support/git.ts";
import { phrases } from "../../support/phrases.ts";
import { shorten } from "../../support/text.ts";
import { SECOND } from "../../support/time.ts";
import { readQuestion } from "../language/reading.ts";
import { answerWith, isAboutElsewhere, noted, type Probe, unexplained } from "./probe.ts";

interface GitFact {
  /** All of these match the question. */
  asks: RegExp[];
  /** The words that the question may hold besides `COMMON`. */
  words: string;
  args: string[];
  read?: (output: string) => string | boolean;
}

const COMMON =
  "git, head, checked out, checkout, local, clone, working tree, working copy, worktree, workspace, branch, moment, presently, 仓库";
const OF_COMMIT =
  "commit, revision, last, tip, top, point, reference, recently, log, history, according, based, sitting, resolve, сделан, самый, свежий, 一次, 条";
const LAST_COMMIT = phrases(`
  (last|latest|most recent|newest|current|top|topmost|tip|checked out) (git )?(commit|revision|sha), head, tip of
  (commit|revision|sha) _ (checked out|(are we|am i|we're|i'm|we are|i am|is this|is the) _ (on|at)), (last|most recently) committed
  committed (last|most recently), (последн|текущ|свеж)* коммит*, каком коммите, коммитил* последн*
  (最新|最近|最后|当前|上一?)…(提交|commit)`);
const CHANGES = phrases(`
  uncommitted, unstaged, dirty, (local|pending|unsaved) (changes|edits|modifications), modified files, are modified, незакоммич*, 未提交`);
const OF_CHANGES =
  "uncommitted, unstaged, dirty, clean, pending, unsaved, modified, modification, status, folder, tree, незакоммиченные, чистое, рабочее, дерево, 未, 提交, 干净, 工作区, 更改";
const NOT_NARROWED = /^(?!.*\b(?:no|not|unstaged)\b)/i;
const WHICH_FILES = phrases("(which|what) files?, какие файлы, 哪些文件");
const HOW_MANY = phrases("how (many|far), сколько, 多少");

const log = (format: string): string[] => ["log", "-1", "--no-show-signature", `--format=${format}`];
const lines = (output: string): string => output.split("\n").join(", ") || "none";
const ofLastCommit = (asks: string, words: string, format: string): GitFact => ({
  asks: [LAST_COMMIT, phrases(asks)],
  words: `${OF_COMMIT}, ${words}`,
  args: log(format),
});

/** The first that matches decides, so the more particular come first. */
const FACTS: GitFact[] = [
  {
    asks: [phrases("(last|latest|most recent|newest) (git |release )?tag, последн* тег*, 最新的? ?(标签|tag)")],
    words: "last, tag, release, reachable, history",
    args: ["describe", "--tags", "--abbrev=0"],
  },
  ofLastCommit("e ?mail, почт*, 邮箱", "author, email, address", "%ae"),
  ofLastCommit("when _ authored, author date", "author, date", "%aI"),
  ofLastCommit(
    "when, date, day, time, year, когда, дат(а|у|ы), 时间, 什么时候, 日期",
    "date, day, time, year, 时候",
    "%cI",
  ),
  ofLastCommit("committer", "committer", "%cn"),
  ofLastCommit("who, whose, author*, кто, автор*, чей, 谁, 作者", "author, name", "%an"),
  {
    asks: [LAST_COMMIT, WHICH_FILES],
    words: `${OF_COMMIT}, edit`,
    args: ["diff-tree", "-r", "--root", "--no-commit-id", "--name-only", "HEAD"],
    read: lines,
  },
  ofLastCommit(
    `message, subject, titled?, summary, about$, say, do$, changed?$, description, called, сообщени*, называ*, озаглав*, заголов*, о чем, описани*, что было
    信息, 消息, 说明, 标题, 内容, 做了什么, 改了什么`,
    "message, title, summary, description, first, text, read, edit, описание, озаглавлен, текст, 内容",
    "%s",
  ),
  ofLastCommit("short, abbreviated, коротк*, 短", "hash, id, abbreviated, короткий, 短", "%h"),
  ofLastCommit(
    "sha, hash, id, revision, (which|what) commit, point*, resolves? to, х(е|э)ш*, каком коммите, 哈希",
    "hash, id, 1",
    "%H",
  ),
  ofLastCommit("^what('s| is| was) (the|head), ^какой (был )?(последний|текущий), 是什么", "commit", "%h %s"),
  {
    asks: [phrases("default branch, ветк* по умолчанию, 默认分支")],
    words: "default, origin, remote",
    args: ["symbolic-ref", "--short", "refs/remotes/origin/HEAD"],
    read: (output) => output.replace(/^origin\//, ""),
  },
  {
    asks: [phrases("upstream, track(s|ing)?"), phrases("(which|what|what's) _ branch")],
    words: "upstream, track, remote",
    args: ["rev-parse", "--abbrev-ref", "@{upstream}"],
  },
  {
    asks: [HOW_MANY, phrases("ahead, unpushed")],
    words: "commit, far, unpushed, upstream, remote",
    args: ["rev-list", "--count", "@{upstream}..HEAD"],
  },
  {
    asks: [HOW_MANY, phrases("behind")],
    words: "commit, far, behind, upstream, remote",
    args: ["rev-list", "--count", "HEAD..@{upstream}"],
  },
  {
    asks: [HOW_MANY, phrases("commits, коммитов, 提交")],
    words: "commit, history, total",
    args: ["rev-list", "--count", "HEAD"],
  },
  {
    asks: [phrases("unpushed")],
    words: "commit, unpushed",
    args: ["rev-list", "--count", "@{upstream}..HEAD"],
    read: (count) => count !== "0",
  },
  {
    asks: [
      phrases(`
        (current|active|checked out) (git )?branch, branch _ ((am i|are we|is this|is the|is head) _ (on|in)|checked out)
        текущ* ветк*, на какой _ ветке, 当前…分支, 在哪个分支`),
      phrases("which, what, what's, name, как*, 哪, 什么"),
    ],
    words: "active",
    args: ["symbolic-ref", "--short", "HEAD"],
  },
  {
    asks: [WHICH_FILES, phrases("staged")],
    words: "staged, commit",
    args: ["diff", "--cached", "--name-only"],
    read: lines,
  },
  {
    asks: [WHICH_FILES, CHANGES],
    words: OF_CHANGES,
    args: ["status", "--porcelain"],
    read: (output) => lines(output.replace(/^ ?\S{1,2} +/gm, "")),
  },
  {
    asks: [
      phrases(
        "(tree|copy|directory|checkout|repo|repository|worktree|git status) (* )?clean, дерево чист*, чист* ли, 干净",
      ),
    ],
    words: OF_CHANGES,
    args: ["status", "--porcelain"],
    read: (output) => output === "",
  },
  {
    asks: [CHANGES, phrases("(to|in|among) (the )?tracked files"), NOT_NARROWED],
    words: `${OF_CHANGES}, track`,
    args: ["status", "--porcelain", "--untracked-files=no"],
    read: (output) => output !== "",
  },
  {
    asks: [CHANGES, NOT_NARROWED],
    words: OF_CHANGES,
    args: ["status", "--porcelain"],
    read: (output) => output !== "",
  },
  {
    asks: [phrases("origin, remote"), phrases("url, address, point*, адрес*, 地址")],
    words: "origin, remote, url",
    args: ["remote", "get-url", "origin"],
    read: (url) => url.replace(/\/\/[^/@]+@/, "//"),
  },
];

const ANOTHER_REPOSITORY = phrases(
  "submodule, (other|another|upstream|sibling) (repo|repository|clone|checkout|project|branch)",
);
/** "For the bug report, …" says why it is asked, and narrows nothing. */
const MOTIVE =
  /^(?:for the \w+ ?(?:report|notes?|ticket|record|description|changelog)|(?:before|to|just to|so) [^,:]+)[,:] |[,;]? for (?:the|my) (?:\w+ )?(?:notes?|report|ticket)(?=\W*$)|[,;] (?:I (?:need|want) it for .*|the (?:subject|title) is enough\W*$)/i;

export const probeGit: Probe = async ({ reading, session }) => {
  const asked = readQuestion({ text: reading.asked.replace(MOTIVE, ""), options: reading.options });
  const fact = FACTS.find(({ asks }) => asks.every((pattern) => pattern.test(asked.asked)));
  if (!fact || ANOTHER_REPOSITORY.test(reading.text) || isAboutElsewhere({ ...reading, background: [] }))
    return undefined;
  if (unexplained(asked, `${COMMON}, ${fact.words}`).length > 0) return undefined;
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
