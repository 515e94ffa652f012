// Starts the guard's parts from V8's compiled code, kept from earlier calls. Compiling takes longer than running it.
import { readFileSync } from "node:fs";
import { Script } from "node:vm";
import { BUILD, readCache, writeCache } from "../support/cache.ts";

/** A part's cache holds only the functions that have run, so one call in this many adds its own. */
const REFRESH_EVERY = 16;

interface Part {
  script: Script;
  entry: string;
  isCached: boolean;
  moduleAt(file: string): unknown;
}

const parts: Record<string, Part> = {};
// Nearly every module asks for node:fs or node:path, and `require` is slow even for a module that it has.
const loaded: Record<string, unknown> = {};

/** Takes `part#file` for one of the guard's own modules. */
function load(name: string): unknown {
  const [part = "", file] = name.split("#");
  if (file) parts[part] ??= openPart(part);
  loaded[name] ??= file ? parts[part]?.moduleAt(file) : (process.getBuiltinModule(name) ?? require(name));
  return loaded[name];
}

function openPart(name: string): Part {
  const filename = `${import.meta.dirname}/guard-${BUILD}/${name}.cjs`;
  const entry = `${name}-${process.versions.v8}-${process.arch}`;
  const cachedData = readCache(process.env, entry);
  const script = new Script(readFileSync(filename, "ascii"), { filename, cachedData });
  const moduleAt = script.runInThisContext()(load, import.meta.filename, keepCode);
  return { script, entry, isCached: script.cachedDataRejected === false, moduleAt };
}

function keepCode(): void {
  const used = Object.values(parts);
  if (used.every(({ isCached }) => isCached) && Math.random() * REFRESH_EVERY >= 1) return;
  for (const { script, entry } of used) writeCache(process.env, entry, script.createCachedData());
}

load("core#src/cli/guard.ts");
