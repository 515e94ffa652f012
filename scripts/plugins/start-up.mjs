// Bundler plugins that each take a millisecond or more off the start of a hook.
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

/** The guard loads the ladder from the ESM build, and only for a question. */
export const ladderOnDemand = {
  name: "ladder-on-demand",
  setup: (bundler) => bundler.onResolve({ filter: /\/ladder\/ask\.ts$/ }, () => ({ path: "./ask.js", external: true })),
};

/** Text that is all ASCII is read without decoding. The bundler escapes the rest everywhere but in regular expressions. */
export const asciiOnly = {
  name: "ascii-only",
  setup(bundler) {
    const { absWorkingDir, outdir, entryPoints } = bundler.initialOptions;
    const file = path.join(absWorkingDir, outdir, `${Object.keys(entryPoints)[0]}.cjs`);
    const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
    bundler.onEnd(({ errors }) => {
      if (errors.length === 0) writeFileSync(file, readFileSync(file, "utf8").replace(/[\u0080-\uffff]/g, escaped));
    });
  },
};
