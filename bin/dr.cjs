#!/usr/bin/env node
if (process.argv[2] === "hook" && !process.argv.includes("-h") && !process.argv.includes("--help")) {
  // `require` would add most of a millisecond to every tool call, in resolving a path that is known.
  const folder = `${__dirname}/../dist`;
  const file = `${folder}/guard.cjs`;
  const source = process.getBuiltinModule("node:fs").readFileSync(file, "utf8");
  const { runInThisContext } = process.getBuiltinModule("node:vm");
  runInThisContext(`(function (require, __filename, __dirname) {${source}})`, file)(require, file, folder);
} else import("../dist/cli.js").then((cli) => cli.main());
