import type { Family } from "../rule.ts";

export const vercel: Family = {
  tools: ["vercel"],
  readOnly: ["ls", "list", "inspect", "logs", "whoami", "dev", "build", "pull"],
  rules: [
    {
      id: "vercel.deploy",
      class: "prod-deploy",
      reason: "Changes what the production site serves.",
      commands: ["$", "deploy"],
      flags: ["--prod"],
      examples: { gated: ["vercel --prod", "vercel deploy --prod"], allowed: ["vercel", "vercel build --prod"] },
    },
  ],
};
