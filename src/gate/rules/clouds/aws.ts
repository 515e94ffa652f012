import { summary } from "../apply.ts";
import { fits } from "../arguments.ts";
import { scriptRule } from "../databases/script-rule.ts";
import { databaseRule, deployRule, moneyRule, postRule, secretRule, storageRule } from "../kinds.ts";
import type { Call, Family } from "../rule.ts";
import { namedStore } from "../targets/database.ts";
import { type Evidence, productionTarget } from "../targets/deployment.ts";
import { isLoopback, isSecretSetting, standingOf } from "../targets/names.ts";

const ACCOUNT: Evidence = {
  flags: ["--queue-url", "--secret-id", "--resources", "--user-name"],
  variables: ["AWS_PROFILE", "AWS_DEFAULT_PROFILE", "AWS_VAULT", "AWS_ENDPOINT_URL"],
};
const BUCKETS: Evidence = { ...ACCOUNT, context: ({ args }) => [args.operands.findLast(isObjectUrl)] };
const READS =
  "describe*|list*|get*|batch-get-*|batch-describe-*|head-*|search*|scan|query|select-*|filter-*|lookup-*|check-*|validate*|verify*|test-*|simulate-*|estimate-*|preview-*|detect-*|generate-*|export-*|download-*|receive-*|retrieve*|view-*|assume-*|decode-*|decrypt|encrypt|sign|ls|cp|sync|presign|tail|wait|package|login|invoke-model*|converse*|*-auth|admin-get-*|admin-list-*";
const CHANGES_NOTHING_LIVE = [
  "configure|sso|sts|athena|history|rds-data|redshift-data|textract|translate|comprehend|polly|rekognition",
  "* update-kubeconfig|create-change-set|delete-change-set|create-*snapshot|create-backup|start-query|stop-query|start-live-tail|start-session|create-presigned-*|execute-statement|execute-command",
];

function isObjectUrl(operand: string): boolean {
  return operand.startsWith("s3://");
}

function uploads({ args }: Call): boolean {
  return isObjectUrl(args.certainOperands.at(-1) ?? "") || isObjectUrl(args.after("s3 * *")?.[0] ?? "");
}

function usesEmulator({ args, env }: Call): boolean {
  return isLoopback(args.value("--endpoint-url") ?? env.AWS_ENDPOINT_URL ?? "");
}

