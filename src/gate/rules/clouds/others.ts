import { databaseRule, deployRule, secretRule, storageRule } from "../kinds.ts";
import type { Family } from "../rule.ts";
import { changesCloud } from "./verbs.ts";

const DELETE = "delete|rm|remove|destroy|terminate|del";

/** Clouds whose commands read as groups, then a verb, then names. */
export const otherClouds: Family = {
  tools: [
    "doctl",
    "hcloud",
    "linode-cli",
    "linode",
    "vultr-cli",
    "scw",
    "oci",
    "ibmcloud",
    "openstack",
    "aliyun",
    "exo",
    "civo",
    "upctl",
    "yc",
    "ovhcloud",
    "eksctl",
    "kops",
    "rosa",
  ],
  readOnly: ["version", "help", "auth", "context", "config", "init", "login", "completion", "get"],
  rules: [
    secretRule({
      id: "cloud.secret",
      commands: [
        `** secret|secrets|token|tokens|*-key|*-keys|key|keys|keypair|apikey|credential|auth-token create|import|update|rotate|regenerate|revoke|*-deletion|${DELETE}`,
        "** reset-password|creds-reset|api-key-create|api-key-delete|token-create|token-delete",
        "databases user reset",
      ],
      evidence: { operands: true },
      examples: { gated: ["scw iam api-key delete SCW1"], allowed: ["doctl compute ssh-key list"] },
    }),
    databaseRule({
      id: "cloud.database",
      commands: [`** database|databases|db|dbaas|autonomous-database ${DELETE}|*-delete`, `rdb instance ${DELETE}`],
      examples: { gated: ["doctl databases delete 9f1"], allowed: ["doctl databases db delete 9f1 shop_test"] },
    }),
    storageRule({
      id: "cloud.storage",
      commands: [
        `** volume|volumes|bucket|snapshot|backup|block-storage|object-storage|disk ${DELETE}`,
        "** bulk-delete",
        "obj|storage rb",
      ],
      examples: { gated: ["hcloud volume delete data-1"], allowed: ["hcloud volume list"] },
    }),
    deployRule({
      id: "cloud.change",
      fallback: true,
      when: (call) =>
        (changesCloud(call) || call.args.is("rolling-update")) &&
        (call.tool !== "kops" || call.args.has("--yes", "-y")),
      evidence: {
        operands: true,
        flags: ["-f"],
        variables: ["HCLOUD_CONTEXT", "DIGITALOCEAN_CONTEXT", "OS_CLOUD", "AWS_PROFILE"],
      },
      examples: {
        gated: ["doctl apps create-deployment 4f6", "eksctl delete cluster --name main"],
        allowed: [
          "hcloud server reboot staging-1",
          "kops update cluster prod",
          "doctl kubernetes cluster kubeconfig save prod",
        ],
      },
    }),
  ],
};
