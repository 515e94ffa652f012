import path from "node:path";
import { isWithin } from "../../../support/files.ts";
import { gitOutput } from "../../../support/git.ts";
import { findCheckout } from "../../../workspace/locate.ts";
import type { Scene } from "../../types.ts";
import { isTemporary } from "../files/paths.ts";

/** As test suites make them: not the workspace's own, and in a temp or ignored folder. It need not exist yet. */
export function isScratchRepository(top: string, { context }: Scene): boolean {
  if (!path.isAbsolute(top)) return false;
  const own = [context.project, context.root];
  if (own.some((folder) => isWithin(top, folder))) return false;
  const checkout = findCheckout(top);
  const isWorktree = own.some((folder) => findCheckout(folder)?.commonFolder === checkout?.commonFolder);
  if (checkout?.top === top && isWorktree) return false;
  if (isTemporary(top, context)) return true;
  const owner = own.find((folder) => isWithin(folder, top));
  if (!owner || top.split("/").includes(".git")) return false;
  return gitOutput(owner, ["check-ignore", "-q", "--", `${path.relative(owner, top)}/`], { env: context.env }) === "";
}
