import { simpleGit } from "simple-git";
import { type Environment, withoutShims } from "../../support/environment.ts";
import { DrError, errorMessage } from "../../support/errors.ts";

/** Runs git and returns its output as bytes, since a patch need not be UTF-8. */
export type Git = (args: string[], input?: Buffer | string) => Promise<Buffer>;

/** All that git needs to find the user's settings. The rest could point it at another index or repository. */
const INHERITED = /^(PATH|HOME|XDG_CONFIG_HOME|TMPDIR|DEVELOPER_DIR|GIT_CONFIG_(GLOBAL|SYSTEM|NOSYSTEM))$/;

export function gitIn(folder: string, env: Environment, overrides: Environment = {}): Git {
  const inherited = Object.entries(withoutShims(env)).filter(([name]) => INHERITED.test(name));
  const variables = { ...Object.fromEntries(inherited), GIT_OPTIONAL_LOCKS: "0", ...overrides };
  return async (args, input) => {
    const output: Buffer[] = [];
    const git = simpleGit(folder, {
      config: ["core.fsmonitor=false"],
      allowConfig: ["core.fsmonitor"],
      allowEnvironment: Object.keys(variables),
      // By default it stops reading soon after git exits, which on a busy machine cuts the output short.
      completion: { onClose: true, onExit: false },
      errors: (error, { exitCode }) => error ?? (exitCode === 0 ? undefined : new Error("it was interrupted")),
      input: () => input,
    });
    git.env(variables).outputHandler((_command, stdout) => stdout.on("data", (chunk: Buffer) => output.push(chunk)));
    try {
      await git.raw(args);
    } catch (error) {
      throw new DrError(`git ${args[0]} failed: ${errorMessage(error).trim()}`);
    }
    return Buffer.concat(output);
  };
}

/** The entries of output made with `-z`. */
export function entriesOf(output: Buffer): string[] {
  return output.toString().split("\0").filter(Boolean);
}
