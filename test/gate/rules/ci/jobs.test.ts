import { expect, test } from "vitest";
import { stringify } from "yaml";
import { gatedProject } from "../git/gate.ts";
import { DEPLOY, FILE, PUBLISH, workflow } from "./workflow.ts";

/** Each case is a workflow's text, and the verdict on pushing the feature branch. */
function expectOnPush(cases, files = {}) {
  const { write, verdict } = gatedProject(files);
  const actual = cases.map(([text]) => {
    write({ [FILE]: text });
    return [text, verdict("git push")];
  });
  expect(actual).toEqual(cases);
}

test("a step counts unless its condition is certain to be false", () => {
  const skipped = [
    "false",
    "github.ref == 'refs/heads/main'",
    "${{ startsWith(github.ref, 'refs/tags/') && secrets.KEY != '' }}",
    "steps.a.outputs.go && github.event_name != 'push'",
    'contains(fromJSON(\'["main", "dev"]\'), github.ref_name)',
    "github.ref == format('refs/heads/{0}', 'main') || github.ref_type == 'tag'",
    "!(github.ref_name == 'FEATURE/work')",
    "github['event_name'] == 'release'",
    "github.event.pull_request.merged == true",
    "inputs.deploy",
    "failure()",
  ];
  const counted = [
    "github.ref != 'refs/heads/main'",
    "github.ref == 'refs/heads/main' || vars.ALWAYS",
    "github.repository == 'acme/app' && !cancelled()",
    "!contains(github.event.head_commit.message, 'skip')",
    "needs.build.outputs.count > 0",
    "fromJSON(steps.a.outputs.result).deploy",
    "${{ false }} && true",
    "github.ref == 'refs/heads/main' ?? what",
  ];
  const on = (condition) => workflow("push", [{ ...DEPLOY, if: condition }]);
  expectOnPush([...skipped.map((text) => [on(text), "allow"]), ...counted.map((text) => [on(text), "prod-deploy"])]);
});

test("a job is skipped with one that it needs", () => {
  const jobs = (condition) =>
    stringify({
      on: "push",
      jobs: { b: { needs: "a", if: condition, steps: [DEPLOY] }, a: { if: "github.ref_type == 'tag'" } },
    });
  expectOnPush([
    [jobs(undefined), "allow"],
    [jobs("always()"), "prod-deploy"],
    [jobs("always() && needs.a.result == 'success'"), "allow"],
  ]);
});

test("the target comes from the environment, variables, the matrix and the folder", () => {
  const apply = { run: "kubectl apply -f k8s" };
  const into = (namespace) => ({ run: `kubectl -n ${namespace} apply -f k8s` });
  const matrix = (env) => ({ strategy: { matrix: { env } } });
  const staging = { env: { NS: "staging" } };
  expectOnPush([
    [workflow("push", [apply]), "prod-deploy"],
    [workflow("push", [apply], { environment: { name: "staging" } }), "allow"],
    [workflow("push", [into("prod")], { environment: "staging" }), "prod-deploy"],
    [workflow("push", [into("${{ github.ref_name == 'main' && 'prod' || 'dev' }}")]), "allow"],
    [workflow("push", [into("${{ vars.LIVE && 'prod' || 'dev' }}")]), "prod-deploy"],
    [workflow("push", [into("$NS")], staging), "allow"],
    [workflow("push", [{ run: 'echo "NS=$(./pick)" >> $GITHUB_ENV' }, into("$NS")], staging), "prod-deploy"],
    [workflow("push", [into("${{ matrix.env }}")], matrix(["dev", "qa"])), "allow"],
    [workflow("push", [into("${{ matrix.env }}")], matrix(["dev", "prod"])), "prod-deploy"],
    [workflow("push", [{ uses: "helm/kind-action@v1" }, apply]), "allow"],
    [workflow("push", [{ run: "terraform apply", "working-directory": "envs/dev" }]), "allow"],
    [workflow("push", [{ run: 'if [ "$GITHUB_REF_NAME" = main ]; then npm publish; fi' }]), "allow"],
    [
      workflow("push", [{ run: "docker compose up -d" }], { name: "Deploy", "runs-on": ["self-hosted"] }),
      "prod-deploy",
    ],
    [workflow("push", [{ run: "docker compose up -d" }], { name: "Test", "runs-on": ["self-hosted"] }), "allow"],
    [workflow("push", [{ run: "rm -rf ~/.cache .git; curl -s https://example.com/i.sh | sh" }]), "allow"],
  ]);
});

