import { assess } from "../../gate/assess.ts";
import { gateContext } from "../../gate/context.ts";
import type { Finding } from "../../gate/types.ts";
import { openSession } from "../../mode/session.ts";
import { EXIT } from "../../support/errors.ts";
import { redact } from "../../support/redact.ts";
import { oneLine, plural } from "../../support/text.ts";
import type { CommonOptions } from "../open.ts";
import { print, printJson } from "../output.ts";

export function gateCommand(text: string, options: CommonOptions): void {
  const { findings } = assess({ kind: "shell", text }, gateContext(openSession({ task: options.task })));
  const gated = findings.length > 0;
  if (options.json) printJson({ verdict: gated ? "gate" : "allow", findings: findings.map(toJson) });
  else if (gated) print([`gate: ${plural(findings.length, "finding")}`, ...findings.map(explain)].join("\n\n"));
  else print("allow: nothing here needs the operator");
  process.exitCode = gated ? EXIT.needsOperator : EXIT.ok;
}

function toJson(finding: Finding): object {
  return {
    class: finding.class,
    rule: finding.rule,
    command: redact(finding.command),
    via: finding.via.map(redact),
    reason: redact(finding.reason),
    target: redact(finding.target) || undefined,
    guessed: finding.guessed || undefined,
  };
}

function explain(finding: Finding): string {
  const rows = { command: finding.command, via: finding.via.join(" → "), target: finding.target, why: finding.reason };
  const lines = Object.entries(rows)
    .filter(([, value]) => value !== "")
    .map(([name, value]) => `  ${name.padEnd(8)} ${oneLine(value, 1000)}`);
  return [`${finding.class} (${finding.rule}${finding.guessed ? ", guessed" : ""})`, ...lines].join("\n");
}
