import { FAMILIES } from "./families.ts";
import type { Family } from "./rule.ts";

/** The guard's bundle has a lazy form of this function, from scripts/plugins/lazy-families.mjs. */
export function familiesOf(tool: string): Family[] {
  return FAMILIES.filter(({ tools }) => tools.includes(tool));
}
