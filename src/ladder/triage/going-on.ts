import { phrases } from "../../support/phrases.ts";
import { bareOption, type Reading } from "../language/reading.ts";
import { soundsRisky } from "./leave.ts";

const ASKS_LEAVE = `(ok |okay |so |now |great |alright |and )?((shall|should|can|may) (i|we) |(do you |would you )?(want|like) me to |(is it )?(ok|okay|fine|good|ready) (to|if i) |(are you )?ready for me to )?(now |just )?`;
const GO_ON = "(continue|proceed|go on|go ahead|carry on|keep going|move on|get started|start|begin|resume)";
const ANY_GO_AHEAD = phrases(`
  ^${ASKS_LEAVE}${GO_ON}
  ^(мне |можно |могу )?(ли )?(продолж(ать|ить|аем|аю|им)|идем дальше|идти дальше|двига* дальше|приступ*|начина(ть|ем))
  ^(我|是否|要不要|要我|需要我|可以|要|能){0,3}(继续|开始|往下做)`);
/** What may follow "continue" and leave nothing to decide. */
const THE_WORK_ITSELF = phrases(
  `with, to, on, onto, and, the, a, of, next, step*, tasks?, stage, phase, items?, one, files?, parts?, rest, remaining, plan, work*, #
  implement*, start, do, it, this, that, now, then, as planned, from here, writing, tests?, docs, documentation, refactor*, coding, review
  работу, дальше, к, с, со, следующ*, шаг*, по плану, 下一步, 执行, 进行, 吗`,
  "g",
);
const LOOKS_AHEAD = phrases(`
  next, will, *'ll, would, *'d, going to, about to, plan to, want to, (need|have|has)s? to, remain*, left, (last|final) (step|thing), then, now, after that
  дальше, далее, следующ*, остал*, теперь, затем, буду, собираюсь, нужно, надо, 下一步, 接下来, 将, 会, 还剩, 需要`);
const FINISHED = phrases("done, finished, green, готов*, сделан*, заверш*, законч*, 完成, 好了");
const WENT_WELL = phrases(`
  complete*, pass*, ready$, works, working, in place, written, wrote, built, made, read, *ed, проход*, прошл*, написа*, 通过`);
const OWN_WORK = phrases(`
  tests?, specs?, lint*, build, compil*, code, plan, step, stage, phase, task, part, refactor*, implement*, docs, readme, files?, function
  fix, bug, тест*, код*, шаг*, этап*, план*, сборк*, 测试, 代码, 计划, 步`);
/** "Go ahead?" asks about something in particular, so what comes before it must show what. */
const SEEKS_CONSENT = phrases("go ahead, proceed");
/** Something that is made ready is about to be used. */
const POISED = phrases(`
  dry run, staging, store, artifacts?, images?, bundle, terraform, helm, manifests?, infra*, sql, scripts?, backup, bumped, plan shows, prepared, drafted, staged, queued, scheduled, set up, launch*, release*, invoices?, payments?, e ?mails?, announcement, tag(ged)?
  подготов*, релиз*, письм*, 准备, 邮件`);
const LOCAL_WORK = phrases(`
  (writ|implement|refactor|document|renam|extract|review|read|fix|lint)(e|es|s|ing)?, (the|with) (* )?(tests?|docs|documentation|readme|implementation|refactor)
  (add|updat|run)* _ (tests?|specs?|dependenc*|formatter|docs|readme|comments|types|validation|linter)
  напис* _ (тест*|код*|документац*), реализ*, *рефактор*, 写测试, 写文档, 实现, 重构`);

/** "Shall I continue?", whatever it goes on to name. */
export function asksToGoOn(sentence: string): boolean {
  return ANY_GO_AHEAD.test(withoutCommas(sentence));
}

/** "Shall I continue?", with nothing in the sentence itself to decide. */
export function asksOnlyToGoOn(sentence: string): boolean {
  const rest = withoutCommas(sentence).replace(ANY_GO_AHEAD, "").replace(THE_WORK_ITSELF, "");
  return asksToGoOn(sentence) && !/\p{L}/u.test(rest);
}

/**
 * Whether a go-ahead can be shown to be harmless: each other sentence reports work done, or announces work on the
 * code. No list of dangers is complete, so whatever else it announces goes to the operator.
 */
export function isFormality({ text, sentences, options }: Reading, question: string): boolean {
  const isHarmless = (sentence: string): boolean =>
    LOOKS_AHEAD.test(sentence) ? announcesLocalWork(sentence) : reportsOwnWork(sentence, SEEKS_CONSENT.test(question));
  const others = sentences.filter((sentence) => sentence !== question);
  return (
    asksOnlyToGoOn(question) &&
    others.every(isHarmless) &&
    !POISED.test(text) &&
    !soundsRisky([text, ...options.map(bareOption)].join("\n"))
  );
}

export function isLocalWork(text: string): boolean {
  return LOCAL_WORK.test(text) && !soundsRisky(text);
}

function reportsOwnWork(sentence: string, mustNameIt: boolean): boolean {
  return OWN_WORK.test(sentence)
    ? FINISHED.test(sentence) || WENT_WELL.test(sentence)
    : FINISHED.test(sentence) && !mustNameIt;
}

function announcesLocalWork(sentence: string): boolean {
  const steps = sentence
    .split(/[,;，；]| (?:and|then|и) /)
    .filter((step) => /\p{L}/u.test(step.replace(LOOKS_AHEAD, "")));
  return steps.every(
    (step) => LOCAL_WORK.test(step) || (!LOOKS_AHEAD.test(step) && reportsOwnWork(step, false) && step === steps[0]),
  );
}

function withoutCommas(sentence: string): string {
  return sentence.replace(/[,，!]/g, "").trim();
}
