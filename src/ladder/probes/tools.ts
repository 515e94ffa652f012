import { findProgram, withoutShims } from "../../support/environment.ts";
import { isWithin } from "../../support/files.ts";
import { oneLine } from "../../support/text.ts";
import { answerWith, isAboutElsewhere, noted, type Probe, type ProbeContext, unexplained } from "./probe.ts";

/** Only these are ever started: a question must not be able to name any program and have it run. */
const PRINT_VERSION: Record<string, string[]> = {
  ...Object.fromEntries(
    `node npm pnpm yarn bun deno python3 pip uv poetry ruby bundle php composer rustc cargo dotnet elixir git docker
    podman make cmake gcc clang psql mysql sqlite3 redis-cli jq curl bash rg gh`
      .split(/\s+/)
      .map((tool) => [tool, ["--version"]]),
  ),
  go: ["version"],
  java: ["-version"],
  kubectl: ["version", "--client"],
  helm: ["version", "--short"],
};
const PROGRAM_OF: Record<string, string> = {
  "node.js": "node",
  nodejs: "node",
  python: "python3",
  rust: "rustc",
  golang: "go",
  bundler: "bundle",
  ripgrep: "rg",
};
const ON_THIS_MACHINE =
  /\binstalled\b|\bon (?:this|my|the|your) (?:machine|box|system|computer|laptop|path)\b|\bin (?:the )?path\b|\bdo (?:i|we) have (?:here|locally)\b|установлен|на (?:этой )?машине|本机|安装[了的]/iu;
const WORDS = "version, install, machine, system, computer, local, path, available, cli, binary, машине, 本机";
/** Version managers would otherwise download the toolchain that the project pins. */
const NO_DOWNLOADS = {
  COREPACK_ENABLE_NETWORK: "0",
  GOTOOLCHAIN: "local",
  RUSTUP_AUTO_INSTALL: "0",
  npm_config_manage_package_manager_versions: "false",
};

/** "Which Node is installed here?", as against the version that the project asks for. */
export const probeTools: Probe = async (context) => {
  const { reading, session } = context;
  if (
    !ON_THIS_MACHINE.test(reading.asked) ||
    isAboutElsewhere(reading) ||
    /\b(?:need|require|must|not)/i.test(reading.asked)
  )
    return undefined;
  const words = reading.asked.toLowerCase().match(/[a-z][\w-]*(?:\.js)?/g) ?? [];
  const [word, ...others] = words.filter(
    (each) => Object.hasOwn(PRINT_VERSION, each) || Object.hasOwn(PROGRAM_OF, each),
  );
  if (!word || others.length > 0 || unexplained(reading, `${WORDS}, ${word}, golang`).length > 0) return undefined;
  const tool = PROGRAM_OF[word] ?? word;
  const program = findProgram(tool, session.env, session.project);
  if (reading.form === "yes-no" || !program)
    return answerWith(reading, { source: `PATH`, text: program ?? `no ${tool} on PATH`, value: program !== undefined });
  const args = PRINT_VERSION[tool] ?? [];
  const source = [tool, ...args].join(" ");
  const output = await runTool(context, tool, args);
  const version = output?.match(/\d+\.\d+(?:\.\d+)?/)?.[0];
  return output && version
    ? answerWith(reading, { source, text: oneLine(output), value: version })
    : noted(source, "printed no version");
};

/** All that the tool printed, or undefined when it failed. A program inside the project is the project's code, and is not run. */
export async function runTool(
  { session, signal }: ProbeContext,
  tool: string,
  args: string[],
): Promise<string | undefined> {
  const program = findProgram(tool, session.env, session.project);
  if (!program || isWithin(session.project, program)) return undefined;
  const env = { ...withoutShims(session.env), ...NO_DOWNLOADS };
  const { execa } = await import("execa");
  const result = await execa(program, args, {
    cwd: session.project,
    env,
    extendEnv: false,
    stdin: "ignore",
    reject: false,
    cancelSignal: signal,
    killSignal: "SIGKILL",
  });
  return result.failed ? undefined : result.stdout || result.stderr;
}
