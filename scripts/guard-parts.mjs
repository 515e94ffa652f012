// A hook pays for each byte of code and cache that it reads, whether or not it runs it. So the guard is built in parts,
// and `src/cli/guard-loader.ts` reads a part when one of its modules is first used.
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { build } from "esbuild";

/** The first part with a prefix that fits a module's path below `src/` takes it. Any split works: only speed differs. */
const PARTS = {
  core: [
    ...["gate/rules/guess/everyday", "gate/rules/guess/own-program", "gate/rules/infrastructure/remote-host"],
    ...["gate/rules/git/read-only", "gate/rules/files/globs", "gate/rules/files/paths"],
    ...["operator/authorise", "run/shim-call"],
  ],
  followers: [
    ...["gate/code/frameworks", "gate/code/interpreters", "gate/runners/just/run", "gate/runners/make/run"],
    ...["environments", "followers", "package-runners", "remote", "repeaters", "shells", "wrappers"].map(
      (name) => `gate/launch/${name}`,
    ),
  ],
  code: ["gate/code/"],
  recipes: ["gate/runners/just/", "gate/runners/make/"],
  rare: ["operator/", "ladder/", "run/", "hosts/questions", "hosts/hooks/question-hooks"],
};

/** Of the modules that `PARTS` leaves, each folder of rules is a part of its own. */
function partOf(file) {
  const named = Object.keys(PARTS).find((part) => PARTS[part].some((prefix) => file.startsWith(`src/${prefix}`)));
  if (named) return named;
  if (file.startsWith("src/gate/runners/")) return "followers";
  const family = file.match(/^src\/gate\/rules\/([\w-]+)\//)?.[1];
  return family ? `rules-${family}` : "core";
}

const sourcePath = (input) => input.replace(/^lazy:/, "");

/** Builds `entry` with `options` into one file for each part. Each file is a function that returns the part's table of modules. */
export async function buildInParts(entry, folder, options) {
  const { metafile } = await build({ ...options, entryPoints: [entry], write: false, metafile: true });
  const wanted = Object.entries(metafile.inputs).flatMap(([importer, { imports }]) =>
    imports
      .filter(({ external }) => !external)
      .map(({ path: input }) => sourcePath(input))
      .filter((file) => partOf(file) !== partOf(sourcePath(importer))),
  );
  const offered = [...new Set([entry, ...wanted])];
  const { outputFiles } = await build({
    ...options,
    entryPoints: [...new Set(offered.map(partOf))].map((part) => ({ in: `part:${part}`, out: part })),
    outdir: folder,
    write: false,
    banner: { js: '(function (require, __filename, keepCode) {"use strict"; const module = {};' },
    footer: { js: "return module.exports})" },
    plugins: [linkParts(offered), ...options.plugins],
  });
  mkdirSync(path.join(options.absWorkingDir, folder), { recursive: true });
  for (const file of outputFiles) writeFileSync(file.path, asAscii(file.text));
}

/** An import of another part's module becomes `require("part#module")`, which the loader answers. */
function linkParts(offered) {
  return {
    name: "link-parts",
    setup(bundler) {
      const root = bundler.initialOptions.absWorkingDir;
      bundler.onResolve({ filter: /^part:/ }, ({ path: name }) => ({ path: name.slice(5), namespace: "part" }));
      bundler.onLoad({ filter: /./, namespace: "part" }, ({ path: part }) => {
        const rows = offered
          .filter((file) => partOf(file) === part)
          .map((file) => `case "${file}": return require("./${file}");`);
        return { contents: `module.exports = (file) => { switch (file) { ${rows.join("")} } };`, resolveDir: root };
      });
      bundler.onResolve({ filter: /\.ts$/ }, ({ path: name, resolveDir, importer, namespace }) => {
        const file = path.relative(root, path.resolve(resolveDir, name));
        if (namespace === "part" || !offered.includes(file)) return undefined;
        const isOwn = partOf(file) === partOf(path.relative(root, path.resolve(root, importer)));
        return isOwn ? undefined : { path: `${partOf(file)}#${file}`, external: true };
      });
    },
  };
}

/** Text that is all ASCII is read without decoding. The bundler escapes the rest everywhere but in regular expressions. */
function asAscii(code) {
  return code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
