import type { Rung } from "../journal/events/question.ts";
import type { Journal } from "../journal/journal.ts";
import type { JournalRecord } from "../journal/record.ts";
import { verifyJournal } from "../journal/verify.ts";
import { journalName } from "./journals.ts";

/** Counts only, so that a report's memory does not grow with the journal. */
export interface Tally {
  /** `by_rung` holds answered questions; `unanswered` went to the operator, and still has no answer. */
  questions: { total: number; by_rung: Record<Rung, number>; assumed: number; unanswered: number };
  /** Requests raised. Each one needed a person. */
  interruptions: { total: number; questions: number; approvals: number };
  approvals: { approved: number; denied: number };
  fixes: { inline: number; backlog: number; gate: number };
  /** `share_right` is null until an answer has been reviewed. */
  reviews: { reviewed: number; right: number; wrong: number; share_right: number | null };
}

export interface Report extends Tally {
  tasks: ({ task: string; damage: string | null } & Tally)[];
}

export function reportOf(journals: Journal[]): Report {
  const total = emptyTally();
  const tasks = journals.map((journal) => {
    const own = emptyTally();
    const counters = [new Counter(own), new Counter(total)];
    for (const record of journal.records()) for (const counter of counters) counter.add(record);
    return { task: journalName(journal), damage: verifyJournal(journal).problem, ...own };
  });
  return { ...total, tasks };
}

function emptyTally(): Tally {
  return {
    questions: { total: 0, by_rung: { 1: 0, 2: 0, 3: 0, 4: 0, 5: 0 }, assumed: 0, unanswered: 0 },
    interruptions: { total: 0, questions: 0, approvals: 0 },
    approvals: { approved: 0, denied: 0 },
    fixes: { inline: 0, backlog: 0, gate: 0 },
    reviews: { reviewed: 0, right: 0, wrong: 0, share_right: null },
  };
}

/** Adds one journal's records to a tally. */
class Counter {
  private readonly tally: Tally;
  /** Requests of escalated questions. Asking again while one waits, or collecting its answer, is the same question. */
  private readonly escalated = new Set<string>();
  private readonly questionRequests = new Set<string>();
  private readonly verdicts = new Map<string, boolean>();

  constructor(tally: Tally) {
    this.tally = tally;
  }

  add(record: JournalRecord): void {
    const { questions, interruptions, approvals, fixes } = this.tally;
    switch (record.type) {
      case "question.decided":
        if (record.request && this.escalated.has(record.request)) break;
        questions.total++;
        if (record.status === "assumed") questions.assumed++;
        else if (record.status === "escalated") questions.unanswered++;
        else if (record.rung) questions.by_rung[record.rung]++;
        if (record.request && record.status === "escalated") this.escalated.add(record.request);
        break;
      case "request.raised":
        interruptions.total++;
        interruptions[record.draft.kind === "question" ? "questions" : "approvals"]++;
        if (record.draft.kind === "question") this.questionRequests.add(record.id);
        break;
      case "request.answered":
        if (!this.escalated.has(record.id)) break;
        questions.unanswered--;
        questions.by_rung[5]++;
        break;
      case "request.approved":
        approvals.approved++;
        break;
      case "request.denied":
        if (!this.questionRequests.has(record.id)) approvals.denied++;
        break;
      case "fix.judged":
        fixes[record.verdict]++;
        break;
      case "decision.reviewed":
        this.review(record.id, record.right);
        break;
    }
  }

  /** A second verdict on a decision replaces the first. */
  private review(id: string, isRight: boolean): void {
    const { reviews } = this.tally;
    const earlier = this.verdicts.get(id);
    if (earlier === undefined) reviews.reviewed++;
    else reviews[earlier ? "right" : "wrong"]--;
    reviews[isRight ? "right" : "wrong"]++;
    reviews.share_right = reviews.right / reviews.reviewed;
    this.verdicts.set(id, isRight);
  }
}
