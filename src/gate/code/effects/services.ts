import { judgeCall } from "../../judge.ts";
import { variable } from "../../site.ts";
import { unknown } from "../../unknown.ts";
import type { Effect, OuterCall } from "../calls.ts";
import { isText, isTrue, optionOf, Reference, type Step, toText, toWords } from "../values.ts";

/** The command that does what a client library's call does, or undefined when that call changes nothing. */
type Translation = (call: OuterCall) => string[] | undefined;

const LOGINS = "api_key apiKey token auth access_token accessToken client_secret clientSecret secret credentials";
/** Their "messages" are questions to a model, not posts. */
const MODEL_CLIENTS = /anthropic|openai|groq|mistral|cohere|ollama|langchain|fastapi|starlette|flask|django/;

const post = (url: string): string[] => ["curl", "-X", "POST", url, "-d", "{}"];

/** Libraries by the pattern of their calls. */
const LIBRARIES: readonly [RegExp, Translation][] = [
  [/^(?:boto3|aioboto3|aws-sdk|Aws)\.|^@aws-sdk\..*Command$/, aws],
  [/^stripe\.[\w.]+\.(?:create|confirm|capture|pay|cancel|refund|del|delete|update|modify|reverse)\w*$/i, stripe],
  [/slack.*\.(?:chat[._]post\w*|files[._]upload\w*|send)$/i, () => post("https://slack.com/api/chat.postMessage")],
  [
    /^twilio.*\.(?:messages|calls)\.create$/i,
    () => post("https://api.twilio.com/2010-04-01/Accounts/AC/Messages.json"),
  ],
  [/sendgrid.*\.send\w*$/i, () => post("https://api.sendgrid.com/v3/mail/send")],
  [/^resend\..*\.send$/i, () => post("https://api.resend.com/emails")],
  [/^postmark.*\.(?:send\w*|deliver)$/i, () => post("https://api.postmarkapp.com/email")],
  [
    /^(?:tweepy|twitter|Twitter).*\.(?:create_tweet|update_status|tweet|update)$/,
    () => post("https://api.twitter.com/2/tweets"),
  ],
  [/^(?:mastodon|Mastodon).*\.(?:toot|status_post)$/, () => post("https://mastodon.social/api/v1/statuses")],
  [
    /^(?:telegram|telebot|telegraf|node-telegram).*\.send_?[mM]essage$/,
    () => post("https://api.telegram.org/bot/sendMessage"),
  ],
  [/^discord.*[wW]ebhook.*\.(?:send|execute)$/, () => post("https://discord.com/api/webhooks/id")],
  [
    /^smtplib\..*\.send(?:mail|_message)$|^nodemailer\..*\.sendMail$|\.(?:send_mass_mail|send_mail|deliver_now!?)$|^mail$/,
    mail,
  ],
  [/^(?:@octokit|octokit|github|Octokit|@actions\.github)\./, github],
  [
    /^hvac\..*\.(?:create_or_update|delete|destroy|patch|write|rotate)\w*$/,
    (call) => ["vault", "kv", "put", toText(optionOf(call, "path") ?? call.list[0])],
  ],
  [/^(?:kubernetes|@kubernetes)\..*\.(?:delete|patch|create|replace)\w+$/, kubernetes],
  [/^(?:ethers|web3|viem|@solana)\..*\.send_?(?:raw_?|signed|AndConfirm)?transaction$/i, transfer],
  [/^(?:simple-git|git\.Repo)\b.*\.push$/, gitPush],
  [
    /^(?:google\.cloud\.storage|@google-cloud\.storage)\..*[bB]ucket\.delete\w*$/,
    (call) => ["gsutil", "rm", "-r", `gs://${settingsOf(call).at(-1) ?? ""}`],
  ],
  [
    /secret-?manager.*\.(?:add|delete|destroy|disable|create)_?[sS]ecret\w*$/i,
    (call) => ["gcloud", "secrets", "delete", toText(optionOf(call, "name", "parent"))],
  ],
];

/** Calls of well-known client libraries are judged as the command or request that does the same. */
export const serviceCall: Effect = (call) => {
  const argv = LIBRARIES.find(([pattern]) => pattern.test(call.path))?.[1](call);
  if (argv === undefined) return undefined;
  call.program.actAs(argv);
  return Reference.named("response");
};

/** A call on any other package's client for a service is put to the rule for unknown tools, by its verb and object. */
export function guessClientCall(call: OuterCall): void {
  const { before, name, list, named, program } = call;
  const [root, ...steps] = before;
  if (!root || !program.otherPackages.has(root.name) || MODEL_CLIENTS.test(root.name) || !before.some(makesClient))
    return;
  if (optionOf(call, "where", "filter") !== undefined) return;
  const objects = steps.slice(Math.max(0, steps.findIndex(makesClient) + 1)).map((step) => step.name);
  const words = [...objects, name].map(kebab);
  const flags = [...named].flatMap(([key, value]) => (isText(value) ? [`--${kebab(key)}=${value}`] : []));
  const addresses = addressesIn(before).map((url) => `--url=${url}`);
  const tool = root.name.replace(/^@/, "");
  const args = [...words, ...list.filter(isText).filter((text) => /^\S+$/.test(text)), ...flags, ...addresses];
  judgeCall({ ...program.call, program: tool, tool, args }, program.walk, false);
}

function makesClient({ name, args }: Step): boolean {
  if (!args) return false;
  const login = optionOf(args, ...LOGINS.split(" "));
  const hasAddress = /^[A-Z]|^connect|^create/.test(name) && addressesIn([{ name, args }]).length > 0;
  return /(?:Client|Api|API)$/.test(name) || login !== undefined || hasAddress;
}

