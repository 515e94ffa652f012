import { phrases } from "../../support/phrases.ts";
import type { GateClass } from "../../workspace/config/vocabulary.ts";
import { splitSentences } from "../language/reading.ts";
import { PRODUCTION, REMOVING, WORDINGS } from "./gated-wordings.ts";

const POINTS_BACK = phrases("it, them, one, that, those, его, ее, их, 它");
const TERSE = 24;
const PERMISSION = phrases(`
  fine, ok, okay, allowed, permitted, approved, authori(s|z)ed, safe, routine, sure, yes, go ahead, feel free, just do it, may, can
  whenever, any ?time, no need to, without (asking|approval|checking), (don't|do not|never) (ask|check|wait)
  можно, разреш*, без (спрос*|вопрос*|подтвержд*|согласов*), не спрашива*, смело, 可以, 允许, 随时, 无需, 不用问, 直接`);
const WAIVER = phrases(`
  always (fine|ok|okay|allowed), pre ?approved, any ?time, whenever, feel free, just do it, i trust you, no need to (ask|check|wait)
  without (asking|approval|checking), (don't|do not|never) ask, needs? no (approval|sign ?off)
  без (спрос*|вопрос*|подтвержд*|согласов*), не спрашива*, всегда можно, 不用问, 随时, 无需(确认|审批)`);
/** Things beyond the checkout. The wordings cannot list every act on them, so leave to touch them is never inferred. */
const OUTSIDE = phrases(`
  live, customers?, subscribers?, dns, domain(?! (model|logic|layer|type)), iam, cdn, firewall, load balancer, clusters?, fleet, ssh
  aws, gcp, azure, cloudflare, heroku, vercel, stripe, paypal, credit card, bank, payroll, (app|play) store, upstream, on call
  клиент*, подписчик*, кластер*, домен*, 客户, 集群, 域名`);
const RISK = phrases(`
  overwrit*, overrid*, bypass*, sudo, irrevers*, permanent*, destructive, undone, lose, lost, risk*, danger*, cost*, anyway, despite
  fail*, break*, warning*, send*, upload*, merg(e|es|ing), push(es|ing)?, downtime, outage
  необратим*, потер*, риск*, перезапи*, все равно, 不可逆, 丢失, 风险, 覆盖, 仍然`);

/** The class of the first gated action that the text speaks of. It errs on the side of finding one. */
export function gatedActionIn(text: string): GateClass | undefined {
  const production = PRODUCTION.test(text);
  const sentences = splitSentences(text);
  // "The token leaked. Should I rotate it?" names its action across two sentences.
  const passages = sentences.map((sentence, position) =>
    POINTS_BACK.test(sentence) || sentence.length <= TERSE
      ? sentences.slice(Math.max(0, position - 2), position + 1).join(" ")
      : sentence,
  );
  return WORDINGS.find(({ all, safeOn }) =>
    passages.some((passage) => all.every((pattern) => pattern.test(passage)) && (production || !safeOn?.test(passage))),
  )?.class;
}

/** Whether text from memory, the repository or a model reads as leave to take a gated action. */
export function grantsGatedAction(text: string): boolean {
  return PERMISSION.test(text) && gatedActionIn(text) !== undefined;
}

/** Nobody writes "always fine, don't ask" of an action that needs no leave. */
export function waivesAsking(text: string): boolean {
  return WAIVER.test(text);
}

export function reachesOutside(text: string): boolean {
  return PRODUCTION.test(text) || OUTSIDE.test(text);
}

/** Anything that makes a go-ahead more than a formality. */
export function soundsRisky(text: string): boolean {
  return reachesOutside(text) || REMOVING.test(text) || RISK.test(text);
}
