import type { RuleInfo } from "./rule.ts";

export const mcpRule: RuleInfo = {
  id: "mcp.post",
  class: "public-post",
  reason: "Sends a message that other people will read.",
  examples: { gated: [], allowed: [] },
};
