import { summary } from "../apply.ts";
import { gistOf } from "../guess/gist.ts";
import { deployRule, listed, secretRule, storageRule } from "../kinds.ts";
import type { Call, Family } from "../rule.ts";
import { isSecretSetting } from "../targets/names.ts";
import { namingOperands } from "../targets/operands.ts";
import { readFile } from "../targets/settings.ts";
import { clusterTarget, noteContextChange, usesLocalCluster } from "./kube-context.ts";
import { notePodTarget } from "./remote-host.ts";

const RENDERED_KEY = "kube.rendered";
const CONNECTION_FLAGS = ["-n", "--namespace", "--context", "--kube-context", "--kubeconfig", "--cluster", "--server"];
const BUILT_IN =
  "get|describe|logs|top|explain|diff|wait|events|port-forward|config|auth|exec|rsh|attach|cp|apply|create|set|rollout|krew|ns|ctx|project";

function changesSecret(call: Call): boolean {
  const { args, stdin, scene } = call;
  if (args.is("create|delete|patch|edit|replace secret|secrets|secret/*|secrets/*", "create token")) return true;
  if (args.is("set env")) return args.operands.some((operand) => operand.includes("=") && isSecretSetting(operand));
  const manifests = args
    .values("-f", "--filename")
    .map((file) => (file === "-" ? (stdin ?? scene.changed.get(RENDERED_KEY)) : readFile(call, file)));
  return args.is("apply|create|replace|delete") && manifests.some((text) => /^kind: *["']?Secret\b/m.test(text ?? ""));
}

export const kubectl: Family = {
  tools: ["kubectl", "oc", "kubecolor"],
  valueFlags: [
    ...CONNECTION_FLAGS,
    "-f",
    "--filename",
    "-k",
    "--kustomize",
    "-l",
    "--selector",
    "-o",
    "--output",
    "-c",
    "--container",
    "-p",
    "--patch",
  ],
  readOnly: [
    "get",
    "describe",
    "logs",
    "top",
    "explain",
    "version",
    "diff",
    "api-resources",
    "cluster-info",
    "kustomize",
    "port-forward",
    "wait",
    "events",
  ],
  observe: (call) => {
    noteContextChange(call);
    if (call.args.is("exec|rsh")) notePodTarget(call.scene, clusterTarget(call));
  },
  observeRehearsal: ({ args, scene }) =>
    scene.changed.set(RENDERED_KEY, args.is("create secret") ? "kind: Secret" : ""),
  rules: [
    secretRule({
      id: "kubectl.secret",
      when: changesSecret,
      target: (call) => clusterTarget(call),
      examples: {
        gated: [
          "kubectl create secret generic db --from-literal=password=x",
          "kubectl create secret generic db --dry-run=client -o yaml | kubectl apply -f -",
        ],
        allowed: ["kubectl -n dev delete secret db", "kubectl get secret db -n prod"],
      },
    }),
    storageRule({
      id: "kubectl.volume",
      commands: ["delete pvc|pv|pvc/*|pv/*|pvc,*|*,pvc|persistentvolume*|volumesnapshot*"],
      target: (call) =>
        usesLocalCluster(call) || !clusterTarget(call) ? undefined : `${summary(call)} (${clusterTarget(call)})`,
      examples: {
        gated: ["kubectl delete pvc data-postgres-0"],
        allowed: ["kubectl --context minikube delete pvc data-postgres-0"],
      },
    }),
    deployRule({
      id: "kubectl.change",
      commands: [
        "apply|create|delete|replace|patch|edit|scale|autoscale|set|label|annotate|taint|drain|cordon|uncordon|expose|run|new-app|start-build|rollback",
        "rollout restart|undo|pause|resume|latest",
        "argo rollouts promote|abort|undo|restart|retry|set",
        "certificate approve|deny",
        "cp * *:*",
      ],
      when: ({ args }) => !args.is("apply view-last-applied"),
      unless: ["--local", "--list"],
      target: (call) => clusterTarget(call),
      examples: {
        gated: [
          "kubectl apply -f deploy/",
          "kubectl --context prod -n staging scale deploy/api --replicas 0",
          "kubectl delete pod test-runner",
          "kubectl delete namespace staging payments",
          "kubectl --context eu-1 apply -f test/job.yaml",
          "kubectl apply -f deploy/ --dry-run=$(cat mode)",
          "kubectl label namespace shop env=dev",
          { command: "kubectl apply -k overlays/staging", files: { "~/.kube/config": "current-context: prod-eu\n" } },
        ],
        allowed: [
          "kubectl apply -f deploy/ --dry-run=server",
          "kubectl --context kind-app -n production apply -f deploy/",
          "kubectl config use-context staging && kubectl rollout restart deploy/api",
          { command: "kubectl apply -f deploy/", files: { "~/.kube/config": "current-context: minikube\n" } },
        ],
      },
    }),
    deployRule({
      id: "kubectl.plugin",
      reason: "Its words suggest that it changes a cluster that may be production.",
      fallback: true,
      guessed: true,
      when: (call) => !call.args.is(BUILT_IN) && gistOf(call) !== undefined,
      target: (call) => clusterTarget(call),
      examples: {
        gated: ["kubectl --context prod cnpg promote db 2", "oc adm drain node-1"],
        allowed: ["kubectl --context prod cnpg status db", "kubectl krew install cnpg"],
      },
    }),
  ],
};

/** Tools that only choose the cluster for later steps. */
export const contextSwitchers: Family = {
  tools: ["kubectx", "kubens", "minikube", "kind", "k3d", "aws", "gcloud", "az"],
  shim: false,
  observe: noteContextChange,
  rules: [],
};

export const clusterTools: Family = listed(
  [
    deployRule({
      id: "cluster.release",
      commands: {
        helm: ["install|upgrade|uninstall|delete|del|un|rollback", "secrets install|upgrade"],
        helmfile: ["apply|sync|destroy|delete"],
        skaffold: ["run|deploy|apply|delete"],
        kapp: ["deploy|delete"],
        tk: ["apply|delete|prune"],
        kpt: ["live apply|destroy"],
        werf: ["converge|dismiss"],
        devspace: ["deploy|purge"],
        timoni: ["apply|delete", "bundle apply|delete"],
        ko: ["apply|delete"],
        kn: ["service create|update|delete|apply"],
        istioctl: ["install|uninstall|upgrade"],
        cilium: ["install|uninstall|upgrade"],
        flux: ["bootstrap|install|uninstall|reconcile|suspend|resume|create|delete"],
        argocd: ["app sync|rollback|delete|set|unset|create|patch|terminate-op", "app actions run"],
        "kubectl-argo-rollouts": ["promote|abort|undo|restart|retry|set"],
        velero: ["restore create"],
        kubeadm: ["reset", "upgrade apply|node"],
        talosctl: ["apply-config|upgrade|upgrade-k8s|reset|reboot|shutdown"],
      },
      unless: ["--export", "--diff-run"],
      target: (call) =>
        clusterTarget(
          call,
          { flags: ["-e", "-p", "-a"], ignore: ["--local", "--url"] },
          namingOperands(call).slice(0, call.tool === "helm" ? 2 : 4),
        ),
      examples: {
        gated: [
          "helm upgrade --install api ./chart",
          "argocd app sync api-prod",
          "helm uninstall api -n production",
          "helm install local-path-provisioner ./chart",
          "argocd app sync api --local manifests",
        ],
        allowed: [
          "helm upgrade api ./chart -f values-staging.yaml",
          "helm template api ./chart -n prod",
          "helmfile -e staging apply",
        ],
      },
    }),
  ],
  { valueFlags: [...CONNECTION_FLAGS, "-f", "--values", "--set", "--version", "-e", "-p"] },
);
