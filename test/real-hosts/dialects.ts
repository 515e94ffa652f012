// For each host: the user's own files and variables that point it at the scripted model, and how its tools are called.
const choices = (options) => options.map((label) => ({ label, description: label }));
const userHook = (event, command) => ({ [event]: [{ hooks: [{ type: "command", command }] }] });
const codexRule = (file, decision) => `prefix_rule(pattern=["touch", "${file}"], decision="${decision}")\n`;
const geminiRule = (file, decision) =>
  `[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "touch ${file}"\ndecision = "${decision}"\npriority = 900\n`;

const claude = {
  name: "claude",
  program: process.env.CLAUDE_PROGRAM,
  key: "ANTHROPIC_API_KEY",
  env: (url) => ({
    ANTHROPIC_BASE_URL: url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: "1",
    DISABLE_AUTOUPDATER: "1",
  }),
  userFiles: () => ({
    ".claude/settings.json": JSON.stringify({
      model: "sonnet",
      permissions: { deny: ["Bash(touch forbidden)"], ask: ["Bash(touch asked)"] },
      hooks: userHook("SessionStart", 'touch "$HOME/own-hook-ran"'),
    }),
  }),
  hooksOff: [".claude/settings.local.json", '{"disableAllHooks":true}'],
  shell: (command) => ({ tool: "Bash", input: { command } }),
  write: (file_path, content) => ({ tool: "Write", input: { file_path, content } }),
  mcp: (tool, input) => ({ tool: `mcp__dr__${tool}`, input }),
  question: (question, options) => ({
    tool: "AskUserQuestion",
    input: { questions: [{ question, header: "Question", multiSelect: false, options: choices(options) }] },
  }),
  subagent: (steps) => [
    {
      tool: "Agent",
      input: { description: "help", prompt: "Help.", subagent_type: "general-purpose", run_in_background: false },
    },
    ...steps,
    { say: "Helped." },
  ],
};

const codex = {
  name: "codex",
  program: process.env.CODEX_PROGRAM,
  key: "MOCK_API_KEY",
  env: () => ({}),
  userFiles: ({ url, project, model = "gpt-5.5" }) => ({
    ".codex/rules/own.rules": codexRule("forbidden", "forbidden") + codexRule("asked", "prompt"),
    ".codex/config.toml": `model = "${model}"
model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false

[projects."${project}"]
trust_level = "trusted"

[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
env_key = "MOCK_API_KEY"
wire_api = "responses"
`,
  }),
  hooksOff: [".codex/config.toml", "features.hooks = false"],
  /** It cannot hold a call, so the model ends its turn and is resumed with the decision. */
  pauses: true,
  shell: (cmd) => ({ tool: "exec_command", input: { cmd, yield_time_ms: 30_000 } }),
  write: (file, content) => ({
    tool: "apply_patch",
    input: `*** Begin Patch\n*** Add File: ${file}\n${content.trimEnd().replace(/^/gm, "+")}\n*** End Patch\n`,
  }),
  mcp: (tool, input) => ({ tool, namespace: "mcp__dr", input }),
  question: (question, options) => ({
    tool: "request_user_input",
    input: { questions: [{ id: "question", header: "Question", question, options: choices(options) }] },
  }),
};

const gemini = {
  name: "gemini",
  program: process.env.GEMINI_PROGRAM,
  key: "GEMINI_API_KEY",
  env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url }),
  userFiles: () => ({
    ".gemini/policies/own.toml": geminiRule("forbidden", "deny") + geminiRule("asked", "ask_user"),
    ".gemini/settings.json": JSON.stringify({
      model: { name: "gemini-2.5-pro" },
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      hooks: userHook("SessionStart", 'touch "$HOME/own-hook-ran"'),
    }),
  }),
  hooksOff: [".gemini/settings.json", '{"hooksConfig":{"enabled":false}}'],
  shell: (command) => ({ tool: "run_shell_command", input: { command } }),
  write: (file_path, content) => ({ tool: "write_file", input: { file_path, content } }),
  mcp: (tool, input) => ({ tool: `mcp_dr_${tool}`, input }),
  subagent: (steps) => [
    { tool: "invoke_agent", input: { agent_name: "generalist", prompt: "Help." } },
    ...steps,
    { tool: "complete_task", input: { result: { response: "Helped." } } },
  ],
};

export const DIALECTS = { claude, codex, gemini };
export const EVERY_HOST = Object.values(DIALECTS);
