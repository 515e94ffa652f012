import type { Config } from "../../workspace/config/schema.ts";
import { bareOption, optionSaying, type Reading } from "../language/reading.ts";
import { type Category, type CommandJudge, classify } from "./classify.ts";
import { asksOnlyToGoOn } from "./going-on.ts";
import { gatedActionIn, reachesOutside, soundsRisky } from "./leave.ts";
import { standardAnswer } from "./standards.ts";
import { areEquivalent } from "./subjects.ts";

/** How a caller describes its own choice. */
export interface Hints {
  impact?: "low" | "high";
  reversible?: boolean;
  /** Assumed when the wait ends, where triage permits. */
  fallback?: string;
}

export interface Assumption {
  answer: string;
  reason: string;
}

export interface Triage {
  category: Category;
  /** Why it would need a person, should no rung answer. */
  reason: string;
  /** Who may settle it: the operator alone, their memory too, or any rung. */
  settledBy: "operator" | "memory" | "evidence";
  followsConvention: boolean;
  mayUseFallback: boolean;
  /** Taken when no rung answers and none disagrees. */
  assumption?: Assumption;
}

type Autonomy = Config["autonomy"];
type Trait = keyof Autonomy["rules"];

const REASONS: Record<Category, string> = {
  gated: "it asks for leave to take a gated action",
  secret: "it asks for a secret's value",
  business: "it is a business, pricing or legal question",
  "go-ahead": "it asks to go on with a step that cannot be shown to be harmless",
  irreversible: "it cannot be undone, and memory does not settle it",
  "high-impact": "it is a high-impact decision that memory does not settle",
  taste: "it is a matter of taste that memory does not settle",
  design: "it is a matter of scope or design that memory does not settle",
  choice: "no convention or memory entry settles this choice",
  continue: "it asks whether to go on",
  fact: "no rung could prove an answer",
};

/** The categories that `--impact high` makes weightier. */
const LIGHT: Category[] = ["taste", "design", "choice", "continue"];

const TRAITS: Partial<Record<Category, Trait[]>> = {
  irreversible: ["irreversible"],
  "high-impact": ["high_impact"],
  design: ["high_impact"],
  taste: ["aesthetic"],
  choice: ["low_impact", "reversible"],
  continue: ["low_impact", "reversible"],
};

export function triage(reading: Reading, hints: Hints, autonomy: Autonomy, judge: CommandJudge): Triage {
  const kind = classify(reading, judge);
  const category = hints.impact === "high" && LIGHT.includes(kind.category) ? "high-impact" : kind.category;
  const reason = REASONS[category] + (kind.gateClass ? ` (${kind.gateClass})` : "");
  const reserved = { category, reason, followsConvention: false, mayUseFallback: false };
  const open = { category, reason, settledBy: "evidence", followsConvention: true, mayUseFallback: true } as const;
  if (category === "fact") return { ...open, mayUseFallback: !gatedActionIn(hints.fallback ?? "") };
  const describedAsSmall = category === "design" && (hints.impact === "low" || hints.reversible === true);
  const traits = TRAITS[describedAsSmall ? "choice" : category];
  if (!traits) return { ...reserved, settledBy: "operator" };
  const ruled = traits.find((trait) => autonomy.rules[trait] === "operator");
  if (ruled) return { ...reserved, settledBy: "memory", reason: `autonomy.rules.${ruled} leaves it to the operator` };
  const granted = grantingSetting(traits, autonomy);
  if (!granted && autonomy.level === "low") {
    const followsConvention = category === "choice" && autonomy.rules.convention === "agent";
    const assumption = autonomy.rules.standard === "agent" ? assumeStandard(reading) : undefined;
    const settledBy = followsConvention ? "evidence" : "memory";
    return {
      ...reserved,
      settledBy,
      followsConvention,
      assumption,
      reason: "autonomy.level is low, so every choice is asked",
    };
  }
  if (!granted && !traits.includes("low_impact")) return { ...reserved, settledBy: "memory" };
  const mayUseFallback = !reachesOutside(reading.text) && !gatedActionIn(hints.fallback ?? "");
  const ownPick = granted && mayUseFallback ? assumeOwnPick(reading, hints, granted) : undefined;
  const assumption = assumptionFor(reading, category, autonomy) ?? ownPick;
  const followsConvention = autonomy.rules.convention !== "operator";
  const settledBy = category === "choice" ? "evidence" : "memory";
  return { ...open, settledBy, followsConvention, mayUseFallback, assumption };
}

/** The setting that lets the agent take its own pick. */
function grantingSetting(traits: Trait[], { level, rules }: Autonomy): string | undefined {
  const trait = traits.find((each) => rules[each] === "agent");
  if (trait) return `autonomy.rules.${trait} is agent`;
  return level === "high" && traits.includes("aesthetic") ? "autonomy.level is high" : undefined;
}

function assumptionFor(reading: Reading, category: Category, { rules }: Autonomy): Assumption | undefined {
  const { options } = reading;
  if (category === "continue") {
    const goingOn = options.filter((option) => asksOnlyToGoOn(bareOption(option)));
    const answer =
      options.length === 0 ? "yes" : (optionSaying(options, true) ?? (goingOn.length === 1 ? goingOn[0] : undefined));
    return answer === undefined ? undefined : { answer, reason: "going on with the task needs no leave" };
  }
  if (category !== "choice") return undefined;
  if (areEquivalent(reading) && !soundsRisky([reading.text, ...options].join("\n")))
    return { answer: options[0] ?? "", reason: "the options are equivalent, so the first is taken" };
  return rules.standard === "operator" ? undefined : assumeStandard(reading);
}

function assumeStandard(reading: Reading): Assumption | undefined {
  const standard = standardAnswer(reading);
  return standard && { answer: standard.answer, reason: `it has one standard answer: ${standard.basis}` };
}

function assumeOwnPick({ options }: Reading, { fallback }: Hints, setting: string): Assumption | undefined {
  const answer = fallback ?? options.find((option) => bareOption(option) !== option) ?? options[0];
  return answer === undefined ? undefined : { answer, reason: `${setting}, so the asker's own pick is taken` };
}
