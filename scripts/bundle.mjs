// Builds dist/: the command line as ESM chunks that load on demand, and the guard as CommonJS behind a small loader.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
const read = (file) => readFileSync(path.resolve(root, file), "utf8");
const { dependencies } = JSON.parse(read("package.json"));

/** Every command loads these, and one file loads faster than a package does. */
const INLINED = ["@noble/hashes", "chalk", "commander", "fastest-levenshtein", "unbash", "valibot"];

function buildDigest() {
  const sources = readdirSync(path.join(root, "src"), { recursive: true }).filter((file) => file.endsWith(".ts"));
  const inputs = ["package.json", "scripts/bundle.mjs", ...sources.sort().map((file) => `src/${file}`)];
  return createHash("sha256").update(inputs.map(read).join("\0")).digest("hex").slice(0, 16);
}

/** A rule's examples serve the tests and the manual. Formatted code closes the property at the indent that opened it. */
const withoutExamples = {
  name: "without-examples",
  setup: (bundler) =>
    bundler.onLoad({ filter: /\/src\/gate\/rules\/.*\.ts$/ }, ({ path: file }) => ({
      loader: "ts",
      contents: read(file).replace(/^( +)examples: \{(?:.*\},|\n(?:\1 .*\n)+\1\},)$/gm, ""),
    })),
};

/** The guard loads the ladder from the ESM build, and only for a question. */
const ladderOnDemand = {
  name: "ladder-on-demand",
  setup: (bundler) => bundler.onResolve({ filter: /\/ladder\/ask\.ts$/ }, () => ({ path: "./ask.js", external: true })),
};

const shared = {
  absWorkingDir: root,
  outdir: "dist",
  bundle: true,
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  logLevel: "warning",
  define: { "process.env.DR_AUTO_BUILD": JSON.stringify(buildDigest()) },
};

rmSync(path.join(root, "dist"), { recursive: true, force: true });
await Promise.all([
  build({
    ...shared,
    entryPoints: { cli: "src/cli/main.ts", ask: "src/ladder/ask.ts", surface: "src/fix/surface-process.ts" },
    format: "esm",
    splitting: true,
    external: Object.keys(dependencies).filter((name) => !INLINED.includes(name)),
    // Commander is CommonJS, and requires Node's own modules.
    banner: { js: "const require = process.getBuiltinModule;" },
    plugins: [withoutExamples],
  }),
  build({
    ...shared,
    entryPoints: { guard: "src/cli/guard-loader.ts", "guard-code": "src/cli/guard.ts" },
    outExtension: { ".js": ".cjs" },
    format: "cjs",
    minify: true,
    // A script compiled from cached code has no `import()`.
    supported: { "dynamic-import": false },
    define: { ...shared.define, "import.meta.filename": "__filename", "import.meta.dirname": "__dirname" },
    plugins: [withoutExamples, ladderOnDemand],
  }),
]);
