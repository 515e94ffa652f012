// Starts the guard from V8's compiled code, kept from an earlier call. Compiling it takes longer than running it.
import { readFileSync } from "node:fs";
import path from "node:path";
import { Script } from "node:vm";
import { readCache, writeCache } from "../support/cache.ts";

const filename = path.join(import.meta.dirname, "guard-code.cjs");
const entry = `guard-${process.argv[2]}-${process.versions.v8}-${process.arch}`;
const cachedData = readCache(process.env, entry);
const script = new Script(readFileSync(filename, "ascii"), { filename, cachedData });
// At the end, the cache also holds the functions that this call compiled on demand.
// A gated call is rare, and has its caller's environment, whose home may be a test's.
if ((!cachedData || script.cachedDataRejected) && process.argv[2] !== "shim-run")
  process.once("exit", () => writeCache(process.env, entry, script.createCachedData()));
script.runInThisContext()(require, filename);
