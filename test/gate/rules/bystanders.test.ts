import { describe } from "vitest";
import { verdicts } from "../table.ts";

/** Each row is a class, a command that is gated as it, and a neighbour that is allowed. */
const pairs = (files, rows) =>
  verdicts(
    files,
    rows.flatMap(([expected, gated, allowed]) => [
      [expected, gated],
      ["allow", allowed],
    ]),
  );
const deploys = (files, rows) =>
  pairs(
    files,
    rows.map((row) => ["prod-deploy", ...row]),
  );

describe("one safe target does not vouch for the others", () => {
  deploys({}, [
    ["helm uninstall api-staging api", "helm uninstall api-staging web-staging"],
    ["helm uninstall api-staging dev-tools", "helm uninstall api-staging --wait"],
    ["argocd app sync api-staging api", "argocd app sync api-staging web-staging"],
    ["nomad job stop api-staging api", "nomad job stop api-staging web-qa"],
    ["docker stack rm shop-staging shop", "docker stack rm shop-staging blog-dev"],
    ["fly apps destroy api-staging api", "fly apps destroy api-staging api-pr-12"],
    ["gcloud compute instances delete test-vm db-1", "gcloud compute instances delete test-vm db-1 --project acme-dev"],
    ["doctl compute droplet delete test-1 40211", "doctl compute droplet delete test-1 test-2"],
    ["hcloud server reboot test-1 web-1", "hcloud server reboot test-1 dev-2"],
    ["flux suspend kustomization apps-staging apps", "flux suspend kustomization apps-staging"],
    ["eksctl delete cluster main", "eksctl delete cluster staging"],
    ["aws ec2 stop-instances --instance-ids test-1 i-0ab", "aws ec2 stop-instances --instance-ids test-1 test-2"],
    ["az vm restart --ids vms/web-dev vms/web", "az vm restart --ids vms/web-dev vms/api-dev"],
    ["shipit deploy --host staging-1 --host web-1", "shipit deploy --host staging-1 --host staging-2"],
    ["ansible-playbook site.yml -i staging -i customers", "ansible-playbook site.yml -i staging -i qa"],
    ["ansible-playbook site.yml -i hosts -l staging,web", "ansible-playbook site.yml -i staging -l db,web"],
    ["ansible-playbook site.yml -i hosts -l staging:web", "ansible-playbook site.yml -i hosts -l 'web:&staging'"],
    ["ansible staging:web -a 'systemctl stop api'", "ansible 'staging[0:2]' -a 'systemctl stop api'"],
    ["pdsh -w staging1,web1 systemctl restart api", "pdsh -w staging1,staging2 systemctl restart api"],
    ["pssh -H web1 -H me@staging1 systemctl restart api", "pssh -H 'me@qa1 me@staging1' systemctl restart api"],
  ]);
  pairs({}, [
    [
      "secret-rotation",
      "aws ssm delete-parameters --names /dev/db /main/db",
      "aws ssm delete-parameters --names /dev/db /dev/api",
    ],
    ["data-loss", "gcloud compute disks delete test-1 dev-data", "gcloud compute disks delete test-1 tmp-2"],
    ["irreversible-db", "doctl databases delete shop-test shop", "doctl databases db delete 9f1 shop_test"],
    ["irreversible-db", "pscale database delete shop", "pscale branch delete shop test"],
    ["irreversible-db", "curl -X DELETE es:9200/logs-test,orders", "curl -X DELETE http://es-test:9200/logs,orders"],
    [
      "irreversible-db",
      "curl -X DELETE http://es:9200/logs-test,orders",
      "curl -X DELETE http://es:9200/a-test,b-test",
    ],
    [
      "irreversible-db",
      "mongosh mongodb://a,b/shop --eval 'db.dropDatabase()'",
      "mongosh mongodb://a,b/shop_test --eval 'db.dropDatabase()'",
    ],
  ]);
});

describe("a name that is left out is not the target", () => {
  deploys({}, [
    ["ansible-playbook site.yml -i hosts -l '!staging'", "ansible-playbook site.yml -i hosts -l 'staging:!db'"],
    ["ansible 'all:!staging' -m service -a state=stopped", "ansible staging -m service -a state=stopped"],
    ["knife ssh 'NOT chef_environment:staging' chef-client", "knife ssh 'chef_environment:staging' chef-client"],
    ["ansible-playbook -i non-staging site.yml", "ansible-playbook -i non-prod site.yml"],
  ]);
});

