import path from "node:path";
import { deployRule } from "../kinds.ts";
import type { Call, Family } from "../rule.ts";
import { productionTarget } from "../targets/deployment.ts";
import { ownPart, readFile } from "../targets/settings.ts";

function folderOf({ args, cwd }: Call): string {
  return path.resolve(cwd, args.value("-chdir", "-working-dir", "-terragrunt-working-dir") ?? ".");
}

function workspaceOf(call: Call): string | undefined {
  const folder = folderOf(call);
  return (
    call.env.TF_WORKSPACE ??
    call.scene.changed.get(`terraform.workspace ${folder}`) ??
    readFile(call, `${folder}/.terraform/environment`)?.trim()
  );
}

function observe(call: Call): void {
  const workspace = call.args.after("workspace select|new")?.[0];
  if (workspace) call.scene.changed.set(`terraform.workspace ${folderOf(call)}`, workspace);
  const plan = call.args.is("plan") && call.args.value("-out");
  if (plan) call.scene.changed.set(`terraform.plan ${plan}`, call.args.values("-var-file").join(" "));
}

/** Resource addresses, as in `-target=module.dev_tools`, say nothing of where the resources are. */
function applyTarget(call: Call): string | undefined {
  const { args, scene } = call;
  const plan = args.after("apply|workspace", "up|down")?.at(-1);
  const names = [workspaceOf(call), ownPart(call, folderOf(call)), plan, scene.changed.get(`terraform.plan ${plan}`)];
  return productionTarget(call, {
    flags: ["-var", "-var-file", "-state", "-s"],
    ignore: ["-target"],
    variables: ["AWS_PROFILE", "TS_ENV"],
    context: () => names,
  });
}

export const terraform: Family = {
  tools: ["terraform", "tofu", "terragrunt", "terraspace", "atmos"],
  singleDash: true,
  valueFlags: [
    "-var",
    "-var-file",
    "-target",
    "-replace",
    "-out",
    "-state",
    "-working-dir",
    "-terragrunt-working-dir",
    "-s",
  ],
  readOnly: [
    "plan",
    "init",
    "validate",
    "fmt",
    "show",
    "output",
    "version",
    "providers",
    "graph",
    "console",
    "test",
    "get",
  ],
  observe,
  rules: [
    deployRule({
      id: "terraform.apply",
      commands: [
        "apply|destroy|import|taint|untaint|force-unlock|apply-all|destroy-all|up|down",
        "run|run-all|stack|terraform|all ** apply|destroy|deploy|up|down",
        "state rm|mv|push|replace-provider",
        "workspace delete",
      ],
      target: applyTarget,
      examples: {
        gated: [
          "terraform apply -auto-approve",
          "terraform destroy -target=module.dev_tools",
          { command: "terraform apply -var-file=dev.tfvars", files: { ".terraform/environment": "prod" } },
          "cd envs/prod && terragrunt run-all apply",
        ],
        allowed: [
          "terraform plan -destroy",
          "terraform -chdir=envs/staging apply",
          "terraform workspace select dev && terraform apply",
          "terraform plan -var-file=dev.tfvars -out p && terraform apply p",
        ],
      },
    }),
  ],
};
