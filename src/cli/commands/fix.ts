import { beginFix, describeResult, fixByCommand, judgeFix } from "../../fix/index.ts";
import { usageError } from "../../support/errors.ts";
import { type CommonOptions, openWithWarning } from "../open.ts";
import { inform, print, printJson, warn } from "../output.ts";

export async function fixCommand(
  what: string | undefined,
  command: string[],
  options: CommonOptions & { begin?: boolean },
): Promise<void> {
  if (options.begin) {
    if (what !== undefined || command.length > 0)
      throw usageError('--begin takes no description or command; give that afterwards, with dr fix "<what>"');
    return begin(options);
  }
  if (what === undefined)
    throw usageError('use dr fix --begin and then dr fix "<what>", or dr fix "<what>" -- <command…>');
  const session = openWithWarning(options);
  const { exit, warnings, ...result } =
    command.length > 0
      ? await fixByCommand(session, what, command, { quietStdout: options.json })
      : await judgeFix(session, what);
  warnings.forEach(warn);
  if (options.json) printJson(result);
  else print(describeResult(result, session));
  process.exitCode = exit;
}

async function begin(options: CommonOptions): Promise<void> {
  const { warnings } = await beginFix(openWithWarning(options));
  warnings.forEach(warn);
  if (options.json) printJson({ begun: true });
  else inform('Make the fix, then run dr fix "<what it does>".');
}
