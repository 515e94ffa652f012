import type { Evidence } from "../journal/events/question.ts";

export interface Question {
  /** As it was asked, preamble included. */
  text: string;
  options: string[];
}

export interface Candidate {
  value: string;
  evidence: Evidence[];
}

export interface RungResult {
  /** Set only when the rung proves exactly one answer. With options it is one of them, verbatim. */
  answer?: Candidate;
  /** The values that it found and could not choose between. They travel up with the question. */
  candidates: Candidate[];
  /** Related lines that prove nothing, and notes on what was skipped, for rungs 4 and 5. */
  notes: Evidence[];
}

/** A file of standing instructions, `AGENTS.md` or `CLAUDE.md`, as the run pinned it. */
export interface Instructions {
  /** Relative to the project. */
  file: string;
  text: string;
}

export interface ProjectResult extends RungResult {
  /** What kind of answer it is: a fact of the project, the way it does things, or a rule in its instructions. */
  basis?: "fact" | "convention" | "rule";
  /** Set when the candidates are TCP ports of one service, which a probe may choose between. */
  portsOf?: { service: string; protocol?: string };
}
