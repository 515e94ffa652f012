import { yaml } from "../../../support/yaml.ts";
import { isProductionLike } from "../../../workspace/config/vocabulary.ts";
import type { Call } from "../rule.ts";
import { type Evidence, productionTarget } from "../targets/deployment.ts";
import { leastSafe, standingOf, subjectName } from "../targets/names.ts";
import { ownPart, readFile } from "../targets/settings.ts";

const CONTEXT_KEY = "kube.context";
const NAMESPACE_KEY = "kube.namespace";
const LOCAL_CLUSTER =
  /^(?:minikube|kind|kind-.+|k3d-.+|docker-desktop|docker-for-desktop|rancher-desktop|orbstack|colima(?:-.+)?|microk8s|crc-.+)$/;

interface Kubeconfig {
  "current-context"?: unknown;
  contexts?: { name?: unknown; context?: { namespace?: unknown } }[];
}

/** Notes the steps that change the context or namespace for those that follow. */
export function noteContextChange({ tool, args, scene }: Call): void {
  const switched = (name: string): string | undefined => (tool === name ? args.operands[0] : undefined);
  const context =
    switched("kubectx") ??
    args.after("config use-context|use", "** clusters get-credentials")?.[0] ??
    (args.is("eks update-kubeconfig", "aks get-credentials") ? args.value("--name", "-n") : undefined) ??
    startedCluster(tool, args.operands[0]);
  const namespace =
    switched("kubens") ??
    args.after("project")?.[0] ??
    (args.is("config set-context") ? args.value("--namespace") : undefined);
  if (context) scene.changed.set(CONTEXT_KEY, context);
  if (namespace) scene.changed.set(NAMESPACE_KEY, namespace);
}

export function usesLocalCluster(call: Call): boolean {
  return LOCAL_CLUSTER.test(clusterOf(call).context ?? "");
}

/** The context and namespace, unless the cluster is local or they show that it is not production. */
export function clusterTarget(
  call: Call,
  evidence: Evidence = {},
  release: readonly string[] = [],
): string | undefined {
  if (usesLocalCluster(call)) return undefined;
  const { context, namespace, file } = clusterOf(call);
  const manifests = call.args.values("-f", "--filename", "-k", "--kustomize", "--values");
  const hints = [
    ...manifests.filter((name) => !name.includes("://")).map((name) => ownPart(call, name)),
    ...release.map(subjectName),
  ];
  const namespaces = call.args.after("delete|create namespace|namespaces|ns") ?? [];
  return productionTarget(call, {
    ...evidence,
    context: () => [context, namespace, file, ...leastSafe(namespaces, (name) => standingOf([name], call.scene))],
    // What is sent hints at where it goes, but cannot vouch for a cluster that has a name of its own.
    defaults: () => [...(context ? [] : hints), ...[...hints, ...call.args.operands].filter(isProductionLike)],
  });
}

function startedCluster(tool: string, verb: string | undefined): string | undefined {
  if (tool === "minikube" && verb === "start") return "minikube";
  if (tool === "kind" && verb === "create") return "kind";
  return tool === "k3d" && verb === "cluster" ? "k3d-default" : undefined;
}

function clusterOf(call: Call): { context?: string; namespace?: string; file?: string } {
  const { args, env, scene } = call;
  const file = args.value("--kubeconfig") ?? env.KUBECONFIG?.split(":")[0];
  const config = readKubeconfig(call, file ?? "~/.kube/config");
  const context =
    args.value("--context", "--kube-context") ??
    env.HELM_KUBECONTEXT ??
    scene.changed.get(CONTEXT_KEY) ??
    text(config["current-context"]);
  const entry = Array.isArray(config.contexts)
    ? config.contexts.find((candidate) => candidate?.name === context)
    : undefined;
  const namespace =
    args.value("-n", "--namespace") ??
    env.HELM_NAMESPACE ??
    scene.changed.get(NAMESPACE_KEY) ??
    text(entry?.context?.namespace);
  return { context, namespace, file: file && ownPart(call, file) };
}

function readKubeconfig(call: Call, file: string): Kubeconfig {
  const contents = readFile(call, file);
  if (!contents) return {};
  const document = yaml().parseDocument(contents);
  return document.errors.length > 0 ? {} : (document.toJS() ?? {});
}

function text(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}
