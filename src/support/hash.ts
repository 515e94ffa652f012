import { sha256 as portableSha256 } from "@noble/hashes/sha2.js";

/** Up to this length, hashing in JavaScript takes less time than loading node:crypto, which every hook call would. */
const SHORT = 16 * 1024;

export function sha256(contents: string | Uint8Array): string {
  if (contents.length <= SHORT) return Buffer.from(portableSha256(Buffer.from(contents))).toString("hex");
  return process.getBuiltinModule("node:crypto").createHash("sha256").update(contents).digest("hex");
}

export function randomHex(digits: number): string {
  return process.getBuiltinModule("node:crypto").randomBytes(digits).toString("hex").slice(0, digits);
}
