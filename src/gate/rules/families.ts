import { fileFamilies } from "./files/index.ts";
import { gitFamilies } from "./git/index.ts";
import { vercel } from "./platforms/vercel.ts";
import { npm } from "./publishing/javascript.ts";
import type { Family } from "./rule.ts";
import { vault } from "./secrets/vault.ts";

export const FAMILIES: readonly Family[] = [...gitFamilies, ...fileFamilies, vercel, vault, npm];
