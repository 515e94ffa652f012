import { readFileSync } from "node:fs";
import path from "node:path";
import { type Environment, stateFolder } from "./environment.ts";
import { writeAtomic } from "./files.ts";

// What hooks keep between calls to start faster. Each entry can be worked out again, so no failure here is an error.
// It lives in the user's state folder, which the gate protects and a repository cannot supply.

/** The bundler puts a digest of the sources here, so that one build never reads another's entries. */
export const BUILD: string = process.env.DR_AUTO_BUILD ?? "source";

export function readCache(env: Environment, name: string): Buffer | undefined {
  try {
    return readFileSync(cacheFile(env, name));
  } catch {
    return undefined;
  }
}

export function writeCache(env: Environment, name: string, contents: string | Uint8Array): void {
  try {
    writeAtomic(cacheFile(env, name), contents, 0o600);
  } catch {}
}

function cacheFile(env: Environment, name: string): string {
  return path.join(stateFolder(env), "cache", BUILD, name);
}
