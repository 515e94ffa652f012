import { isProductionLike } from "../../../workspace/config/vocabulary.ts";
import { isKnown } from "../../unknown.ts";
import { fits } from "../arguments.ts";
import type { Call } from "../rule.ts";

type Condition = (call: Call) => boolean;
/** Names of actions, with the inputs under which they act where they do not always. */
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

export const DEPLOYING: Actions = [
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

export const PUBLISHING: Actions = [
  ["pypa/gh-action-pypi-publish|js-devtools/npm-publish|rubygems/release-gem|katyo/publish-crates"],
  ["softprops/action-gh-release|ncipollo/release-action|actions/create-release", unless("--draft")],
  ["actions/upload-release-asset|svenstaro/upload-release-action|taiki-e/upload-rust-binary-action"],
  ["googleapis/release-please-action|google-github-actions/release-please-action", unless("--skip-github-release")],
  ["cycjimmy/semantic-release-action|python-semantic-release/*|release-plz/action|helm/chart-releaser-action"],
  ["changesets/action|release-drafter/release-drafter", when("--publish", "--publish-script")],
  ["docker/build-push-action|docker/bake-action|depot/build-push-action", pushesImage],
  ["mr-smithers-excellent/docker-build-push", ({ args }) => args.value("--push-image") !== "false"],
  ["redhat-actions/push-to-registry|elgohr/publish-docker-github-action|peter-evans/dockerhub-description"],
  ["r0adkll/upload-google-play|apple-actions/upload-testflight-build|vedantmgoyal9/winget-releaser"],
  ["mislav/bump-homebrew-formula-action|dawidd6/action-homebrew-bump-formula"],
  ["ethomson/send-tweet-action|eomm/why-don-t-you-tweet|cbrgm/mastodon-github-action|dawidd6/action-send-mail"],
  ["slackapi/slack-github-action|rtcamp/action-slack-notify|8398a7/action-slack|appleboy/telegram-action"],
  ["ilshidur/action-discord|sarisia/actions-status-discord|tsickert/discord-webhook"],
];

export function actionName({ args }: Call): string {
  return args.raw[0] ?? "";
}

export function entryFor(actions: Actions, call: Call): Actions[number] | undefined {
  return actions.find(([names]) => fits(names, actionName(call)));
}

export function acts(actions: Actions, call: Call): boolean {
  return entryFor(actions, call)?.[1]?.(call) ?? true;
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
