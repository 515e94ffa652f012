import { once } from "node:events";
import type { AgentJob, AgentOutcome } from "./job.ts";

/** Any agent that reads its prompt on stdin. Only the shims gate it. */
export async function runCommandAgent(command: string, job: AgentJob): Promise<AgentOutcome> {
  const child = job.launch(["sh", "-c", command], { env: job.env, stdio: "prompt-on-stdin" });
  // An agent may exit without reading its prompt; its exit status tells what happened.
  child.stdin?.on("error", () => {}).end(job.prompt);
  const [code, signal] = await once(child, "exit");
  if (job.signal.aborted) return { kind: "stopped" };
  if (code === 0) return { kind: "done", message: "" };
  const ending = signal ? `was ended by ${signal}` : `exited with status ${code}`;
  return { kind: "failed", problem: `the agent \`${command}\` ${ending}` };
}