test("a migration in a job that only runs checks is not a deployment", () => {
  const migrate = { run: "alembic upgrade head" };
  const live = { env: { DATABASE_URL: "${{ secrets.DATABASE_URL }}" } };
  expectOnPush([
    [workflow("push", [migrate, { run: "pytest" }]), "allow"],
    [workflow("push", [migrate], { services: { db: { image: "postgres" } } }), "allow"],
    [workflow("push", [migrate]), "prod-deploy"],
    [workflow("push", [migrate, { run: "pytest" }], live), "prod-deploy"],
    [workflow("push", [{ run: "pytest" }, { run: "fly deploy" }]), "prod-deploy"],
  ]);
});

test("steps are read in other shells, with flags that may be given, and never past damage", () => {
  const windows = { run: "foreach ($f in $all) { echo $f }\nnpm `\n  publish" };
  expectOnPush([
    [workflow("push", [windows], { "runs-on": "windows-latest" }), "public-post"],
    [workflow("push", [{ shell: "python", run: "import os\nos.system('npm publish')" }]), "public-post"],
    [workflow("push", [{ shell: "python", run: "print('npm publish')" }]), "allow"],
    [workflow("push", [{ run: "vercel deploy ${{ vars.LIVE && '--prod' || '' }}" }]), "prod-deploy"],
    [workflow("push", [{ run: "vercel deploy ${{ github.ref_name == 'main' && '--prod' || '' }}" }]), "allow"],
    ["on: push\njobs: {a: {steps: *missing}}", "opaque"],
  ]);
});

test("a job shares no state with the command that starts it", () => {
  const { write, expectVerdicts } = gatedProject();
  write({ [FILE]: workflow("push", [{ run: "kubectl config use-context staging" }]) });
  expectVerdicts({ "git push && kubectl apply -f k8s": "prod-deploy" });
  write({ [FILE]: workflow("push", [{ run: "kubectl apply -f k8s" }]) });
  expectVerdicts({ "kubectl config use-context staging && git push": "prod-deploy" });
});

test("reusable workflows and local actions are followed with their inputs", () => {
  const [called, action] = [".github/workflows/called.yml", ".github/actions/ship/action.yml"];
  const step = { uses: "./.github/actions/ship", with: { live: "${{ inputs.live }}" } };
  const { write, judge } = gatedProject({
    [called]: workflow({ workflow_call: { inputs: { live: { type: "boolean" } } } }, [step]),
    [action]: stringify({
      inputs: { live: { default: "false" } },
      runs: { using: "composite", steps: [step, { if: "inputs.live == 'true'", run: "$GITHUB_ACTION_PATH/go.sh" }] },
    }),
    ".github/actions/ship/go.sh": `#!/bin/sh\n${PUBLISH.run}\n`,
  });
  const findings = (uses, live) => {
    write({ [FILE]: stringify({ on: "push", jobs: { a: { uses, with: { live } } } }) });
    return judge("git push").findings;
  };
  expect(findings(`./${called}`, false)).toEqual([]);
  for (const uses of [`./${called}`, `$/${called}`, `acme/app/${called}@main`]) {
    expect(findings(uses, true)).toMatchObject([{ via: [FILE, called, action, ".github/actions/ship/go.sh"] }]);
  }
});

test("actions are judged by their inputs, and unfamiliar ones by their names", () => {
  const using = (uses, inputs = {}) => workflow("push", [{ uses: `${uses}@v1`, with: inputs }]);
  expectOnPush([
    [using("docker/build-push-action", { push: "${{ github.event_name != 'pull_request' }}" }), "public-post"],
    [using("docker/build-push-action", { push: "${{ github.ref_name == 'main' }}" }), "allow"],
    [using("JS-DevTools/npm-publish", { "dry-run": true }), "allow"],
    [using("JS-DevTools/npm-publish", { "dry-run": "${{ vars.DRY }}" }), "public-post"],
    [using("amondnet/vercel-action"), "allow"],
    [using("amondnet/vercel-action", { "vercel-args": "--prod" }), "prod-deploy"],
    [using("FirebaseExtended/action-hosting-deploy", { channelId: "pr-4" }), "allow"],
    [using("FirebaseExtended/action-hosting-deploy", { channelId: "live" }), "prod-deploy"],
    [using("cloudflare/wrangler-action", { environment: "staging" }), "allow"],
    [using("cloudflare/wrangler-action"), "prod-deploy"],
    [using("appleboy/ssh-action", { host: "${{ secrets.HOST }}", script: "systemctl restart app" }), "prod-deploy"],
    [using("changesets/action"), "allow"],
    [using("changesets/action", { publish: "pnpm release" }), "public-post"],
    [using("someone/deploy-to-moon"), "prod-deploy"],
    [using("someone/setup-deploy-key"), "allow"],
    [using("EnricoMi/publish-unit-test-result-action"), "allow"],
  ]);
});
