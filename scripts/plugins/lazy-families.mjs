// Building every tool's rules takes longer than judging a command. In the guard, `by-tool.ts` is replaced by a table,
// worked out here from the real rules, that builds a family only when one of its tools is met.
import { readFileSync } from "node:fs";
import path from "node:path";
import { build } from "esbuild";

export const lazyFamilies = {
  name: "lazy-families",
  setup: (bundler) =>
    bundler.onLoad({ filter: /\/gate\/rules\/by-tool\.ts$/ }, async ({ path: file }) => {
      const resolveDir = path.resolve(bundler.initialOptions.absWorkingDir, path.dirname(file));
      const { FAMILIES, modules } = await loadRules(resolveDir);
      const loaders = FAMILIES.map((family) => `() => ${expressionFor(family, modules)}`);
      const positions = {};
      for (const [position, { tools }] of FAMILIES.entries()) {
        for (const tool of new Set(tools)) positions[tool] = [...(positions[tool] ?? []), position];
      }
      // The table is searched as text: to parse all of it for one tool takes over half a millisecond.
      return {
        resolveDir,
        contents: `const LOADERS = [${loaders}];
          const POSITIONS = ${JSON.stringify(JSON.stringify(positions))};
          exports.familiesOf = (tool) => {
            const key = JSON.stringify(tool) + ":[";
            const at = POSITIONS.indexOf(key);
            if (at < 0) return [];
            return POSITIONS.slice(at + key.length, POSITIONS.indexOf("]", at + key.length)).split(",").map((n) => LOADERS[n]());
          };`,
      };
    }),
};

async function loadRules(folder) {
  const files = [...readFileSync(`${folder}/families.ts`, "utf8").matchAll(/^import \{[^}]*\} from "(.*)";$/gm)];
  const entries = files.map(([, file]) => `["${file}", require("${file}")]`);
  const contents = `export { FAMILIES } from "./families.ts"; export const modules = [${entries}];`;
  const options = { bundle: true, write: false, format: "esm", platform: "node", mainFields: ["module", "main"] };
  const { outputFiles } = await build({ ...options, stdin: { contents, resolveDir: folder } });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`);
}

function expressionFor(family, modules) {
  for (const [file, exports] of modules) {
    for (const [name, value] of Object.entries(exports)) {
      if (value === family) return `require("${file}").${name}`;
      if (Array.isArray(value) && value.includes(family)) return `require("${file}").${name}[${value.indexOf(family)}]`;
    }
  }
  throw new Error(`the family of ${family.tools[0]} must be exported by a module that families.ts imports`);
}
