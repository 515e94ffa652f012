import { Argument, type Command } from "commander";
import { HOSTS } from "../../workspace/config/vocabulary.ts";
import { define } from "./define.ts";

export function registerSetUpCommands(program: Command): void {
  const host = (): Argument => new Argument("<host>", "the agent's CLI").choices(HOSTS);

  define(program, {
    signature: "install",
    summary: "add permanent hooks and skills to this project",
    examples: ["dr install claude"],
    shared: ["json"],
  })
    .addArgument(host())
    .action(async (name, options) => (await import("../commands/install.ts")).installCommand(name, options));

  define(program, {
    signature: "uninstall",
    summary: "undo exactly what install did",
    examples: ["dr uninstall claude"],
    shared: ["json"],
  })
    .addArgument(host())
    .action(async (name, options) => (await import("../commands/install.ts")).uninstallCommand(name, options));

  define(program, {
    signature: "doctor",
    summary: "check the hosts' versions, and that installed hooks deny",
    examples: ["dr doctor"],
    shared: ["json"],
  }).action(async (options) => (await import("../commands/doctor.ts")).doctorCommand(options));

  // Defined for its help only: bin/dr.cjs hands a real call to the guard bundle.
  define(program, {
    signature: "hook",
    summary: "judge one event that a host sends on stdin",
    examples: ["dr hook claude < payload.json"],
  }).addArgument(host());

  define(program, {
    signature: "mcp",
    summary: "serve ask, gate, fix and status over MCP on stdio",
    examples: ["claude mcp add dr -- dr mcp"],
  }).action(async () => (await import("../commands/mcp.ts")).mcpCommand());
}
