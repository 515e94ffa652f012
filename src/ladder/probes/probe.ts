import type { Session } from "../../mode/session.ts";
import { bareOption, optionSaying, type Reading } from "../language/reading.ts";
import { contentKeys } from "../language/words.ts";
import type { ProjectResult, RungResult } from "../types.ts";

export interface ProbeContext {
  session: Session;
  reading: Reading;
  /** Rung 1, for a probe that must first learn a port or a path. */
  askProject(text: string): Promise<ProjectResult>;
  /** Ends with the rung's deadline. */
  signal: AbortSignal;
}

/** Undefined when the question is not this probe's. */
export type Probe = (context: ProbeContext) => Promise<RungResult | undefined>;

export interface Observation {
  source: string;
  /** What was seen. */
  text: string;
  value: string | boolean;
}

/** The observation as an answer. With options it must fit exactly one. */
export function answerWith({ options, form }: Reading, { source, text, value }: Observation): RungResult {
  const evidence = [{ source, text }];
  const spoken = typeof value === "string" ? value : value ? "yes" : "no";
  const fitsForm = typeof value === "boolean" ? form === "yes-no" : form !== "yes-no";
  const chosen =
    options.length === 0
      ? spoken
      : typeof value === "boolean"
        ? optionSaying(options, value)
        : optionFor(options, value);
  if (chosen === undefined || chosen === "" || !fitsForm) return { candidates: [], notes: evidence };
  return { answer: { value: chosen, evidence }, candidates: [], notes: [] };
}

export function noted(source: string, text: string): RungResult {
  return { candidates: [], notes: [{ source, text }] };
}

/** The question's words that the vocabulary does not explain. Any such word makes it another question. */
export function unexplained({ focus }: Reading, vocabulary: string): string[] {
  const known = new Set(vocabulary.split(/,\s*/).flatMap(contentKeys));
  return focus.flatMap(({ key, text }) => (known.has(key) ? [] : text));
}

/** Built-in probes see this machine, and say nothing of any other. */
export function isAboutElsewhere({ focus, background, text }: Reading): boolean {
  const remote = [...focus, ...background].some(({ qualifier, key }) => qualifier === "environment" && key !== "local");
  return remote || /\b(?:remote (?:host|server|machine|box)|cluster|over ssh)\b/i.test(text);
}

/** The option that is the value, or the start of it as "20" is of "20.11.1" and a short hash of a long one. */
export function optionFor(options: readonly string[], value: string): string | undefined {
  const whole = value.toLowerCase();
  const fitting = options.filter((option) => {
    const bare = bareOption(option).replaceAll("`", "").toLowerCase();
    const number = bare.match(/^[a-z.]* ?v?(\d[\d.]*)(?:\.x)?$/)?.[1]?.replace(/\.$/, "");
    return (
      bare === whole ||
      (number !== undefined && `${whole}.`.startsWith(`${number}.`)) ||
      (/^[\da-f]{7,}$/.test(bare) && whole.startsWith(bare))
    );
  });
  return fitting.length === 1 ? fitting[0] : undefined;
}
