import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { gitOutput } from "../support/git.ts";
import { findCheckout } from "../workspace/locate.ts";

export function isTracked(file: string): boolean {
  const checkout = findCheckout(path.dirname(file));
  const indexFile = checkout && path.join(checkout.gitFolder, "index");
  if (!indexFile || !existsSync(indexFile)) return false;
  // Before version 4, an index that is neither split nor sparse spells out each path, which spares a hook from starting git.
  const index = readFileSync(indexFile);
  const spellsPaths =
    index.length > 8 && index.readUInt32BE(4) < 4 && !index.includes("link\0") && !index.includes("sdir\0");
  if (spellsPaths && !index.includes(path.basename(file))) return false;
  return gitOutput(path.dirname(file), ["ls-files", "--", path.basename(file)]) !== "";
}
