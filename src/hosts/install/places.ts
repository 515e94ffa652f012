import { readdirSync } from "node:fs";
import path from "node:path";
import { packageFile } from "../../support/environment.ts";
import { readText } from "../../support/files.ts";
import type { HostName } from "../../workspace/config/vocabulary.ts";

/** Where each host reads a project's hooks. */
export const HOOK_FILES: Record<HostName, string> = {
  claude: ".claude/settings.json",
  codex: ".codex/hooks.json",
  gemini: ".gemini/settings.json",
};

const SKILL_FOLDERS: Record<HostName, string> = {
  claude: ".claude/skills",
  codex: ".agents/skills",
  gemini: ".gemini/skills",
};

/** The skills as a host needs them: each file's text, by its path in the project. */
export function skillFiles(host: HostName): Map<string, string> {
  return new Map(
    readdirSync(packageFile("skills")).map((name) => {
      const text = readText(packageFile("skills", name, "SKILL.md")) ?? "";
      return host === "gemini" && name.startsWith("dr-")
        ? [`.gemini/commands/${name}.toml`, asGeminiCommand(text)]
        : [path.join(SKILL_FOLDERS[host], name, "SKILL.md"), text];
    }),
  );
}

/** In Gemini CLI only the model can start a skill; a person types a command. */
function asGeminiCommand(skill: string): string {
  const [, description = "", body = ""] = skill.match(/^description: (.+?)\n---\n(.*)/ms) ?? [];
  return `description = ${JSON.stringify(description)}\nprompt = '''${body}\n{{args}}\n'''\n`;
}
