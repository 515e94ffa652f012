import type { Instructions, ProjectResult, Question } from "../types.ts";
import { nothing, type Topic } from "./facts.ts";
import { type Reading, readQuestion } from "./question/reading.ts";
import { withRules } from "./rules.ts";
import { commands } from "./topics/commands.ts";
import { conventions } from "./topics/conventions.ts";
import { database } from "./topics/database.ts";
import { identity } from "./topics/identity.ts";
import { licence } from "./topics/licence.ts";
import { limits } from "./topics/limits.ts";
import { locations } from "./topics/locations.ts";
import { ports } from "./topics/ports.ts";
import { presence } from "./topics/presence.ts";
import { describedSetting } from "./topics/settings/described.ts";
import { bareVariable, namedSetting, unsetVariable } from "./topics/settings/named.ts";
import { style } from "./topics/style.ts";
import { symbols } from "./topics/symbols.ts";
import { tools } from "./topics/tools.ts";
import { versions } from "./topics/versions.ts";
import { IncompleteReading, Tree } from "./tree/tree.ts";

export { readInstructions } from "./instructions.ts";
export { relevantFiles } from "./relevant-files.ts";

export interface ProjectSource {
  project: string;
  instructions: Instructions[];
}

/** The first topic that recognises a question decides it, so the more specific come first. */
const TOPICS: (Topic | typeof commands)[] = [
  bareVariable,
  unsetVariable,
  symbols,
  locations,
  ports,
  versions,
  licence,
  presence,
  commands,
  style,
  database,
  identity,
  conventions,
  limits,
  tools,
  namedSetting,
  describedSetting,
];

/** Rung 1: what the project's own files prove. */
export async function askProject(question: Question, source: ProjectSource): Promise<ProjectResult> {
  const reading = readQuestion(question);
  const found = reading.stance === "wish" ? nothing() : fromFiles(reading, source);
  return withRules(found, question, reading, source.instructions);
}

function fromFiles(reading: Reading, { project, instructions }: ProjectSource): ProjectResult {
  try {
    const tree = new Tree(project);
    const result = TOPICS.reduce<ProjectResult | undefined>(
      (found, topic) => found ?? topic(reading, tree, instructions),
      undefined,
    );
    return { ...(result ?? nothing()), notes: [...(result?.notes ?? []), ...tree.notes] };
  } catch (error) {
    if (!(error instanceof IncompleteReading)) throw error;
    return { candidates: [], notes: [{ source: "project", text: `no answer, because ${error.message}` }] };
  }
}
