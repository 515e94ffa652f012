// An everyday command touches a third of the guard's modules. This turns each into CommonJS that loads an import at its
// first use, so that the rest are never run, and take no room in the cached code.
import { readFileSync } from "node:fs";
import path from "node:path";
import { transform } from "esbuild";
import { withoutExamples } from "./rule-examples.mjs";

const FIRST_OWN_LINE = /^var (\w+_exports = \{\};|import_\w+ = )/m;
const EXPORTS =
  /^var \w+_exports = \{\};\n(?:__export\(\w+, \{\n([^}]*)\}\);\n)?module\.exports = __toCommonJS\(\w+\);$/m;
const IMPORT = /^var (import_\w+) = (__toESM\()?(require\("[^"]+"\)).*;$/gm;

export const lazyModules = {
  name: "lazy-modules",
  setup(bundler) {
    const { absWorkingDir, target, define, supported } = bundler.initialOptions;
    // Outside the file namespace, a module is not held to its package's `"type": "module"`.
    bundler.onResolve({ filter: /\.ts$/ }, ({ path: name, resolveDir }) => {
      const file = path.resolve(resolveDir, name);
      // As ESM, it takes only SHA-256 from its library.
      if (file.endsWith("/support/hash.ts")) return undefined;
      return { path: path.relative(absWorkingDir, file), namespace: "lazy" };
    });
    bundler.onLoad({ filter: /./, namespace: "lazy" }, async ({ path: name }) => {
      const file = path.resolve(absWorkingDir, name);
      const source = withoutExamples(file, readFileSync(file, "utf8"));
      const { code } = await transform(source, { loader: "ts", format: "cjs", target, define, supported });
      return { contents: deferImports(plainExports(code)), loader: "js", resolveDir: path.dirname(file) };
    });
  },
};

/** Drops the transform's helpers, which would define each export with a call of its own. */
function plainExports(code) {
  return code.slice(Math.max(0, code.search(FIRST_OWN_LINE))).replace(EXPORTS, (_, list = "") => {
    const getters = list.replace(/([\w$]+): \(\) => ([\w$.]+)/g, "get $1() { return $2; }");
    return `module.exports = { __proto__: null, ${getters} };`;
  });
}

function deferImports(code) {
  let deferred = code;
  for (const [line, name, hasDefault, load] of code.matchAll(IMPORT)) {
    // Only CommonJS modules, such as node:path, are imported by default.
    const use = new RegExp(`\\b${name}${hasDefault ? "(?:\\.default\\b)?" : ""}(?=[.)(])`, "g");
    deferred = deferred.replace(line, `var ${name};`).replace(use, `(${name} ??= ${load})`);
  }
  return deferred.replaceAll(/__toESM\((require\("[^"]+"\))[^)]*\)/g, "$1");
}
