import path from "node:path";
import { build } from "esbuild";
import { packageRoot } from "../support/sandbox.ts";

/** Builds `writer <name> <count>`, which appends records and acknowledges each on stdout. */
export async function buildWriter(box) {
  const outfile = path.join(box.base, "writer.cjs");
  const contents = `
    import { writeSync } from "node:fs";
    import { Journal } from "./src/journal/journal.ts";
    const [name, count] = process.argv.slice(2);
    const journal = new Journal(process.cwd(), "DEV-0001");
    for (let index = 0; index < Number(count); index++) {
      journal.append({ type: "budget.spent", source: name + "." + index, turns: 0 });
      writeSync(1, name + "." + index + "\\n");
    }`;
  await build({
    stdin: { contents, resolveDir: packageRoot },
    bundle: true,
    platform: "node",
    outfile,
    logLevel: "error",
  });
  return outfile;
}
