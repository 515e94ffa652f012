import type { Environment } from "../../../support/environment.ts";
import { shellJoin } from "../../../support/text.ts";

/** The shell text that a well-known action runs, for the rules of that tool to judge. Input names are in kebab case. */
export function commandOfAction(name: string, inputs: Environment): string | undefined {
  const { args = "", command, script, run } = inputs;
  const flag = (option: string, value: string | undefined): string => (value ? shellJoin([option, value]) : "");
  const eachLine = (tool: string, lines: string, flags = ""): string =>
    lines.replace(/^\s*(\S.*)$/gm, (_, line: string) => `${tool} ${line} ${flags}`);
  const oneLine = (text: string): string => text.replace(/\s+/g, " ");
  switch (name) {
    case "nick-fields/retry":
    case "nick-invision/retry":
    case "wandalen/wretry.action":
      return command;
    case "uraimo/run-on-arch-action":
    case "addnab/docker-run-action":
    case "coactions/setup-xvfb":
      return run;
    case "actions/github-script":
      return /\.(?:createRelease|uploadReleaseAsset)\(/.test(script ?? "") ? "gh release create" : "";
    case "azure/cli":
      return inputs["inline-script"];
    case "appleboy/ssh-action":
    case "garygrossgarten/github-action-ssh":
    case "fifsky/ssh-action":
      return shellJoin(["ssh", inputs.host ?? "server", script ?? command ?? `sh ${inputs["script-path"]}`]);
    case "amondnet/vercel-action":
      return `vercel deploy ${oneLine(inputs["vercel-args"] ?? "")}`;
    case "cloudflare/wrangler-action":
      return eachLine("wrangler", command ?? "deploy", flag("--env", inputs.environment));
    case "netlify/actions/cli":
      return `netlify ${oneLine(args)}`;
    case "superfly/flyctl-actions":
      return `flyctl ${oneLine(args)}`;
    case "w9jds/firebase-action":
      return `firebase ${oneLine(args)}`;
    case "serverless/github-action":
      return args.startsWith("-c ") ? `sh ${args}` : `serverless ${oneLine(args)}`;
    case "steebchen/kubectl":
    case "actions-hub/kubectl":
    case "kodermax/kubectl-aws-eks":
      return `kubectl ${oneLine(command ?? args)}`;
    case "pulumi/actions":
      return `pulumi ${command ?? "version"} ${flag("--stack", inputs["stack-name"])}`;
    case "dawidd6/action-ansible-playbook":
      return `ansible-playbook ${inputs.playbook} ${oneLine(inputs.options ?? "")}`;
    case "goreleaser/goreleaser-action":
      return inputs["install-only"] === "true" ? "" : `goreleaser ${oneLine(args)}`;
    case "gradle/gradle-build-action":
    case "gradle/actions/setup-gradle":
      return `gradle ${oneLine(inputs.arguments ?? "help")}`;
    case "actions-rs/cargo":
      return `cargo ${command} ${oneLine(args)}`;
    case "pyo3/maturin-action":
      return `maturin ${command ?? "build"} ${oneLine(args)}`;
    case "helm/kind-action":
    case "engineerd/setup-kind":
      return "kind create cluster";
    case "medyagh/setup-minikube":
    case "manusa/actions-setup-minikube":
      return "minikube start";
    case "absaoss/k3d-action":
    case "nolar/setup-k3d-k3s":
      return "k3d cluster create";
    case "azure/aks-set-context":
    case "azure/k8s-set-context":
    case "google-github-actions/get-gke-credentials":
      return shellJoin(["kubectl", "config", "use-context", inputs["cluster-name"] ?? inputs.context ?? "default"]);
    default:
      return undefined;
  }
}
