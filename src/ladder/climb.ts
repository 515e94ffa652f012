import type { Evidence, Rung } from "../journal/events/question.ts";
import type { Session } from "../mode/session.ts";
import { DrError, errorMessage } from "../support/errors.ts";
import { MASK, redact } from "../support/redact.ts";
import { askCoworker } from "./coworker/index.ts";
import { earlierAnswers, instructionsOf, memoryOf } from "./knowledge.ts";
import { type Reading, sameText, yesOrNo } from "./language/reading.ts";
import { askProbes } from "./probes/index.ts";
import { settlePorts } from "./probes/ports.ts";
import { askProject } from "./project/index.ts";
import type { Rigour } from "./recall/asking.ts";
import { type Recollection, recall } from "./recall/recall.ts";
import type { Category } from "./triage/classify.ts";
import { grantsGatedAction } from "./triage/leave.ts";
import type { Triage } from "./triage/triage.ts";
import type { Candidate, ProjectResult, Question, RungResult } from "./types.ts";

export interface Finding extends RungResult {
  rung: Rung;
}

export interface Climb {
  answer?: Candidate & { rung: Rung };
  /** The answer is one that the operator gave earlier in this task. */
  fromOperator?: boolean;
  /** What each rung that was tried had to show. */
  findings: Finding[];
}

/** No rung is tried for these, and the operator's answer to one serves only the very same words. */
const NEVER_INFERRED: Category[] = ["gated", "secret", "go-ahead"];
const RIGOUR: Partial<Record<Category, Rigour>> = { fact: "fact", choice: "routine" };
const NOTHING: RungResult = { candidates: [], notes: [] };

/** Rungs 1 to 4. */
export async function climb(session: Session, reading: Reading, triage: Triage): Promise<Climb> {
  if (NEVER_INFERRED.includes(triage.category)) return { findings: [] };
  const rigour = RIGOUR[triage.category] ?? "weighty";
  const memory = memoryOf(session);
  // Memory is read first, although it is rung 3, because it may overrule what the lower rungs find.
  const recalled = recall(reading, triage.settledBy === "operator" ? [] : memory.entries, rigour);
  const earlier = recall(reading, earlierAnswers(session), rigour).answer;
  if (triage.category === "continue") return { findings: objectionsToGoingOn([earlier, recalled.answer], recalled) };
  if (earlier && !isCorrected(earlier, recalled))
    return { answer: { ...earlier, rung: 3 }, fromOperator: true, findings: [] };
  if (triage.settledBy === "operator") return { findings: [] };

  const ascent = new Ascent(session, reading, triage, { ...recalled, notes: [...recalled.notes, ...memory.skipped] });
  const answer = await ascent.run();
  return { answer, findings: ascent.findings };
}

/** A past "no" to going on was about that moment. It stops the assumption, and answers nothing. */
function objectionsToGoingOn(answers: (Candidate | undefined)[], recalled: Recollection): Finding[] {
  const refusals = answers.flatMap((answer) => (answer && yesOrNo(answer.value) !== true ? answer : []));
  const reserving = refusals.length > 0 || recalled.answer ? [] : recalled.objections("continue");
  const candidates = [...refusals, ...reserving.map((evidence) => ({ value: evidence.text, evidence: [evidence] }))];
  return [{ rung: 3, candidates, notes: [] }];
}

/** One question's way up the rungs. */
class Ascent {
  readonly findings: Finding[] = [];
  private readonly session: Session;
  private readonly reading: Reading;
  private readonly triage: Triage;
  private readonly recalled: Recollection;
  private readonly isFact: boolean;

  constructor(session: Session, reading: Reading, triage: Triage, recalled: Recollection) {
    this.session = session;
    this.reading = reading;
    this.triage = triage;
    this.recalled = recalled;
    this.isFact = triage.category === "fact";
  }

  async run(): Promise<Climb["answer"]> {
    // What is running or installed now is in no file, so a probe that knows the question stands in for rung 1.
    const live = this.isFact ? await this.probeMachine() : undefined;
    const project: ProjectResult = live ? NOTHING : await this.consultProject(this.reading);
    return (
      this.offer(1, project, (answer) => this.objectionsToProject(answer, project)) ??
      (live ? this.offer(2, live) : await this.fromPorts(project)) ??
      this.fromMemory(project) ??
      (await this.fromCoworker(project))
    );
  }

