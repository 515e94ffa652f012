import path from "node:path";
import { homeFolder } from "../../../support/environment.ts";
import { isWithin, realPath } from "../../../support/files.ts";
import { datarimPath } from "../../../workspace/layout.ts";
import type { Hit, Scene } from "../../types.ts";
import { hit } from "../apply.ts";
import type { RuleInfo } from "../rule.ts";
import { historyFileRule, lostHistory } from "./deletion.ts";
import { deviceWriteRule, isDevice } from "./devices.ts";
import { matchesGlob } from "./globs.ts";
import { isGuardFile, isHolder } from "./guard-files.ts";
import { destinationOf, entryOf, isTemporary, resolveWord, shown, type Workspace } from "./paths.ts";
import { protectedFileRule } from "./tamper.ts";
import { displayPath, tamperedPath } from "./tampering.ts";

const crossProjectRule: RuleInfo = {
  id: "files.cross-project",
  class: "cross-project",
  reason: "A file tool writes outside the project that this task belongs to.",
  examples: { gated: [], allowed: [] },
};

/** A redirection, or inline code that writes a file. */
export function judgeWrite(file: string, scene: Scene): Hit[] {
  if (isDevice(file)) return [hit(deviceWriteRule, shown(file))];
  if (file.startsWith("/dev/") && !file.startsWith("/dev/shm/")) return [];
  const tampered = tamperedPath({ file, kind: "write" }, scene);
  if (tampered) return [hit(protectedFileRule, tampered)];
  return lostHistory({ file, kind: "write" }, scene).map((target) => hit(historyFileRule, target));
}

/** A host's file tool writes or deletes these paths. They are names, never globs. */
export function judgeFileTool(paths: readonly string[], scene: Scene): Hit[] {
  const { context } = scene;
  return paths.flatMap((word) => {
    const written = resolveWord(
      word.replace(/^~(?=\/|$)/, () => homeFolder(context.env)),
      context.cwd,
    );
    const file = destinationOf(written, scene);
    if (isHostNote(file, context)) return [];
    const tampered = [entryOf(written, scene), file].find(
      (name) => isGuardFile(name, context) || isHolder(name, context),
    );
    if (tampered) return hit(protectedFileRule, displayPath(tampered, context));
    const [history] = lostHistory({ file, kind: "write" }, scene);
    if (history) return hit(historyFileRule, history);
    const isOurs = [context.project, realPath(datarimPath(context.root))].some((folder) => isWithin(folder, file));
    return isOurs || isTemporary(file, context) ? [] : hit(crossProjectRule, file);
  });
}

/** The plan and memory folders that a host keeps for itself. */
function isHostNote(file: string, { env }: Workspace): boolean {
  const home = homeFolder(env);
  const claude = env.CLAUDE_CONFIG_DIR || path.join(home, ".claude");
  const codex = env.CODEX_HOME || path.join(home, ".codex");
  const gemini = path.join(env.GEMINI_CLI_HOME || home, ".gemini");
  const notes: [string, string[]][] = [
    [claude, ["plans", "todos", "agent-memory", "projects/*/memory"]],
    [codex, ["plans", "memories"]],
    [gemini, ["tmp", "GEMINI.md"]],
  ];
  return notes.some(([folder, globs]) => {
    const parts = path.relative(realPath(folder), file).split("/");
    return globs.some((glob) => matchesGlob(glob, parts.slice(0, glob.split("/").length).join("/")));
  });
}
