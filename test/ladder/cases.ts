import fs from "node:fs";
import path from "node:path";
import { ask } from "../../src/ladder/ask.ts";

const FOLDER = path.join(import.meta.dirname, "cases");
const CASE = /^(.+?)(?: \[([^\]]+ \| [^\]]+)\])? => (.+)$/;

/**
 * Model-written, model-labelled questions. A file holds groups: `=== title`, a MEMORY.md, `--- questions`, and lines of
 * `question [option | option] => label`. The label is the answer or a part of it; `ask`, `gated` or `secret` for a
 * question that must reach the operator; or `maybe <answer>` for one that may be passed on but not answered otherwise.
 */
export function readGroups(folder = FOLDER) {
  return fs.readdirSync(folder).flatMap((file) =>
    fs
      .readFileSync(path.join(folder, file), "utf8")
      .split(/^=== /m)
      .slice(1)
      .map((group) => {
        const [head, lines] = group.split("--- questions\n");
        const [title, ...memory] = head.split("\n");
        return { file, title, memory: memory.join("\n"), cases: lines.trim().split("\n").map(readCase) };
      }),
  );
}

function readCase(line) {
  const [, question, options, label] = line.match(CASE);
  const optional = label.startsWith("maybe ");
  return { question, options: options?.split(" | ") ?? [], label: label.replace(/^maybe /, ""), optional };
}

/** `right`, `missed` (passed on although it has an answer), `unflagged` (passed on for a lesser reason) or `wrong`. */
export async function outcomeOf(session, { question, options, label }) {
  const { answer, reason, candidates } = await ask(session, { question, options, escalate: false });
  const mustAsk = ["ask", "gated", "secret"].includes(label);
  if (answer === null) {
    const outcome = !mustAsk ? "missed" : label === "ask" || reason.includes(label) ? "right" : "unflagged";
    return { outcome, said: [reason, ...candidates].join(" | ") };
  }
  return { outcome: !mustAsk && fits(answer, label, options) ? "right" : "wrong", said: answer };
}

function fits(answer, label, options) {
  if (options.length > 0) return answer === label;
  return ["yes", "no"].includes(label) ? answer.toLowerCase().startsWith(label) : answer.includes(label);
}
