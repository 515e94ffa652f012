import type { Environment } from "../../support/environment.ts";
import type { Instructions, ProjectResult, Question } from "../types.ts";
import { nothing, type Topic } from "./facts.ts";
import { type Reading, readQuestion } from "./question/reading.ts";
import { commands } from "./topics/commands.ts";
import { ports } from "./topics/ports.ts";
import { describedSetting, namedSetting } from "./topics/settings.ts";
import { tools } from "./topics/tools.ts";
import { versions } from "./topics/versions.ts";
import { IncompleteReading, Tree } from "./tree/tree.ts";

export { readInstructions } from "./instructions.ts";
export { relevantFiles } from "./relevant-files.ts";

export interface ProjectSource {
  project: string;
  env: Environment;
  instructions: Instructions[];
}

/** The first topic that recognises a question decides it, so the more specific come first. */
const TOPICS: Topic[] = [ports, versions, commands, tools, namedSetting, describedSetting];

/** Rung 1: what the project's own files prove. */
export async function askProject(question: Question, source: ProjectSource): Promise<ProjectResult> {
  const reading = readQuestion(question);
  if (reading.stance === "wish") return nothing();
  try {
    const tree = new Tree(source.project);
    const result = fromFacts(reading, tree);
    return { ...result, notes: [...result.notes, ...tree.notes] };
  } catch (error) {
    if (!(error instanceof IncompleteReading)) throw error;
    return { candidates: [], notes: [{ source: "project", text: `no answer, because ${error.message}` }] };
  }
}

function fromFacts(reading: Reading, tree: Tree): ProjectResult {
  for (const topic of TOPICS) {
    const result = topic(reading, tree);
    if (result) return result;
  }
  return nothing();
}
