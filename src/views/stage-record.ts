import type { Journal } from "../journal/journal.ts";
import type { StageMode } from "../workspace/config/vocabulary.ts";
import type { Stage } from "../workspace/stages.ts";
import { stageAfter } from "./decisions.ts";

/** How a stage has fared under one mode. */
export interface StageRecord {
  finished: number;
  sentBack: number;
  denied: number;
  wrong: number;
}

/** Kept by mode, because what happened under an earlier mode says nothing of the present one. */
export class StageRecords {
  private readonly records = new Map<string, StageRecord>();

  constructor(journals: Journal[]) {
    for (const journal of journals) this.read(journal);
  }

  of(stage: Stage, mode: string): StageRecord {
    const record = this.records.get(`${stage} ${mode}`) ?? { finished: 0, sentBack: 0, denied: 0, wrong: 0 };
    this.records.set(`${stage} ${mode}`, record);
    return record;
  }

  private read(journal: Journal): void {
    let stage: Stage | null = null;
    let settings: string[] = [];
    const under = (name: Stage): StageRecord => this.of(name, modeIn(settings, name));
    const origins = new Map<string, StageRecord>();
    const verdicts = new Map<string, boolean>();
    for (const record of journal.records()) {
      stage = stageAfter(stage, record);
      if (record.type === "policy.accepted") settings = record.policy.settings;
      if (record.type === "stage.finished") under(record.stage).finished++;
      if (record.type === "stage.sent_back") under(record.stage).sentBack++;
      if (record.type === "question.decided" || (record.type === "request.raised" && record.draft.kind === "approval"))
        origins.set(record.id, under(stage ?? "do"));
      if (record.type === "decision.reviewed") verdicts.set(record.id, record.right);
      const denied = record.type === "request.denied" && origins.get(record.id);
      if (denied) denied.denied++;
    }
    for (const [id, isRight] of verdicts) {
      const origin = origins.get(id);
      if (origin && !isRight) origin.wrong++;
    }
  }
}

function modeIn(settings: string[], stage: Stage): string {
  const key = `interaction_contract.mode_by_step.${stage}: `;
  return settings.find((line) => line.startsWith(key))?.slice(key.length) ?? ("delegated" satisfies StageMode);
}
