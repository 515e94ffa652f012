// Starts the guard from V8's compiled code, kept from earlier calls. Compiling it takes longer than running it.
import { readFileSync } from "node:fs";
import path from "node:path";
import { Script } from "node:vm";
import { readCache, writeCache } from "../support/cache.ts";

/** The cache holds only the functions that have run, so one call in this many adds its own. */
const REFRESH_EVERY = 16;

const filename = path.join(import.meta.dirname, "guard-code.cjs");
const entry = `guard-${process.versions.v8}-${process.arch}`;
const cachedData = readCache(process.env, entry);
const script = new Script(readFileSync(filename, "ascii"), { filename, cachedData });

function keepCode(): void {
  if (!cachedData || script.cachedDataRejected || Math.random() * REFRESH_EVERY < 1)
    writeCache(process.env, entry, script.createCachedData());
}

// Nearly every module asks for node:fs or node:path, and `require` is slow even for a module that it has.
const loaded: Record<string, unknown> = {};
function load(name: string): unknown {
  loaded[name] ??= require(name);
  return loaded[name];
}

script.runInThisContext()(load, filename, keepCode);