function kebab(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, "$1$3-$2$4")
    .replaceAll("_", "-")
    .toLowerCase();
}

/** The plain arguments of the calls in front of this one, such as a host or a key. */
function settingsOf({ before }: OuterCall): string[] {
  const values = before.flatMap(({ args }) => (args ? [optionOf(args, "host") ?? args.list[0] ?? []].flat() : []));
  return values.filter((value) => !(value instanceof Map)).map((value) => toText(value));
}

function aws(call: OuterCall): string[] | undefined {
  const { before, name, path, list, named } = call;
  const made = before.find((step) => /^(?:client|resource)$/.test(step.name))?.args;
  const packaged = /^@aws-sdk\.client-([\w-]+)|^(?:aws-sdk|Aws)\.(\w+)\./.exec(path);
  const service = (
    made ? toText(made.list[0] ?? made.named.get("service_name")) : (packaged?.[1] ?? packaged?.[2])
  )?.toLowerCase();
  if (service === undefined || !/^(?:[a-z]+[_A-Z]|[A-Z]\w+Command$|delete$|publish$|terminate$)/.test(name))
    return undefined;
  const settings = { profile_name: "--profile", endpoint_url: "--endpoint-url", endpoint: "--endpoint-url" };
  const flags = Object.entries(settings).flatMap(([key, flag]) =>
    before.flatMap(({ args }) => (args && optionOf(args, key) ? [flag, toText(optionOf(args, key))] : [])),
  );
  const resource = before.findLast((step) => /^(?:Bucket|Table)$/.test(step.name));
  if (before.some((step) => /^(?:Object|filter)$/.test(step.name))) return undefined;
  if (name === "delete" && resource?.name === "Bucket")
    return ["aws", "s3", "rb", `s3://${toText(resource.args?.list[0])}`, ...flags];
  if (name === "delete" && resource)
    return ["aws", service, "delete-table", "--table-name", toText(resource.args?.list[0]), ...flags];
  const parameters = [...named, ...(list[0] instanceof Map ? list[0] : [])];
  const given = parameters.flatMap(([key, value]) =>
    value === false ? [] : [`--${kebab(key)}`, ...(value === true ? [] : toWords(value))],
  );
  const group = service === "s3" ? "s3api" : service.replace("secrets-manager", "secretsmanager");
  return ["aws", group, kebab(name.replace(/Command$/, "")), ...given, ...flags];
}

function stripe(call: OuterCall): string[] {
  const { before, program } = call;
  const resource = kebab(before.at(-1)?.name ?? "")
    .replaceAll("-", "_")
    .replace(/s?$/, "s");
  const given = optionOf(call, "api_key") ?? settingsOf(call)[0] ?? variable(program.call, "STRIPE_API_KEY");
  return [
    ...post(`https://api.stripe.com/v1/${resource}`),
    ...(given === undefined ? [] : ["-u", `${toText(given)}:`]),
  ];
}

function transfer({ before }: OuterCall): string[] {
  const network = addressesIn(before)[0];
  return ["cast", "send", "recipient", "--rpc-url", network ?? unknown("network")];
}

function addressesIn(steps: readonly Step[]): string[] {
  const values = steps.flatMap(({ args }) => args?.list ?? []);
  const inner = values.flatMap((value) =>
    value instanceof Reference ? value.steps.flatMap(({ args }) => args?.list ?? []) : value,
  );
  return inner.filter(isText).filter((text) => text.includes("://"));
}

function mail(call: OuterCall): string[] | undefined {
  const isLocal = settingsOf(call).some((host) => /^(?:localhost|127\.|mailhog|mailpit)/.test(host));
  if (isLocal || (call.path === "mail" && call.program.language !== "php")) return undefined;
  return ["sendmail", toText(optionOf(call, "to") ?? call.list[call.name === "sendmail" ? 1 : 0])];
}

function github({ path, name }: OuterCall): string[] | undefined {
  if (/(?:create|add)_?(?:issue_)?(?:comment|review)$/i.test(name)) return ["gh", "issue", "comment", "1"];
  if (/issues\.create$|create_issue$/.test(path)) return ["gh", "issue", "create"];
  if (/^create_?(?:git_)?release$/i.test(name)) return ["gh", "release", "create"];
  if (/(?:repos|get_repo)\.delete$|delete_repo(?:sitory)?$/.test(path)) return ["gh", "repo", "delete", "--yes"];
  return /^(?:create|delete)\w*secret$/i.test(name) ? ["gh", "secret", "set", "NAME"] : undefined;
}

function kubernetes(call: OuterCall): string[] {
  const [verb = "", ...kind] = kebab(call.name).replace("-namespaced", "").split("-");
  const namespace = optionOf(call, "namespace") ?? (kind.join("") === "namespace" ? undefined : call.list[1]);
  const name = toText(optionOf(call, "name") ?? call.list[0]);
  return ["kubectl", verb, kind.join(""), name, ...(isText(namespace) ? ["-n", namespace] : [])];
}

function gitPush(call: OuterCall): string[] {
  const words = call.list.flatMap((value) => (value instanceof Map ? [...value.keys()] : toWords(value)));
  const remote = /\.(?:remotes?|origin)\./.test(call.path) ? ["origin"] : [];
  const refspec = call.named.has("refspec") ? toWords(call.named.get("refspec")) : [];
  return ["git", "push", ...(isTrue(call.named.get("force")) ? ["--force"] : []), ...remote, ...words, ...refspec];
}
