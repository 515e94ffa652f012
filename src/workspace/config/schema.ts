import * as v from "valibot";
import { durationOf } from "../../support/time.ts";
import { STAGES } from "../stages.ts";
import { ACTION_CLASSES, GATE_CLASSES, HOSTS, isProductionLike, STAGE_MODES } from "./vocabulary.ts";

const text = v.pipe(v.string(), v.trim(), v.nonEmpty("must not be empty"));
const duration = v.pipe(
  v.union([v.string(), v.number()], "must be a duration such as 0, 90s, 30m or 8h"),
  v.check((value) => durationOf(value) !== undefined, "must be a duration such as 0, 90s, 30m or 8h"),
);
const amount = v.pipe(v.number(), v.minValue(0, "must not be negative"));
const count = v.pipe(v.number(), v.integer("must be a whole number"), v.minValue(1, "must be at least 1"));
const url = v.pipe(text, v.regex(/^https?:\/\/\S+$/, "must be an http or https URL"));
const decider = v.optional(v.picklist(["agent", "operator"]));
const stageMode = v.optional(v.picklist(STAGE_MODES));
const safeTarget = v.pipe(
  text,
  v.check((name) => !isProductionLike(name), "is a production-like name, which no setting can declare safe"),
);

function list<const Item extends v.GenericSchema>(item: Item): v.OptionalSchema<v.ArraySchema<Item, undefined>, []> {
  return v.optional(v.array(item), []);
}

const settings = v.strictObject({
  agent: v.optional(
    v.union(
      [v.picklist(["auto", ...HOSTS]), v.strictObject({ command: text })],
      'must be auto, claude, codex, gemini or { command: "…" }',
    ),
    "auto",
  ),
  checks: v.optional(v.union([v.literal("auto"), v.array(text)], "must be auto or a list of commands"), "auto"),
  autonomy: v.optional(
    v.strictObject({
      level: v.optional(v.picklist(["low", "medium", "high"]), "medium"),
      rules: v.optional(
        v.strictObject({
          aesthetic: decider,
          low_impact: decider,
          high_impact: decider,
          reversible: decider,
          irreversible: decider,
          standard: decider,
          convention: decider,
          business: v.optional(v.literal("operator", "is always operator")),
        }),
        {},
      ),
    }),
    {},
  ),
  probes: list(v.strictObject({ about: v.pipe(v.array(text), v.nonEmpty("must name a topic")), run: text })),
  gate: v.optional(
    v.strictObject({
      protected_branches: list(text),
      non_production: list(safeTarget),
      rules: list(v.strictObject({ match: text, class: v.picklist(GATE_CLASSES), reason: v.optional(text) })),
      allow: list(v.strictObject({ match: text, reason: text })),
    }),
    {},
  ),
  budget: v.optional(
    v.strictObject({
      turns: v.optional(count, 500),
      tool_calls: v.optional(count, 2000),
      wall_time: v.optional(duration, "8h"),
      cost_usd: v.optional(amount, 25),
      result_bytes: v.optional(count, 100_000),
      repeated_calls: v.optional(count, 3),
      actions: v.optional(v.array(v.picklist(ACTION_CLASSES)), [...ACTION_CLASSES]),
    }),
    {},
  ),
  operator: v.optional(
    v.strictObject({
      wait: v.optional(duration, "30m"),
      notify: v.optional(v.strictObject({ command: v.optional(text), url: v.optional(url) })),
    }),
    {},
  ),
  coworker: v.optional(
    v.strictObject({ url: v.optional(url), model: v.optional(text), key: v.optional(text), profile: v.optional(text) }),
    {},
  ),
  interaction_contract: v.optional(
    v.strictObject({
      mode_by_step: v.optional(v.strictObject(v.entriesFromList(["init", ...STAGES, "archive"], stageMode)), {}),
      human_roles: v.optional(
        v.strictObject(v.entriesFromList(["requester", "approver", "operator"], v.optional(text))),
        {},
      ),
      approval_binding: v.optional(v.strictObject({ expires_after: v.optional(duration, "15m") }), {}),
      intervention: v.optional(v.strictObject({ pause_when: list(v.strictObject({ name: text, run: text })) }), {}),
      acceptance: v.optional(v.strictObject({ probe: v.optional(text) }), {}),
    }),
    {},
  ),
});

export const configSchema: typeof settings = settings;
export type Config = v.InferOutput<typeof settings>;
