import { isProductionLike } from "../../../workspace/config/vocabulary.ts";
import { type Flag, isSwitch } from "../arguments.ts";
import type { Call } from "../rule.ts";

const TAKES_NO_TARGET =
  /^--?(?:.+-)?(?:m|file|dir|path|log|output|message|description|tag|image|label|exclude|include|user|source|template|version|authenticationDatabase)$/;

/**
 * The operands that may name a target: not settings, their names, or the files and labels that other flags take.
 * What follows any other flag may be its value, so it can show production and cannot vouch for a safe target.
 */
export function namingOperands({ args }: Call): string[] {
  const isTaken = ({ name, next = "" }: Flag): boolean =>
    TAKES_NO_TARGET.test(name) || !(isSwitch(name) || isProductionLike(next));
  const taken = args.flags.filter(isTaken).map(({ next }) => next);
  return args.operands.filter((operand) => !/=|^@|^[A-Z\d_]+$/.test(operand) && !taken.includes(operand));
}
