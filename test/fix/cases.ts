import fs from "node:fs";
import path from "node:path";

const EDIT = /«([^→»]*)→([^»]*)»/g;

/**
 * Reads the model-labelled cases of a file in fixtures/. Each begins `=== <reason> | <file> | <why>`, with
 * ` | <symbol>` where the verdict must name one. The file's text follows, and `«old→new»` marks what the fix changes.
 */
export function readCases(name) {
  const text = fs.readFileSync(path.join(import.meta.dirname, "fixtures", name), "utf8");
  return text
    .split(/^=== /m)
    .slice(1)
    .map((block) => {
      const [heading, ...lines] = block.split("\n");
      const [reason, file, why, symbol] = heading.split(" | ");
      const side = (group) => `${lines.join("\n").replace(EDIT, group).trim()}\n`.trimStart();
      return { reason, file, why, symbol, before: side("$1"), after: side("$2") };
    });
}
