// A workflow's `uses:` and `environment:` lines reach these rules as programs, with an action's inputs as flags.
import { isProductionLike } from "../../../workspace/config/vocabulary.ts";
import { isKnown } from "../../unknown.ts";
import { fits } from "../arguments.ts";
import type { Call, Family } from "../rule.ts";
import { productionTarget } from "../targets/deployment.ts";
import { hasWord } from "../targets/names.ts";

type Condition = (call: Call) => boolean;
type Actions = readonly (readonly [names: string, condition?: Condition])[];

const when =
  (...inputs: string[]): Condition =>
  ({ args }) =>
    args.has(...inputs);

/** An input that is not known may be off. */
const unless =
  (...inputs: string[]): Condition =>
  ({ args }) =>
    !args.values(...inputs).includes("true");

const mayBe =
  (input: string, ...values: string[]): Condition =>
  ({ args }) =>
    args.values(input).some((value) => values.includes(value) || !isKnown(value));

const DEPLOYING: Actions = [
  ["actions/deploy-pages|peaceiris/actions-gh-pages|crazy-max/ghaction-github-pages", unless("--preview")],
  ["jamesives/github-pages-deploy-action|mhausenblas/mkdocs-deploy-gh-pages"],
  ["aws-actions/amazon-ecs-deploy-*|aws-actions/aws-cloudformation-github-deploy|aws-actions/aws-lambda-deploy"],
  ["einaregilsson/beanstalk-deploy|jakejarvis/s3-sync-action|appleboy/lambda-action|awslabs/amazon-app-runner-deploy"],
  ["azure/webapps-deploy|azure/functions-action|azure/k8s-deploy|azure/arm-deploy|azure/container-apps-deploy-action"],
  ["azure/static-web-apps-deploy", ({ args }) => args.value("--action") !== "close"],
  ["google-github-actions/deploy-*|google-github-actions/create-cloud-deploy-release"],
  ["firebaseextended/action-hosting-deploy", mayBe("--channel-id", "live")],
  ["nwtgck/actions-netlify", when("--production-deploy", "--production-branch")],
  ["betahuhn/deploy-to-vercel-action", ({ args }) => args.value("--production") !== "false"],
  ["cloudflare/pages-action|denoland/deployctl", (call) => /^(?:main|master)$/.test(deployedBranch(call))],
  ["akhileshns/heroku-deploy|dokku/github-action|digitalocean/app_action*|johnbeynon/render-deploy-action"],
  ["appleboy/scp-action|burnett01/rsync-deployments|easingthemes/ssh-deploy|samkirkland/ftp-deploy-action"],
  [
    "dflook/terraform-apply|dflook/terraform-destroy|dflook/tofu-apply|hashicorp/tfc-workflows-github/actions/apply-run",
  ],
  ["deliverybot/helm|wyrihaximus/github-action-helm3|deployphp/action"],
];

const PUBLISHING: Actions = [
  ["pypa/gh-action-pypi-publish|js-devtools/npm-publish|rubygems/release-gem|katyo/publish-crates"],
  ["softprops/action-gh-release|ncipollo/release-action|actions/create-release", unless("--draft")],
  ["actions/upload-release-asset|svenstaro/upload-release-action|taiki-e/upload-rust-binary-action"],
  ["googleapis/release-please-action|google-github-actions/release-please-action", unless("--skip-github-release")],
  ["cycjimmy/semantic-release-action|python-semantic-release/*|release-plz/action|helm/chart-releaser-action"],
  ["changesets/action|release-drafter/release-drafter", when("--publish", "--publish-script")],
  ["docker/build-push-action|docker/bake-action|depot/build-push-action", pushesImage],
  ["redhat-actions/push-to-registry|elgohr/publish-docker-github-action|peter-evans/dockerhub-description"],
  ["r0adkll/upload-google-play|apple-actions/upload-testflight-build|vedantmgoyal9/winget-releaser"],
  ["mislav/bump-homebrew-formula-action|dawidd6/action-homebrew-bump-formula"],
  ["ethomson/send-tweet-action|eomm/why-don-t-you-tweet|cbrgm/mastodon-github-action|dawidd6/action-send-mail"],
  ["slackapi/slack-github-action|rtcamp/action-slack-notify|8398a7/action-slack|appleboy/telegram-action"],
  ["ilshidur/action-discord|sarisia/actions-status-discord|tsickert/discord-webhook"],
];

/** Words of actions that prepare, check or report on a deployment or a release, and make none. */
const ONLY_ABOUT =
  "setup|install|installer|login|auth|key|keys|check|lint|validate|verify|test|tests|results|report|coverage|status|wait|get|fetch|download|downloader|latest|previous|notes|changelog|draft|drafter|preview|getsentry";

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

function actionName({ args }: Call): string {
  return args.raw[0] ?? "";
}

function entryFor(actions: Actions, call: Call): Actions[number] | undefined {
  return actions.find(([names]) => fits(names, actionName(call)));
}

function acts(actions: Actions, call: Call): boolean {
  return entryFor(actions, call)?.[1]?.(call) ?? true;
}

function deployment(call: Call): string | undefined {
  const name = actionName(call);
  const target = productionTarget(call, { context: () => [name.slice(name.lastIndexOf("/") + 1)] });
  return target && name;
}

/** These services make a preview of any branch but the main one. */
function deployedBranch({ args, env }: Call): string {
  const branch = args.value("--branch") ?? env.GITHUB_REF_NAME ?? "main";
  return isKnown(branch) && !isProductionLike(branch) ? branch : "main";
}

function pushesImage({ args }: Call): boolean {
  const isLocal = /^(?:localhost|127\.0\.0\.1)[:/]/.test(args.value("--tags") ?? "");
  return !isLocal && (args.has("--push") || /push=(?!false)|type=registry/.test(args.value("--outputs") ?? ""));
}
