import { once } from "node:events";
import { createInterface } from "node:readline";
import { requestStop } from "../mode/run-health.ts";
import { EXIT } from "../support/errors.ts";
import { oneLine } from "../support/text.ts";
import { MINUTE, SECOND } from "../support/time.ts";
import type { HostName } from "../workspace/config/vocabulary.ts";
import { DRIVERS } from "./detect.ts";
import type { Turn, TurnReport, Wiring } from "./driver.ts";
import { parseFields } from "./fields.ts";
import type { AgentJob } from "./job.ts";

const POLL_MS = 250;
/** How long a host that was told to end its turn may take to do so. */
const PAUSE_GRACE_MS = MINUTE;
const START_PATIENCE_MS = 5 * MINUTE;
/** A process that the agent left in the background may keep the host's output open. */
const DRAIN_MS = 2 * SECOND;
const KEPT_ERROR_CHARACTERS = 4000;

export interface Launch {
  host: HostName;
  program: string;
  wiring: Wiring;
  prompt: string;
  resume: string | undefined;
}

/** Starts a headless host, and follows it until it exits. The report has a message or an error. */
export async function runTurn(job: AgentJob, { host, program, wiring, prompt, resume }: Launch): Promise<TurnReport> {
  const { session, stage } = job;
  const { title, hookAdvice, headlessArgs, follow } = DRIVERS[host];
  DRIVERS[host].checkStart?.(session);
  const { hookLoads } = session.journal.state().host;
  const child = job.launch([program, ...headlessArgs(session, wiring, resume)], { env: wiring.env, stdio: "pipe" });
  const { stdin, stdout, stderr } = child;
  if (!stdin || !stdout || !stderr) throw new Error("the host was started without pipes");
  let [errors, hooked] = ["", false];
  const turn: Turn = {
    session,
    prompt,
    resume,
    write: (text) => void (stdin.writable && stdin.write(text)),
    endInput: () => void stdin.end(),
    noteSession: (id) => void session.journal.append({ type: "host.session", host, stage, session: id }),
    confirmHooks() {
      hooked ||= session.journal.state().host.hookLoads > hookLoads;
      if (hooked) return true;
      child.kill("SIGTERM");
      const reason = `${title} did not run dr-auto's hooks, so nothing would gate its work. ${hookAdvice}`;
      requestStop(session, EXIT.failed, reason);
      return false;
    },
  };
  // A host may exit before it has read its input; its status and output tell why.
  stdin.on("error", () => {});
  // Only the first failure is reported.
  child.on("error", () => {});
  stderr.setEncoding("utf8").on("data", (text: string) => {
    errors = (errors + text).slice(-KEPT_ERROR_CHARACTERS);
  });
  const reader = follow(turn);
  createInterface({ input: stdout }).on("line", async (line) => {
    try {
      await reader.read(parseFields(line) ?? {});
    } catch (error) {
      // This rejects the wait below, and the supervisor then ends the host.
      child.emit("error", error);
    }
  });
  const startTimer = setTimeout(turn.confirmHooks, START_PATIENCE_MS);
  const stopWatching = watchJournal(job, () => child.kill("SIGTERM"));
  child.once("exit", () => setTimeout(() => [stdout, stderr].map((stream) => stream.destroy()), DRAIN_MS).unref());
  const [code, signal] = await once(child, "close").finally(() => {
    clearTimeout(startTimer);
    stopWatching();
  });
  const { report } = reader;
  if (report.error || (code === 0 && report.message !== undefined)) return report;
  const ending = signal ? `was ended by ${signal}` : `exited with status ${code}`;
  return { ...report, error: `it ${ending} before the end of its turn. ${oneLine(errors.slice(-800), 800)}`.trim() };
}

/** Shows the agent's actions, and ends a host that goes on although its run waits for the operator. */
function watchJournal({ session: { journal }, progress }: AgentJob, endHost: () => void): () => void {
  let [size, calls] = [journal.size(), journal.state().spent.tool_calls];
  let pause: NodeJS.Timeout | undefined;
  const look = (): void => {
    if (journal.size() === size) return;
    const { bytes, spent, lastAction, host } = journal.savedState();
    if (spent.tool_calls !== calls && lastAction) progress(lastAction);
    [size, calls] = [bytes, spent.tool_calls];
    if (host.waiting) pause ??= setTimeout(endHost, PAUSE_GRACE_MS);
  };
  const timer = setInterval(look, POLL_MS);
  return () => {
    look();
    clearInterval(timer);
    clearTimeout(pause);
  };
}
