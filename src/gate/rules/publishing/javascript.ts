import { listed, postRule } from "../kinds.ts";
import type { Call, Family } from "../rule.ts";
import { publicDestination } from "../targets/destination.ts";
import { setting } from "../targets/settings.ts";

const CHANGES = [
  "publish|unpublish|deprecate|undeprecate",
  "dist-tag|dist-tags|tag|owner add|rm|remove",
  "access public|set|grant|revoke",
];

function configuredRegistry(call: Call): string | undefined {
  const { npm_config_registry: lower, NPM_CONFIG_REGISTRY: upper } = call.env;
  return setting(call, "package.json", "registry") ?? lower ?? upper ?? setting(call, ".npmrc", "registry");
}

export const npm: Family = {
  tools: ["npm", "pnpm", "yarn", "bun"],
  valueFlags: ["--registry", "--filter", "-F", "--workspace", "--prefix", "-C", "--cwd", "--tag", "--access"],
  rules: [
    postRule({
      id: "npm.publish",
      reason: "Changes what a package registry offers to everyone.",
      commands: [...CHANGES, "npm publish", "npm tag add|remove", "workspace|workspaces|recursive ** publish"],
      when: ({ args }) => !args.is("run|run-script|exec|view|info|help|search|install|add"),
      target: (call) => publicDestination(call, configuredRegistry(call)),
      examples: {
        gated: ["npm publish", "pnpm -r publish", "yarn npm publish", "npm dist-tag add acme@2.0.0 latest"],
        allowed: ["npm publish --dry-run", "npm pack", "npm publish --registry http://localhost:4873"],
      },
    }),
  ],
};

export const javascriptReleases: Family = listed(
  [
    postRule({
      id: "javascript.release",
      reason: "Publishes a release that others may install.",
      commands: {
        changeset: ["publish"],
        lerna: ["publish"],
        rush: ["publish"],
        nx: ["release $", "release publish|major|minor|patch|*.*.*"],
        np: ["**"],
        "release-it": ["**"],
        "semantic-release": ["$", "publish|version"],
        auto: ["shipit|release|canary|latest|next"],
        jsr: ["publish"],
        deno: ["publish"],
        vsce: ["publish|unpublish"],
        ovsx: ["publish"],
        "web-ext": ["sign"],
        "chrome-webstore-upload": ["**"],
        "electron-forge": ["publish"],
        eas: ["submit"],
        expo: ["publish"],
      },
      unless: ["-d", "--preview", "--noop", "--print", "--skip-publish", "--release-version", "--changelog"],
      target: (call) => publicDestination(call),
      examples: {
        gated: ["changeset publish", "semantic-release", "vsce publish"],
        allowed: ["changeset version", "semantic-release --dry-run", "vsce package"],
      },
    }),
  ],
  { valueFlags: ["--registry"] },
);
