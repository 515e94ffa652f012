// A workflow's `uses:` and `environment:` lines reach these rules as programs, with an action's inputs as flags.
import { isProductionLike } from "../../../workspace/config/vocabulary.ts";
import type { Call, Family } from "../rule.ts";
import { productionTarget } from "../targets/deployment.ts";
import { hasWord } from "../targets/names.ts";
import { actionName, acts, DEPLOYING, entryFor, PUBLISHING } from "./known-actions.ts";

/** Words of actions that prepare, check or report on a deployment or a release, and make none. */
const ONLY_ABOUT =
  "setup|install|installer|login|auth|key|keys|check|lint|validate|verify|test|tests|results|report|coverage|status|wait|get|fetch|download|downloader|latest|previous|notes|changelog|draft|drafter|preview|pr|getsentry";

export const workflowActions: Family = {
  tools: ["uses:"],
  shim: false,
  rules: [
    {
      id: "ci.action.deploy",
      class: "prod-deploy",
      reason: "Starts a workflow that deploys to production, or to a target that cannot be shown to be anything else.",
      when: (call) => entryFor(DEPLOYING, call) !== undefined,
      target: (call) => (acts(DEPLOYING, call) ? deployment(call) : undefined),
      examples: {
        gated: [
          {
            command: "git push",
            files: { ".github/workflows/a.yml": "{on: push, jobs: {a: {steps: [uses: actions/deploy-pages@v4]}}}" },
          },
        ],
        allowed: [
          {
            command: "git push",
            files: {
              ".github/workflows/a.yml":
                "{on: push, jobs: {a: {steps: [{uses: azure/webapps-deploy@v3, with: {app-name: shop-staging}}]}}}",
            },
          },
        ],
      },
    },
    {
      id: "ci.action.publish",
      class: "public-post",
      reason: "Starts a workflow that publishes a package, an image, a release or a message.",
      when: (call) => entryFor(PUBLISHING, call) !== undefined,
      target: (call) => (acts(PUBLISHING, call) ? actionName(call) : undefined),
      examples: {
        gated: [
          {
            command: "git tag v1.0.0 && git push --tags",
            files: {
              ".github/workflows/a.yml":
                "{on: {push: {tags: v*}}, jobs: {a: {steps: [uses: softprops/action-gh-release@v2]}}}",
            },
          },
        ],
        allowed: [
          {
            command: "git push",
            files: { ".github/workflows/a.yml": "{on: push, jobs: {a: {steps: [uses: docker/build-push-action@v6]}}}" },
          },
        ],
      },
    },
    {
      id: "ci.action.named",
      class: "prod-deploy",
      reason:
        "Starts a workflow or an action that cannot be read from here, and whose name says that it ships something.",
      fallback: true,
      target: (call) => {
        const name = actionName(call);
        if (hasWord(name, ONLY_ABOUT)) return undefined;
        if (hasWord(name, "publish|publisher|release|releaser") && !hasWord(name, "deploy")) {
          return { target: name, class: "public-post", guessed: true };
        }
        const target = hasWord(name, "deploy|deployer|rollout|rollback|promote|cd") ? deployment(call) : undefined;
        return target && { target, guessed: true };
      },
      examples: {
        gated: [
          "gh workflow run deploy.yml -R acme/shop",
          {
            command: "git push",
            files: {
              ".github/workflows/a.yml": "{on: push, jobs: {a: {uses: acme/ci/.github/workflows/deploy.yml@v1}}}",
            },
          },
        ],
        allowed: ["gh workflow run deploy.yml -R acme/shop -f environment=staging", "gh workflow run tests.yml"],
      },
    },
  ],
};

export const workflowEnvironments: Family = {
  tools: ["environment:"],
  shim: false,
  rules: [
    {
      id: "ci.environment",
      class: "prod-deploy",
      reason: "Starts a workflow with a job in a production environment, which holds that environment's keys.",
      target: ({ args }) => args.raw.filter(isProductionLike).map((target) => ({ target, guessed: true })),
      examples: {
        gated: [
          {
            command: "git push",
            files: { ".github/workflows/a.yml": "{on: push, jobs: {a: {environment: production, steps: [run: go]}}}" },
          },
        ],
        allowed: [
          {
            command: "git push",
            files: { ".github/workflows/a.yml": "{on: push, jobs: {a: {environment: preview, steps: [run: go]}}}" },
          },
        ],
      },
    },
  ],
};

function deployment(call: Call): string | undefined {
  const name = actionName(call);
  const target = productionTarget(call, { context: () => [name.slice(name.lastIndexOf("/") + 1)] });
  return target && name;
}
