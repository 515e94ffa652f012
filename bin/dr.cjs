#!/usr/bin/env node
if (process.argv[2] === "hook" && !process.argv.includes("-h") && !process.argv.includes("--help"))
  require("../dist/guard.cjs");
else import("../dist/cli.js").then((cli) => cli.main());
