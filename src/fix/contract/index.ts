import { execa } from "execa";
import { packageFile } from "../../support/environment.ts";
import { formatBytes, MEGABYTE } from "../../support/files.ts";
import { MINUTE } from "../../support/time.ts";
import type { Comparison, Edit } from "./compare.ts";

const MAX_FILE_BYTES = 4 * MEGABYTE;

/** Compares a file's public surface on each side of a fix. A crash or a timeout gives `unknown`. */
export async function checkContract(file: string, before: Buffer, after: Buffer): Promise<Comparison> {
  if (Math.max(before.length, after.length) > MAX_FILE_BYTES)
    return { reason: "unknown", detail: `it is larger than the limit of ${formatBytes(MAX_FILE_BYTES)}` };
  const decoder = new TextDecoder();
  const edit: Edit = { file, before: decoder.decode(before), after: decoder.decode(after) };
  // V8's optimising compiler spends seconds on the grammars, and only a flag at start-up turns it off.
  const result = await execa(process.execPath, ["--liftoff-only", packageFile("dist", "surface.js")], {
    input: JSON.stringify(edit),
    timeout: MINUTE,
    reject: false,
  });
  if (!result.failed) return JSON.parse(result.stdout) as Comparison;
  const cause = result.timedOut ? "it took more than a minute" : /^\w*Error\b.*/m.exec(result.stderr)?.[0];
  return { reason: "unknown", detail: `the parser failed on it (${cause ?? result.signal ?? result.exitCode})` };
}