export const aws: Family = {
  tools: ["aws"],
  valueFlags: ["--profile", "--region", "--output", "--query", "--endpoint-url", "--exclude", "--include", "--acl"],
  dryRun: ["--generate-cli-skeleton", "--no-execute-changeset"],
  readOnly: ["sts", "configure", "sso", "help"],
  isHarmless: ({ args }) => args.certainOperands.at(-1) === "help",
  rules: [
    secretRule({
      id: "aws.secret",
      commands: [
        "secretsmanager create-secret|put-secret-value|update-secret*|rotate-secret|delete-secret|restore-secret|cancel-rotate-secret",
        "iam create-*key|update-*key|delete-*key|upload-*|*-login-profile|change-password|*-service-specific-credential|deactivate-mfa-device|delete-server-certificate",
        "kms create-key|schedule-key-deletion|disable-key*|enable-key-rotation|rotate-key-on-demand|delete-*|import-key-material",
        "ec2|lightsail create-key-pair|delete-key-pair|import-key-pair",
        "apigateway|appsync create-api-key|update-api-key|delete-api-key",
        "acm|acm-pca delete-certificate|revoke-certificate|import-certificate",
        "cognito-idp admin-set-user-password|admin-reset-user-password",
        "ssm delete-parameter|delete-parameters",
      ],
      when: ({ args }) => !args.is("iam get-*"),
      evidence: ACCOUNT,
      examples: {
        gated: [
          "aws secretsmanager rotate-secret --secret-id api/db",
          "aws iam update-access-key --access-key-id A --status Inactive",
        ],
        allowed: [
          "aws secretsmanager get-secret-value --secret-id prod/db",
          "aws secretsmanager put-secret-value --secret-id dev/db",
        ],
      },
    }),
    secretRule({
      id: "aws.secret-setting",
      when: ({ args }) =>
        args.has("--master-user-password", "--rotate-master-user-password", "--auth-token") ||
        (args.is("lambda update-*") && (args.value("--environment") ?? "").split(/[{,"]/).some(isSecretSetting)) ||
        (args.is("ssm put-parameter") &&
          (args.value("--type") === "SecureString" || isSecretSetting(args.value("--name") ?? ""))),
      evidence: ACCOUNT,
      examples: {
        gated: ["aws ssm put-parameter --name /api/stripe --type SecureString --value x --overwrite"],
        allowed: ["aws ssm put-parameter --name /staging/stripe --type SecureString --value x"],
      },
    }),
    databaseRule({
      id: "aws.database",
      commands: [
        "rds|docdb|neptune delete-db-instance|delete-db-cluster|delete-global-cluster",
        "dynamodb|keyspaces|timestream-write|glue delete-table|delete-keyspace|delete-database",
        "redshift|elasticache|memorydb delete-cluster|delete-cache-cluster|delete-replication-group",
        "opensearch|es delete-domain|delete-elasticsearch-domain",
        "sqs purge-queue",
      ],
      evidence: ACCOUNT,
      examples: {
        gated: ["aws dynamodb delete-table --table-name orders"],
        allowed: ["aws rds delete-db-instance --db-instance-identifier orders-test"],
      },
    }),
    scriptRule({
      id: "aws.sql",
      when: ({ args }) => args.has("--sql", "--query-string", "--statement"),
      text: ({ args }) => args.values("--sql", "--query-string", "--statement"),
      names: ({ args }) => args.values("--database", "--resource-arn", "--cluster-identifier", "--profile"),
      examples: {
        gated: ["aws rds-data execute-statement --database shop --sql 'DROP TABLE orders'"],
        allowed: ["aws athena start-query-execution --query-string 'SELECT 1'"],
      },
    }),
    storageRule({
      id: "aws.storage",
      when: ({ args }) =>
        (args.is("s3 rm") && args.has("--recursive")) ||
        args.is(
          "s3 rb",
          "* delete-bucket|delete-objects|delete-volume|delete-*snapshot|delete-file-system|delete-backup*|delete-recovery-point|delete-vault|delete-archive|delete-log-group|delete-stream",
          "ecr delete-repository",
        ),
      target: (call) => (usesEmulator(call) ? undefined : namedStore(call, ACCOUNT)),
      examples: {
        gated: ["aws s3 rm s3://uploads --recursive", "aws ec2 delete-volume --volume-id vol-1"],
        allowed: ["aws s3 rm s3://uploads --recursive --dryrun", "aws s3 rb s3://e2e-scratch"],
      },
    }),
    storageRule({
      id: "aws.mirror",
      reason: "Deletes every object that the source does not have.",
      commands: ["s3 sync"],
      flags: ["--delete"],
      when: uploads,
      target: (call) => productionTarget(call, BUCKETS),
      examples: {
        gated: ["aws s3 sync . s3://backups --delete"],
        allowed: ["aws s3 sync dist s3://site-staging --delete"],
      },
    }),
    deployRule({
      id: "aws.sync",
      commands: ["s3 sync"],
      when: uploads,
      evidence: BUCKETS,
      examples: { gated: ["aws s3 sync dist s3://www.acme.com"], allowed: ["aws s3 sync s3://prod-assets ./assets"] },
    }),
    postRule({
      id: "aws.public",
      reason: "Makes stored data readable by anyone.",
      when: ({ args }) =>
        fits("public-*", args.value("--acl") ?? "") ||
        args.is("s3api|s3control delete-public-access-block") ||
        (args.is("* modify-*-attribute") && args.values("--group-names", "--values-to-add").includes("all")) ||
        (args.is("* put-*|modify-*") &&
          args.raw.some((word) => /global\/AllUsers|Group=all|"Principal": ?(?:\{"AWS": ?)?"\*"/.test(word))),
      examples: {
        gated: ["aws s3 cp report.pdf s3://docs/ --acl public-read"],
        allowed: ["aws s3 cp report.pdf s3://docs/ --acl private"],
      },
    }),
    postRule({
      id: "aws.send",
      commands: ["ses|sesv2|pinpoint* send-*", "sns publish|publish-batch", "codeartifact publish-package-version"],
      when: (call) => !usesEmulator(call),
      target: (call) =>
        standingOf(call.args.values("--topic-arn"), call.scene) === "safe" ? undefined : summary(call),
      examples: {
        gated: ["aws ses send-email --to a@acme.com"],
        allowed: ["aws --endpoint-url http://localhost:4566 sns publish --message hi"],
      },
    }),
    moneyRule({
      id: "aws.purchase",
      commands: [
        "* purchase-*|accept-reserved-*|create-savings-plan|create-capacity-reservation",
        "route53domains register-domain|renew-domain|transfer-domain*",
        "shield create-subscription",
      ],
      target: (call) => (usesEmulator(call) ? undefined : call.args.operands.slice(0, 2).join(" ")),
      examples: {
        gated: ["aws route53domains register-domain --domain-name acme.io"],
        allowed: ["aws ec2 describe-reserved-instances-offerings"],
      },
    }),
    deployRule({
      id: "aws.data",
      reason: "Changes data in production.",
      when: (call) =>
        call.args.is(
          "s3 rm|mv",
          "s3api put-object|delete-object|copy-object",
          "dynamodb *-item",
          "lambda invoke",
          "sqs send-message*|delete-message*",
          "* put-record*|put-events|put-metric-data|put-log-events",
        ) ||
        (call.args.is("s3 cp") && uploads(call)),
      target: (call) =>
        call.args.is("dynamodb *get-item") ? undefined : productionTarget(call, { ...BUCKETS, safeByDefault: true }),
      examples: {
        gated: ["aws s3 cp index.html s3://prod-site/"],
        allowed: ["aws s3 cp s3://prod-logs/a.gz .", "aws dynamodb get-item --table-name prod-orders"],
      },
    }),
    deployRule({
      id: "aws.change",
      fallback: true,
      when: ({ args }) => args.operands.length > 1 && !args.is(`* ${READS}`, ...CHANGES_NOTHING_LIVE),
      target: (call) =>
        productionTarget(call, {
          ...BUCKETS,
          assignments: call.args.has("--parameter-overrides", "--parameters", "--targets"),
        }),
      examples: {
        gated: [
          "aws ecs update-service --cluster main --service api",
          "aws lambda update-function-code --function-name api --zip-file fileb://dev.zip",
          "aws cloudformation deploy --stack-name api-dev --parameter-overrides Env=prod",
        ],
        allowed: [
          "AWS_PROFILE=dev aws cloudformation deploy --stack-name api",
          "aws eks update-kubeconfig --name prod",
          "aws ec2 terminate-instances help",
          "aws s3 mb s3://uploads-dev",
          "aws ssm send-command --targets Key=tag:env,Values=staging",
          "aws ecs execute-command --cluster prod --command ls",
          "AWS_PROFILE=prod aws --profile staging ecs stop-task --task 1",
        ],
      },
    }),
  ],
};
