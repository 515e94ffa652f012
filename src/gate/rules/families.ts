import { vercel } from "./platforms/vercel.ts";
import { npm } from "./publishing/javascript.ts";
import type { Family } from "./rule.ts";
import { vault } from "./secrets/vault.ts";

export const FAMILIES: readonly Family[] = [vercel, vault, npm];
