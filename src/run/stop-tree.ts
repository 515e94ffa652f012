import type { RunRecord } from "../mode/live-run.ts";
import { allProcesses, isAlive, type ProcessIdentity, processesWithVariable } from "../support/processes.ts";
import { signalProcess } from "../support/shell.ts";
import { SECOND, sleep } from "../support/time.ts";

const GRACE_MS = SECOND;
const FORCE_ROUNDS = 50;

/** Ends every process of the run but its supervisor and this one: politely, then by force. Returns how many it found. */
export async function stopTree(run: RunRecord): Promise<number> {
  let members = findMembers(run, []);
  const found = members.length;
  for (const { pid } of members) {
    signalProcess(pid, "SIGTERM");
    signalProcess(pid, "SIGCONT");
  }
  const deadline = Date.now() + GRACE_MS;
  while (members.some(isAlive) && Date.now() < deadline) await sleep(20);
  for (let round = 0; round < FORCE_ROUNDS && members.length > 0; round++) {
    members = findMembers(run, members);
    for (const { pid } of members) signalProcess(pid, "SIGKILL");
    if (members.length > 0) await sleep(10);
  }
  return found;
}

/** Parents come before their children, so that no shell lives to see its command die and start the next one. */
function findMembers(run: RunRecord, known: ProcessIdentity[]): ProcessIdentity[] {
  const everyone = allProcesses();
  const anchors = [run.supervisor, ...(run.child ? [run.child] : []), ...known].filter(isAlive).map(({ pid }) => pid);
  const members = new Set([...anchors, ...processesWithVariable(`DATARIM_RUN_ID=${run.id}`)]);
  // After a crash the id may have gone to a stranger; while the supervisor lives, the session is its child's.
  const session =
    run.child && (members.has(run.child.pid) || members.has(run.supervisor.pid)) ? run.child.pid : undefined;
  for (let size = -1; size !== members.size; ) {
    size = members.size;
    for (const { pid, parent, leader } of everyone) if (members.has(parent) || leader === session) members.add(pid);
  }
  const parents = new Map(everyone.map(({ pid, parent }) => [pid, parent]));
  const depthOf = (pid: number | undefined): number => (pid && members.has(pid) ? 1 + depthOf(parents.get(pid)) : 0);
  const isSpared = ({ pid, started }: ProcessIdentity): boolean =>
    pid === process.pid || (pid === run.supervisor.pid && started === run.supervisor.started);
  return everyone
    .filter((info) => members.has(info.pid) && !isSpared(info))
    .sort((first, second) => depthOf(first.pid) - depthOf(second.pid));
}