describe("a source does not vouch for the destination", () => {
  deploys({}, [
    ["ansible-playbook -i hosts copy-from-staging.yml", "ansible-playbook -i hosts copy-to-staging.yml"],
    ["gcloud sql import sql shop gs://dumps/staging.sql", "gcloud sql import sql shop-staging gs://dumps/a.sql"],
    ["gcloud functions deploy send --trigger-bucket test-in", "gcloud functions deploy send-test --trigger-bucket in"],
    ["gcloud app versions migrate staging", "gcloud app versions migrate v2 --project acme-dev"],
    [
      "aws rds restore-db-instance-from-db-snapshot --db-instance-identifier shop --db-snapshot-identifier staging-1",
      "aws rds restore-db-instance-from-db-snapshot --db-instance-identifier shop-staging --db-snapshot-identifier a",
    ],
    [
      "aws elasticbeanstalk swap-environment-cnames --source-environment-name blue --destination-environment-name staging",
      "aws elasticbeanstalk swap-environment-cnames --source-environment-name qa --destination-environment-name staging",
    ],
    ["eb swap shop-staging -n shop", "eb swap shop-staging -n shop-qa"],
    ["upsun merge staging", "upsun redeploy -e staging"],
    ["pscale branch promote shop dev", "pscale branch create shop dev"],
    ["eas channel:edit main --branch staging", "eas channel:edit staging --branch main"],
    ["eas update:republish --branch staging --destination-branch main", "eas update --branch staging"],
    ["appcenter codepush promote -a me/app -s Staging -d Release", "appcenter codepush promote -a me/app -s A -d QA"],
    ["dep deploy main --branch=staging", "dep deploy staging --branch=main"],
  ]);
  pairs({}, [
    [
      "irreversible-db",
      "gcloud sql backups restore 1 --restore-instance=shop --backup-instance=shop-test",
      "gcloud sql backups restore 1 --restore-instance=shop-test --backup-instance=shop",
    ],
    ["secret-rotation", "vault secrets move secret/dev secret/main", "vault secrets move secret/dev secret/qa"],
  ]);
});

describe("a file's default does not vouch for a target that the command chooses", () => {
  const files = {
    "fly.toml": 'app = "shop-staging"\n',
    "api/fly.toml": 'app = "api"\n',
    "web/fly.toml": 'app = "web-staging"\n',
    "wrangler.toml": 'name = "shop-staging"\n',
    "api/wrangler.toml": 'name = "api"\n',
    "web/wrangler.toml": 'name = "web-staging"\n',
    "doppler.yaml": "setup:\n  config: dev\n",
    ".firebaserc": '{ "projects": { "default": "shop-dev" } }',
    "samconfig.toml": '[default.deploy.parameters]\nstack_name = "shop-dev"\n',
    "ansible.cfg": "[defaults]\ninventory = staging\n",
  };
  deploys(files, [
    ["fly apps destroy shop", "fly apps restart"],
    ["fly destroy shop", "fly destroy shop-staging"],
    ["fly deploy api", "fly deploy web"],
    ["fly deploy --remote-only api", "fly deploy --strategy rolling"],
    ["wrangler deploy --name shop", "wrangler deploy src/index.ts"],
    ["wrangler deploy --env eu", "wrangler deploy --env qa"],
    ["wrangler delete shop", "wrangler delete shop-qa"],
    ["wrangler deploy -c api/wrangler.toml", "wrangler deploy -c web/wrangler.toml"],
    ["wrangler d1 migrations apply shop --remote", "wrangler d1 migrations apply shop-staging --remote"],
    ["firebase hosting:clone shop-dev:next shop:main", "firebase hosting:clone shop:next shop-dev:next"],
    ["sam deploy --stack-name shop", "sam deploy --profile acme"],
    ["sam deploy --config-env eu", "sam deploy --config-env qa"],
    ["ANSIBLE_INVENTORY=customers ansible-playbook site.yml", "ansible-playbook site.yml"],
  ]);
  pairs(files, [
    ["secret-rotation", "wrangler secret put KEY --name shop", "wrangler secret put KEY"],
    ["secret-rotation", "doppler secrets set KEY=1 -c main", "doppler secrets set KEY=1"],
    ["secret-rotation", "doppler configs delete main", "doppler configs delete dev_old"],
    ["secret-rotation", "doppler projects delete shop", "doppler projects get shop"],
    ["secret-rotation", "infisical secrets set KEY=1 --env=main", "infisical secrets set KEY=1"],
  ]);
});

describe("a scratch connection does not vouch for a table of another database", () => {
  pairs({}, [
    ["irreversible-db", "mysql app_test -e 'TRUNCATE shop.orders'", "mysql app_test -e 'TRUNCATE app_test.orders'"],
    ["irreversible-db", "mysql app_test -e 'DROP TABLE a, `my-shop`.`b`'", "mysql app_test -e 'DROP TABLE a, b'"],
    ["irreversible-db", "mysql app_test -e 'DROP SCHEMA shop'", "psql app_test -c 'DROP SCHEMA public CASCADE'"],
    ["irreversible-db", "mysql app_test -e 'UPDATE shop.a SET b = 1'", "mysql app_test -e 'UPDATE a SET a.b = 1.5'"],
    [
      "irreversible-db",
      "sqlcmd -d app_test -Q 'TRUNCATE TABLE [shop].[dbo].[orders]'",
      "sqlcmd -d app_test -Q 'TRUNCATE TABLE [dbo].[orders]'",
    ],
    [
      "irreversible-db",
      "clickhouse-client -d events_test -q 'DROP TABLE events.hits'",
      "psql app_test -c 'DROP TABLE billing.orders'",
    ],
    [
      "prod-deploy",
      "mysql app_test -e 'DELETE FROM shop_prod.users WHERE id = 1'",
      "mysql app_test -e 'INSERT INTO users SELECT * FROM shop_prod.users'",
    ],
  ]);
});
