import { Command, CommanderError } from "commander";
import { packageFile } from "../support/environment.ts";
import { DrError, EXIT, errorCode, errorMessage } from "../support/errors.ts";
import { readJson } from "../support/files.ts";
import { complain } from "./output.ts";
import { registerCommands } from "./program.ts";

/** `alias` is the subcommand that an executable such as `dr-do` stands for. */
export async function main(alias?: string): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error) => {
      if (errorCode(error) !== "EPIPE" && errorCode(error) !== "EIO") throw error;
    });
  }
  const program = new Command("dr")
    .description("Work through a long task unattended, and stop at what only a person may authorise.")
    .version(readJson<{ version: string }>(packageFile("package.json"))?.version ?? "")
    .enablePositionalOptions()
    .exitOverride();
  registerCommands(program);
  try {
    await program.parseAsync([...(alias ? [alias] : []), ...process.argv.slice(2)], { from: "user" });
  } catch (error) {
    process.exitCode = exitCodeOf(error);
  }
}

function exitCodeOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  const expected = error instanceof DrError || (error instanceof Error && "syscall" in error);
  complain(expected || !(error instanceof Error) ? errorMessage(error) : (error.stack ?? error.message));
  return error instanceof DrError ? error.exitCode : EXIT.failed;
}
