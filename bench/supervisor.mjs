import { spawn } from "node:child_process";
import { once } from "node:events";
import { compare, report, usage } from "./measure.mjs";
import { workspace } from "./workspace.mjs";

const { dr, cwd, env, task } = workspace(100);
const wrapped = (script) => ({ ...dr("auto", task, "--", "sh", "-c", script), stdio: ["ignore", "ignore", "pipe"] });

const [node, ...args] = wrapped('echo "$PATH"; read -r line').argv;
const supervisor = spawn(node, args, { cwd, env, stdio: ["pipe", "pipe", "ignore"] });
const shimmedPath = String(await once(supervisor.stdout, "data")).trim();
const gitStatus = (PATH) => () => ({ argv: ["git", "status"], cwd, env: { ...env, PATH } });
const { addedMs } = compare(gitStatus(shimmedPath), gitStatus(env.PATH), 200);
supervisor.stdin.end("\n");
await once(supervisor, "exit");
report("git status through a shim", `${addedMs.toFixed(1)} ms added`, "at most 3 ms", addedMs <= 3);

const [brief, long] = [usage(wrapped("sleep 1")), usage(wrapped("sleep 61"))];
const idleShare = (100 * (long.cpuMs - brief.cpuMs)) / (long.ms - brief.ms);
report("supervisor, idle for a minute", `${idleShare.toFixed(2)}% of a core`, "under 1%", idleShare < 1);

const growth = usage(wrapped("head -c 1073741824 /dev/zero")).megabytes / brief.megabytes;
report("supervisor, memory with 1 GB of output / none", `${growth.toFixed(2)}x`, "at most 1.1x", growth <= 1.1);
