import type { Family } from "../rule.ts";

export const npm: Family = {
  tools: ["npm", "pnpm", "yarn", "bun"],
  rules: [
    {
      id: "npm.publish",
      class: "public-post",
      reason: "Changes what a package registry offers to everyone.",
      commands: ["publish|unpublish|deprecate"],
      examples: { gated: ["npm publish"], allowed: ["npm publish --dry-run", "npm pack"] },
    },
  ],
};
