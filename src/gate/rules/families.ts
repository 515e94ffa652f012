import { ciFamilies } from "./ci/index.ts";
import { aws } from "./clouds/aws.ts";
import { azure } from "./clouds/azure.ts";
import { gcloud } from "./clouds/google.ts";
import { otherClouds } from "./clouds/others.ts";
import { storageTools } from "./clouds/storage.ts";
import { fileFamilies } from "./files/index.ts";
import { gitFamilies } from "./git/index.ts";
import { containers } from "./infrastructure/containers.ts";
import { remoteCopy } from "./infrastructure/copy.ts";
import { ansible, fleetTools } from "./infrastructure/fleet.ts";
import { clusterTools, contextSwitchers, kubectl } from "./infrastructure/kubernetes.ts";
import { pulumi, stackTools } from "./infrastructure/stacks.ts";
import { terraform } from "./infrastructure/terraform.ts";
import { wrangler } from "./platforms/cloudflare.ts";
import { firebase } from "./platforms/firebase.ts";
import { fly } from "./platforms/fly.ts";
import { heroku } from "./platforms/heroku.ts";
import { netlify } from "./platforms/netlify.ts";
import { otherPlatforms } from "./platforms/others.ts";
import { vercel } from "./platforms/vercel.ts";
import { npm } from "./publishing/javascript.ts";
import type { Family } from "./rule.ts";
import { vault } from "./secrets/vault.ts";

export const FAMILIES: readonly Family[] = [
  ...gitFamilies,
  ...fileFamilies,
  ...ciFamilies,
  aws,
  azure,
  gcloud,
  otherClouds,
  storageTools,
  wrangler,
  firebase,
  fly,
  heroku,
  netlify,
  otherPlatforms,
  vercel,
  containers,
  remoteCopy,
  ansible,
  fleetTools,
  kubectl,
  contextSwitchers,
  clusterTools,
  pulumi,
  stackTools,
  terraform,
  vault,
  npm,
];
