import type { Evidence, Rung } from "../journal/events/question.ts";
import { loadMemory } from "../memory/load.ts";
import type { Memory, MemoryEntry } from "../memory/types.ts";
import { readPin } from "../mode/pins.ts";
import type { Session } from "../mode/session.ts";
import { DrError, errorMessage } from "../support/errors.ts";
import { MASK, redact } from "../support/redact.ts";
import { askCoworker } from "./coworker/index.ts";
import { type Reading, sameText } from "./language/reading.ts";
import { askProbes } from "./probes/index.ts";
import { settlePorts } from "./probes/ports.ts";
import { askProject, readInstructions } from "./project/index.ts";
import { type Recollection, recall } from "./recall/recall.ts";
import { grantsGatedAction } from "./triage/leave.ts";
import type { Triage } from "./triage/triage.ts";
import type { Candidate, Instructions, ProjectResult, Question, RungResult } from "./types.ts";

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

const NOTHING: RungResult = { candidates: [], notes: [] };

/** Rungs 1 to 4. */
export async function climb(session: Session, reading: Reading, triage: Triage): Promise<Climb> {
  if (triage.category === "gated" || triage.category === "secret") return { findings: [] };
  const fact = triage.category === "fact";
  const rigour = fact ? "fact" : triage.category === "choice" ? "routine" : "weighty";
  const memory = memoryOf(session);
  // Memory is read first, although it is rung 3, because it may overrule what the lower rungs find.
  const recalled = recall(reading, triage.settledBy === "operator" ? [] : memory.entries, rigour);
  const earlier = recall(reading, earlierAnswers(session), rigour).answer;
  if (earlier && !isCorrected(earlier, recalled))
    return { answer: { ...earlier, rung: 3 }, fromOperator: true, findings: [] };
  if (triage.settledBy === "operator") return { findings: [] };

  const findings: Finding[] = [];
  const instructions = instructionsOf(session);
  const consultProject = (question: Question): Promise<ProjectResult> =>
    guarded("project", () => askProject(question, { project: session.project, env: session.env, instructions }));
  /** Keeps the rung's result, and returns the end of the climb if its answer stands. */
  const offer = (rung: Rung, result: RungResult, objections: Evidence[] = []): Climb | undefined => {
    const { answer } = result;
    const refusal = answer && refusalOf(answer);
    if (answer && !refusal && objections.length === 0)
      return { answer: { ...answer, rung }, findings: [...findings, { ...result, rung }] };
    const candidates = answer ? (refusal ? [] : [answer]) : result.candidates;
    findings.push({ rung, candidates, notes: [...result.notes, ...(refusal ? [refusal] : objections)] });
    return undefined;
  };

  // What is running or installed right now is not in any file, so a probe that knows the question stands in for rung 1.
  const live = fact
    ? await guarded("probes", () =>
        askProbes({ session, reading, askProject: (text) => consultProject({ text, options: [] }) }),
      )
    : undefined;
  const project = live ? NOTHING : await consultProject(reading);
  const settled = offer(1, project, project.answer && objectionsToProject(project.answer, project, triage, recalled));
  if (settled) return settled;
  const probed =
    live ??
    (triage.settledBy === "evidence" && !project.answer ? await settlePorts(reading, project) : undefined) ??
    NOTHING;
  const observed = offer(2, probed, probed.answer && !live ? corrections(probed.answer, recalled) : []);
  if (observed) return observed;

  const unproved = findings.flatMap(({ candidates }) => candidates);
  // A fact question asks what the project does, which a wish in memory cannot change; only a correction can.
  const disputed = project.answer !== undefined && fact && !isCorrected(project.answer, recalled);
  const remembered = offer(
    3,
    { ...recalled, notes: [...recalled.notes, ...memory.skipped] },
    disputed ? project.answer?.evidence : [],
  );
  if (remembered) return remembered;
  if (
    triage.settledBy !== "evidence" ||
    !(fact || triage.followsConvention) ||
    project.answer ||
    recalled.answer ||
    recalled.candidates.length > 0
  )
    return { findings };

  const advised = await guarded("coworker", () =>
    askCoworker(session, { reading, fact, instructions, candidates: unproved }),
  );
  return offer(4, advised, advised.answer && recalled.objections(advised.answer.value)) ?? { findings };
}

function objectionsToProject(
  answer: Candidate,
  { basis }: ProjectResult,
  triage: Triage,
  recalled: Recollection,
): Evidence[] {
  if (triage.settledBy !== "evidence" || (triage.category !== "fact" && !triage.followsConvention))
    return [{ source: "triage", text: "what the project does today does not settle this" }];
  const isHabit = basis === "convention" || basis === "rule" || triage.category !== "fact";
  return isHabit ? recalled.objections(answer.value) : corrections(answer, recalled);
}

function corrections({ value }: Candidate, { answer, corrects }: Recollection): Evidence[] {
  return answer && corrects !== undefined && !sameText(answer.value, value) ? answer.evidence : [];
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
async function guarded<Result>(source: string, work: () => Promise<Result>): Promise<Result | RungResult> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof DrError && source !== "project") throw error;
    return { candidates: [], notes: [{ source, text: `failed: ${errorMessage(error)}` }] };
  }
}

function memoryOf(session: Session): Memory {
  if (session.run) return readPin<Memory>(session.run, "memory");
  return session.insideRun
    ? { entries: [], skipped: [{ source: "memory", text: "skipped: the run that pinned it has ended" }] }
    : loadMemory(session);
}

function instructionsOf({ run, insideRun, project }: Session): Instructions[] {
  if (run) return readPin<Instructions[]>(run, "instructions");
  return insideRun ? [] : readInstructions(project);
}

function earlierAnswers({ journal }: Session): MemoryEntry[] {
  if (journal.task === undefined) return [];
  return journal.state().requests.flatMap(({ id, topic, status, summary, answer, withheld, by }) =>
    topic === "question" && status === "answered" && answer !== undefined && !withheld
      ? {
          source: `${id}, answered by ${by}`,
          author: "operator",
          topic: "",
          question: summary,
          text: answer,
          remembered: true,
        }
      : [],
  );
}