  /** Keeps the rung's result, and returns its answer if that stands. */
  private offer(rung: Rung, result: RungResult, objectionsTo?: (answer: Candidate) => Evidence[]): Climb["answer"] {
    const { answer, notes } = result;
    const refusal = answer && refusalOf(answer);
    const objections = answer && !refusal ? (objectionsTo?.(answer) ?? []) : [];
    if (refusal) this.findings.push({ rung, candidates: [], notes: [...notes, refusal] });
    else if (answer && objections.length > 0)
      this.findings.push({ rung, candidates: [answer], notes: [...notes, ...objections] });
    else {
      this.findings.push({ ...result, rung });
      return answer && { ...answer, rung };
    }
    return undefined;
  }

  private consultProject(question: Question): Promise<ProjectResult> {
    const { project } = this.session;
    const instructions = instructionsOf(this.session);
    return askProject(question, { project, instructions }).catch((error) => failed("project", error));
  }

  private probeMachine(): Promise<RungResult | undefined> {
    const { session, reading } = this;
    const askProject = (text: string): Promise<ProjectResult> => this.consultProject({ text, options: [] });
    return askProbes({ session, reading, askProject }).catch((error) => failedUnlessOurs("probes", error));
  }

  private objectionsToProject(answer: Candidate, { basis }: ProjectResult): Evidence[] {
    if (!this.followsProject()) return [{ source: "triage", text: "what the project does today does not settle this" }];
    const isHabit = basis === "convention" || basis === "rule" || !this.isFact;
    return isHabit ? this.recalled.objections(answer.value) : this.corrections(answer);
  }

  private async fromPorts(project: ProjectResult): Promise<Climb["answer"]> {
    const probed = this.followsProject() && !project.answer ? await settlePorts(this.reading, project) : undefined;
    return this.offer(2, probed ?? NOTHING, (answer) => this.corrections(answer));
  }

  /** A fact question asks what the project does, which a wish in memory cannot change; only a correction can. */
  private fromMemory({ answer }: ProjectResult): Climb["answer"] {
    const disputed = answer && this.isFact && !isCorrected(answer, this.recalled);
    return this.offer(3, this.recalled, () => (disputed ? answer.evidence : []));
  }

  /** A model may find what no rung found. It never arbitrates between the operator's memory and the project. */
  private async fromCoworker(project: ProjectResult): Promise<Climb["answer"]> {
    const { session, reading, recalled, isFact } = this;
    if (!this.followsProject() || project.answer || recalled.answer || recalled.candidates.length > 0) return undefined;
    const candidates = this.findings.flatMap((finding) => finding.candidates);
    const consultation = { reading, fact: isFact, instructions: instructionsOf(session), candidates };
    const advised = await askCoworker(session, consultation).catch((error) => failedUnlessOurs("coworker", error));
    return this.offer(4, advised, ({ value }) => recalled.objections(value));
  }

  private followsProject(): boolean {
    return this.triage.settledBy === "evidence" && this.triage.followsConvention;
  }

  private corrections({ value }: Candidate): Evidence[] {
    const { answer, corrects } = this.recalled;
    return answer && corrects !== undefined && !sameText(answer.value, value) ? answer.evidence : [];
  }
}

function isCorrected({ value }: Candidate, { corrects }: Recollection): boolean {
  return corrects !== undefined && sameText(corrects, value);
}

/** The last check, whatever the question seemed to be: no rung hands out a secret, or leave for a gated action. */
function refusalOf({ value, evidence }: Candidate): Evidence | undefined {
  const source = evidence[0]?.source ?? "ladder";
  if (redact(value).includes(MASK)) return { source, text: "not used: the value holds a secret" };
  return grantsGatedAction(value)
    ? { source, text: "not used: only the operator gives leave for a gated action" }
    : undefined;
}

/** A fault in one rung costs one more question, never the run. */
function failed(source: string, error: unknown): RungResult {
  return { candidates: [], notes: [{ source, text: `failed: ${errorMessage(error)}` }] };
}

/** Our own errors, such as a stopped run or a damaged journal, end the command. */
function failedUnlessOurs(source: string, error: unknown): RungResult {
  if (error instanceof DrError) throw error;
  return failed(source, error);
}
