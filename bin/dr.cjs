#!/usr/bin/env node
if (process.argv[2] === "hook" && !process.argv.some((word) => /^(-h|--help)$/.test(word)))
  require("../dist/guard.cjs");
else import("../dist/cli.js").then((cli) => cli.main());
