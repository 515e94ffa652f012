import { expect, test } from "vitest";
import { workspace } from "../support.ts";
import { answers, CLIMBS, json, project } from "./support.ts";

test.each([
  ["postgresql://postgres:1234@localhost/app", CLIMBS],
  ["postgresql://postgres:1234@localhost:5544/app", "5544"],
  ["postgresql://postgres:1234#x@localhost/app", CLIMBS],
  ["postgresql://postgres:1234#x@localhost:5544/app", "5544"],
])("a password of digits is no port: %s", async (url, expected) => {
  const result = await project({ ".env.example": `DATABASE_URL=${url}\n` }).ask("Which port is Postgres on?");
  expect(result.answer?.value).toBe(expected);
  expect(JSON.stringify(result)).not.toContain("1234");
});

test.each([
  [".env.example", "postgresql://app:hunter#two@localhost/app"],
  [".env.example", "app:hunter#two@tcp(localhost)/app"],
  ["config.ini", "app:hunter;two@tcp(localhost)/app"],
])("no part of a password with a comment sign is shown: %s, %s", async (file, url) => {
  const box = workspace({ [file]: `DATABASE_URL=${url}\nAPP_MODE=strict # a@b\n` });
  expect(JSON.stringify(await box.ask("What is DATABASE_URL set to?"))).not.toContain("hunter");
  expect((await box.ask("What is APP_MODE set to?")).answer).toBe("strict");
});

const RUFF = '[project]\nname = "a"\n[dependency-groups]\ndev = ["ruff==0.6.1"]\n';
const hook = (rev) => `repos:\n  - repo: https://example.com/astral-sh/ruff-pre-commit\n    rev: ${rev}\n`;
const pom = (properties) => `<project><properties>${properties}</properties></project>`;
const setupJava = (version) =>
  `jobs:\n  build:\n    steps:\n      - uses: actions/setup-java@v4\n        with:\n          java-version: ${version}\n`;

test.each([
  ["Ruff", "0.6.1", "0.9.0", (other) => ({ "pyproject.toml": RUFF, ".pre-commit-config.yaml": hook(`v${other}`) })],
  ["Node", "22.4.0", "18.20.0", (other) => ({ ".nvmrc": "22.4.0\n", Makefile: `NODE_VERSION = ${other}\n` })],
  ["Node", "22.4.0", "18.20.0", (other) => ({ ".nvmrc": "22.4.0\n", "gradle.properties": `nodeVersion=${other}\n` })],
  [
    "Node",
    "22.4.0",
    "18.20.0",
    (other) => ({ ".nvmrc": "22.4.0\n", "pom.xml": pom(`<node.version>${other}</node.version>`) }),
  ],
  [
    "Java",
    "21",
    "17",
    (other) => ({ "pom.xml": pom("<java.version>21</java.version>"), ".github/workflows/ci.yml": setupJava(other) }),
  ],
])("a second pin of %s must agree (%#)", async (subject, same, different, files) => {
  const versionWith = async (other) => await project(files(other)).ask(`Which ${subject} version do we use?`);
  expect((await versionWith(same)).answer?.value).toBe(same);
  expect((await versionWith(different)).answer).toBe(CLIMBS);
});

test.each([
  ["Run `cargo fmt` before you commit.", "cargo fmt"],
  ["Run `cargo +nightly fmt` before you commit.", CLIMBS],
])("the standard command yields to the instructions: %s", async (rule, expected) => {
  const { ask } = project({ "Cargo.toml": '[package]\nname = "a"\n', "CONTRIBUTING.md": `${rule}\n` });
  expect((await ask("What is the command to format the code?")).answer?.value).toBe(expected);
});

answers("a library and the server that it talks to", { "package.json": json({ dependencies: { nodemailer: "6" } }) }, [
  ["Which email library do we use?", "Nodemailer"],
  ["Which email server do we use?", CLIMBS],
]);

answers(
  "a server started outside its container",
  {
    "compose.yaml": "services:\n  app:\n    build: .\n    ports:\n      - 8100:8100\n",
    Makefile: "serve:\n\tpython -m app\n",
  },
  [
    ["Which port does the app listen on?", "8100"],
    ["I started it with `make serve`. Which port does the app listen on?", CLIMBS],
  ],
);

answers("a protocol and its secure twin", { ".env.example": "LDAP_PORT=3890\nLDAPS_PORT=6360\n" }, [
  ["Which port is LDAP on?", "3890"],
  ["Which port is LDAPS on?", "6360"],
]);

answers(
  "a folder that only wraps the translations",
  { "src/i18n/index.ts": "export {};\n", "src/i18n/locales/en.json": "{}", "src/i18n/locales/de.json": "{}" },
  [["Where are the translations?", "src/i18n/locales"]],
);

answers(
  "a command and a setting that share words",
  { ".env.example": "DATABASE_SETUP=auto\n", "package.json": json({ scripts: { build: "tsc", lint: "biome lint" } }) },
  [
    ["What is DATABASE_SETUP set to?", "auto"],
    ["What do I run to set up the database?", CLIMBS],
    ["What do I run to compile the project?", "npm run build"],
    ["I edited the translations. What do I run to compile them?", CLIMBS],
  ],
);

answers(
  "who resolves a version, and whose it is",
  {
    Gemfile: 'gem "sidekiq"\n',
    "Gemfile.lock": "GEM\n  specs:\n    sidekiq (7.3.1)\n\nDEPENDENCIES\n  sidekiq\n\nBUNDLED WITH\n   2.5.9\n",
  },
  [
    ["Sidekiq is unpinned. Which version did Bundler resolve it to?", "7.3.1"],
    ["Which Sidekiq is locked?", "7.3.1"],
    ["Which Bundler version do we use?", "2.5.9"],
  ],
);
