import type { CheckResult } from "../journal/events/run.ts";
import { code, inline, withBullets } from "./markdown.ts";

export interface ProbeResult {
  name: string;
  passed: boolean;
  output: string;
}

const OUTPUT_LINES = 5;

/** Markdown list items. A failure comes with the last lines of its output. */
export function checkItems(checks: CheckResult[], probes: ProbeResult[]): string[] {
  return [
    ...checks.map(({ command, exit, output }) =>
      exit === 0 ? `${code(command)} passed` : withBullets(`${code(command)} failed with exit ${exit}`, tail(output)),
    ),
    ...probes.map(({ name, passed, output }) =>
      passed ? `Probe ${inline(name)} passed` : withBullets(`Probe ${inline(name)} failed`, tail(output)),
    ),
  ];
}

function tail(output: string): string[] {
  const lines = output.split("\n").filter((line) => line.trim());
  return lines.slice(-OUTPUT_LINES).map((line) => code(line, 200));
}
