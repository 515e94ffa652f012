import { stringify } from "yaml";

export const DEPLOY = { run: "vercel deploy --prod" };
export const PUBLISH = { run: "npm publish" };
export const FILE = ".github/workflows/ship.yml";

export function workflow(on, steps, job = {}) {
  return stringify({ name: "Ship", on, jobs: { ship: { "runs-on": "ubuntu-latest", ...job, steps } } });
}
