// Builds dist/: the command line as ESM chunks that load on demand, and the guard as CommonJS parts behind a small loader.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { buildInParts } from "./guard-parts.mjs";
import { lazyFamilies } from "./plugins/lazy-families.mjs";
import { lazyModules } from "./plugins/lazy-modules.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const read = (file) => readFileSync(path.resolve(root, file), "utf8");
const { dependencies } = JSON.parse(read("package.json"));

/** A bundle holds the packages that it always loads, since one file loads faster than a package does. */
const packagesBut = (...inlined) => Object.keys(dependencies).filter((name) => !inlined.includes(name));

function buildDigest() {
  const filesIn = (folder) =>
    readdirSync(path.join(root, folder), { recursive: true }).map((file) => `${folder}/${file}`);
  const sources = ["src", "scripts"].flatMap(filesIn).filter((file) => /\.(ts|mjs)$/.test(file));
  const inputs = ["package.json", ...sources.sort()];
  return createHash("sha256").update(inputs.map(read).join("\0")).digest("hex").slice(0, 16);
}

/** The guard loads the ladder from the ESM build, and only for a question. The path holds from `bin/` too. */
const ladderOnDemand = {
  name: "ladder-on-demand",
  setup: (bundler) =>
    bundler.onResolve({ filter: /\/ladder\/ask\.ts$/ }, () => ({ path: "../dist/ask.js", external: true })),
};

/** For a default import, the bundler would copy each of the module's properties at every start. */
const plainPath = {
  name: "plain-path",
  setup(bundler) {
    bundler.onResolve({ filter: /^node:path$/ }, () => ({ path: "path", namespace: "plain" }));
    bundler.onLoad({ filter: /./, namespace: "plain" }, () => ({
      contents: 'export default process.getBuiltinModule("node:path");',
    }));
  },
};

const digest = buildDigest();
const shared = {
  absWorkingDir: root,
  outdir: "dist",
  bundle: true,
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  logLevel: "warning",
  define: { "process.env.DR_AUTO_BUILD": JSON.stringify(digest) },
};
const guard = {
  ...shared,
  outExtension: { ".js": ".cjs" },
  format: "cjs",
  minify: true,
  external: packagesBut("@noble/hashes", "unbash"),
  define: { ...shared.define, "import.meta.filename": "__filename", "import.meta.dirname": "__dirname" },
};

rmSync(path.join(root, "dist"), { recursive: true, force: true });
await Promise.all([
  build({
    ...shared,
    entryPoints: { cli: "src/cli/main.ts", ask: "src/ladder/ask.ts", surface: "src/fix/surface-process.ts" },
    format: "esm",
    splitting: true,
    minifyWhitespace: true,
    external: packagesBut("@noble/hashes", "chalk", "commander", "fastest-levenshtein", "unbash", "valibot"),
    // Commander is CommonJS, and requires Node's own modules.
    banner: { js: "const require = process.getBuiltinModule;" },
  }),
  build({ ...guard, entryPoints: { guard: "src/cli/guard-loader.ts" }, plugins: [plainPath] }),
  buildInParts("src/cli/guard.ts", `dist/guard-${digest}`, {
    ...guard,
    // A script compiled from cached code has no `import()`.
    supported: { "dynamic-import": false },
    plugins: [ladderOnDemand, lazyFamilies, lazyModules],
  }),
]);
