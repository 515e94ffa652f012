#!/usr/bin/env node
const { readFileSync } = process.getBuiltinModule("node:fs");

if (process.argv[2] === "hook" && !process.argv.includes("-h") && !process.argv.includes("--help")) {
  try {
    startGuard();
  } catch (error) {
    process.stderr.write(`dr-auto could not start; install it again. ${error.message}\n`);
    // A host lets the call through on any failure but status 2. At the end of a turn, that status would start another.
    process.exitCode = endsTurn() ? 1 : 2;
  }
} else import("../dist/cli.js").then((cli) => cli.main());

/** `require` would add most of a millisecond to every tool call, in resolving a path that is known. */
function startGuard() {
  const folder = `${__dirname}/../dist`;
  const file = `${folder}/guard.cjs`;
  const source = `(function (require, __filename, __dirname) {${readFileSync(file, "utf8")}})`;
  process.getBuiltinModule("node:vm").runInThisContext(source, file)(require, file, folder);
}

function endsTurn() {
  try {
    return ["Stop", "AfterAgent"].includes(JSON.parse(readFileSync(0, "utf8")).hook_event_name);
  } catch {
    return false;
  }
}
