import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { parse } from "jsonc-parser";
import { readText } from "../support/files.ts";
import type { Config } from "../workspace/config/schema.ts";

export interface Check {
  command: string;
  /** What the project's own files say that the command does. A change here is a change of the check. */
  definitions: string[];
}

type Reader = (file: string) => string;

const LOCKFILES = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun run", "bun.lockb": "bun run" };
const MAKEFILES = ["GNUmakefile", "makefile", "Makefile"];
const JUSTFILES = ["justfile", "Justfile", ".justfile"];

export function findChecks({ checks }: Config, project: string): Check[] {
  const read: Reader = (file) => readText(path.join(project, file))?.replaceAll("\r\n", "\n") ?? "";
  const commands = checks === "auto" ? [ownTestCommand(project, read) ?? []].flat() : checks;
  return commands.map((command) => ({ command, definitions: [...new Set(definitionsOf(command, read, new Set()))] }));
}

export function checkLines(checks: Check[]): string[] {
  return checks.flatMap(({ command, definitions }) => [command, ...definitions]);
}

function ownTestCommand(project: string, read: Reader): string | undefined {
  const has = (...files: string[]): boolean => files.some((file) => existsSync(path.join(project, file)));
  const manager = Object.entries(LOCKFILES).find(([file]) => has(file))?.[1] ?? "npm";
  const python = has("uv.lock") ? "uv run pytest" : has("poetry.lock") ? "poetry run pytest" : "python3 -m pytest";
  const candidates: [applies: boolean, command: string][] = [
    [!/^$|no test specified/.test(scriptsOf(read, "package.json").test ?? ""), `${manager} test`],
    [recipeOf(read, MAKEFILES, "test") !== undefined, "make test"],
    [recipeOf(read, JUSTFILES, "test") !== undefined, "just test"],
    [has("Cargo.toml"), "cargo test"],
    [has("go.mod"), "go test ./..."],
    [
      has("pytest.ini", "conftest.py") || /pytest/.test(["pyproject.toml", "setup.cfg", "tox.ini"].map(read).join()),
      python,
    ],
    [has("pom.xml"), `${has("mvnw") ? "./mvnw" : "mvn"} test`],
    [has("build.gradle", "build.gradle.kts"), `${has("gradlew") ? "./gradlew" : "gradle"} test`],
    [has("mix.exs"), "mix test"],
    [has("Gemfile") && has(".rspec", "spec"), "bundle exec rspec"],
    [has("Gemfile") && has("Rakefile") && has("test"), "bundle exec rake test"],
    ["test" in scriptsOf(read, "composer.json"), "composer test"],
    [has("phpunit.xml", "phpunit.xml.dist"), "vendor/bin/phpunit"],
    [readdirSync(project).some((name) => /\.(slnx?|[cf]sproj)$/.test(name)), "dotnet test"],
  ];
  return candidates.find(([applies]) => applies)?.[1];
}

/** The package scripts, recipes and script files that a command names, and those that they name in turn. */
function definitionsOf(command: string, read: Reader, seen: Set<string>): string[] {
  const named: [source: string, text: string | undefined][] = [];
  for (const [, runner = "", name = ""] of command.matchAll(
    /\b(npm|pnpm|yarn|bun|composer|make|just) +(?:-\S+ +|run(?:-script)? +)*([\w:.-]+)/g,
  )) {
    const manifest = runner === "composer" ? "composer.json" : "package.json";
    if (runner === "make" || runner === "just")
      named.push([`${runner} ${name}`, recipeOf(read, runner === "make" ? MAKEFILES : JUSTFILES, name)]);
    else
      for (const step of [`pre${name}`, name, `post${name}`])
        named.push([`${manifest}#scripts.${step}`, scriptsOf(read, manifest)[step]]);
  }
  for (const [file] of command.matchAll(/(?<![\w./-])[\w./-]+\.sh\b/g)) named.push([file, read(file) || undefined]);
  return named.flatMap(([source, text]) => {
    if (text === undefined || seen.has(source)) return [];
    seen.add(source);
    const lines = text.split("\n").filter((line) => line.trim() !== "");
    return [...lines.map((line) => `${source}: ${line.trim()}`), ...definitionsOf(text, read, seen)];
  });
}

function scriptsOf(read: Reader, manifest: string): Record<string, string> {
  const scripts = (parse(read(manifest)) as { scripts?: Record<string, unknown> } | undefined)?.scripts ?? {};
  return Object.fromEntries(Object.entries(scripts).map(([name, script]) => [name, [script].flat().join("\n")]));
}

function recipeOf(read: Reader, files: string[], target: string): string | undefined {
  const header = `^@?${target.replaceAll(".", "\\.")}(?: [^\\n:]*)?:(?!=).*`;
  return files
    .map(read)
    .find(Boolean)
    ?.match(new RegExp(`${header}(?:\\n+[ \\t].*)*`, "m"))?.[0];
}
