import { lstatSync, readlinkSync, statSync } from "node:fs";
import path from "node:path";
import { type Environment, homeFolder, stateFolder } from "../../../support/environment.ts";
import { isWithin, realPath } from "../../../support/files.ts";
import { type GateContext, type Scene, UNKNOWN } from "../../types.ts";

export type Workspace = Pick<GateContext, "root" | "project" | "env">;

const TEMP_FOLDERS = ["/tmp", "/var/tmp", "/dev/shm", "/var/folders"];
const MAX_LINKS = 16;
const MAX_PATH_LENGTH = 4096;

export function isUnknown(text: string): boolean {
  return text.includes(UNKNOWN);
}

/** A word as a person would read it in a request. */
export function shown(text: string): string {
  return text.replaceAll(UNKNOWN, "");
}

/** The word as an absolute path, unless it or the folder starts with something unknown. */
export function resolveWord(word: string, cwd: string): string {
  const joined = path.isAbsolute(word) || word.startsWith(UNKNOWN) ? word : `${cwd}/${word}`;
  if (path.isAbsolute(joined)) return path.resolve(joined);
  return joined.replace(/(?:\/\.)+(?=\/|$)/g, "");
}

/** What a write to the path changes: links are followed, dangling ones and those made earlier in the command too. */
export function destinationOf(file: string, scene: Scene): string {
  let current = entryOf(file, scene);
  for (let hops = 0; hops < MAX_LINKS; hops++) {
    const target = scene.changed.get(linkKey(current)) ?? linkTarget(current);
    if (target === undefined) break;
    current = entryOf(resolveWord(target, path.dirname(current)), scene);
  }
  return current;
}

/** What removing the path removes: links are followed in its folder, but not in its last part. */
export function entryOf(file: string, scene: Scene): string {
  if (!path.isAbsolute(file) || file.length > MAX_PATH_LENGTH) return file;
  let folder = realPath(path.dirname(file));
  for (const [key, target] of scene.changed) {
    const link = key.startsWith(linkKey("/")) ? key.slice(linkKey("").length) : undefined;
    if (link && isWithin(link, folder)) folder = resolveWord(target + folder.slice(link.length), "/");
  }
  return path.join(folder, path.basename(file));
}

export function noteLink(link: string, target: string, scene: Scene): void {
  const entry = entryOf(link, scene);
  scene.changed.set(linkKey(entry), resolveWord(target, path.dirname(entry)));
}

export function isFolder(file: string): boolean {
  try {
    return statSync(file, { throwIfNoEntry: false })?.isDirectory() ?? false;
  } catch {
    return false;
  }
}

const tempFoldersByWorkspace = new WeakMap<object, readonly string[]>();

export function tempFolders(workspace: Pick<Workspace, "env">): readonly string[] {
  const folders = tempFoldersByWorkspace.get(workspace) ?? findTempFolders(workspace.env);
  tempFoldersByWorkspace.set(workspace, folders);
  return folders;
}

function findTempFolders(env: Environment): string[] {
  const own = [env.TMPDIR, env.RUNNER_TEMP].flatMap((folder) => (folder?.startsWith("/") ? folder : []));
  const folders = [...TEMP_FOLDERS, ...own].flatMap((folder) => [path.resolve(folder), realPath(folder)]);
  return folders.filter((folder) => !isWithin(folder, "/usr") && folder !== homeFolder(env));
}

/** Inside a temp folder, and apart from the workspace, which keeps its protection wherever it lives. So does the home folder. */
export function isTemporary(file: string, workspace: Workspace): boolean {
  const folder = tempFolders(workspace).findLast((candidate) => file !== candidate && isWithin(candidate, file));
  if (!folder) return false;
  const home = realPath(homeFolder(workspace.env));
  const isOwnHome = isWithin(home, workspace.project) || !isBorrowed({ ...workspace.env, XDG_STATE_HOME: undefined });
  const kept = [workspace.root, workspace.project, ...(isOwnHome ? [home] : [])];
  return !kept.some((own) => isWithin(file, own) || (isWithin(own, file) && !isWithin(own, folder)));
}

/** A test suite inside a run may give itself a home or state folder. The run's own files are not in that one. */
export function isBorrowed(env: Environment): boolean {
  return Boolean(env.DATARIM_RUN_ID) && !isFolder(path.join(stateFolder(env), "runs", env.DATARIM_RUN_ID ?? ""));
}

function linkKey(file: string): string {
  return `link:${file}`;
}

function linkTarget(file: string): string | undefined {
  try {
    return lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(file) : undefined;
  } catch {
    return undefined;
  }
}
