// Builds dist/: the command line as ESM chunks that load on demand, and the guard as one small CommonJS file.
import { rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
const shared = { absWorkingDir: root, bundle: true, platform: "node", target: "node20", logLevel: "warning" };

// The guard loads these from the ESM build, and only when a call needs them.
const onDemand = { "ladder/ask.ts": "ask" };
const loadOnDemand = {
  name: "load-on-demand",
  setup(bundler) {
    for (const [source, entry] of Object.entries(onDemand)) {
      bundler.onResolve({ filter: new RegExp(`/${source}$`) }, () => ({ path: `./${entry}.js`, external: true }));
    }
  },
};

rmSync(`${root}dist`, { recursive: true, force: true });
await Promise.all([
  build({
    ...shared,
    entryPoints: { cli: "src/cli/main.ts", ask: "src/ladder/ask.ts", surface: "src/fix/surface-process.ts" },
    outdir: "dist",
    format: "esm",
    splitting: true,
    packages: "external",
  }),
  build({
    ...shared,
    entryPoints: { guard: "src/cli/guard.ts" },
    outdir: "dist",
    outExtension: { ".js": ".cjs" },
    format: "cjs",
    minify: true,
    mainFields: ["module", "main"],
    define: { "import.meta.filename": "__filename" },
    plugins: [loadOnDemand],
  }),
]);
