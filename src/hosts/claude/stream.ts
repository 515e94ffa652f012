import { spend } from "../../budget/spend.ts";
import { SECOND } from "../../support/time.ts";
import type { StreamReader, Turn, TurnReport } from "../driver.ts";
import { type Fields, fieldsOf, listOf, textOf } from "../fields.ts";
import { decidePermission } from "./permission.ts";

/** How long a finished turn waits for its background commands. A server among them would keep the host alive for ever. */
const BACKGROUND_GRACE_MS = 30 * SECOND;

/** Speaks Claude Code's stream-json protocol, in which either side can send the other a control request. */
export class ClaudeStream implements StreamReader {
  readonly report: TurnReport = {};
  private readonly turn: Turn;
  private readonly replies = new Map<string, (response: Fields) => void>();
  /** The session's total so far, which a resumed session carries over. */
  private cost = 0;
  private lastMessage = "";
  private background: Fields[] = [];
  /** The agent has ended its turn. A background task that ends starts another. */
  private idle = false;
  private grace: NodeJS.Timeout | undefined;

  constructor(turn: Turn) {
    this.turn = turn;
    // The reply comes after the start hook, so no prompt goes to a host without hooks.
    this.request("initialize", () => this.begin());
  }

  async read(event: Fields): Promise<void> {
    switch (event.type) {
      case "control_response": {
        const { request_id: id, response } = fieldsOf(event.response);
        return this.replies.get(textOf(id))?.(fieldsOf(response));
      }
      case "control_request":
        return this.respond(textOf(event.request_id), fieldsOf(event.request));
      case "system":
        return this.readSystem(event);
      case "assistant":
        if (!event.parent_tool_use_id) this.setIdle(false);
        return this.pollCost(textOf(fieldsOf(event.message).id));
      case "rate_limit_event":
        return this.noteLimit(fieldsOf(event.rate_limit_info));
      case "result":
        return this.finish(event);
    }
  }

  private readSystem(event: Fields): void {
    if (event.subtype === "init") this.turn.noteSession(textOf(event.session_id));
    if (event.subtype !== "background_tasks_changed") return;
    this.background = listOf(event.tasks).map(fieldsOf);
    if (this.idle) this.setIdle(true);
  }

  private begin(): void {
    if (!this.turn.confirmHooks()) return;
    const prompt = { type: "user", message: { role: "user", content: this.turn.prompt } };
    if (!this.turn.resume) this.send(prompt);
    else
      this.request("get_usage", ({ session }) => {
        this.cost = Number(fieldsOf(session).total_cost_usd) || 0;
        this.send(prompt);
      });
  }

  private async respond(id: string, request: Fields): Promise<void> {
    const response =
      request.subtype === "can_use_tool"
        ? { subtype: "success", response: await decidePermission(this.turn.session, request) }
        : { subtype: "error", error: "nobody is at this session" };
    this.send({ type: "control_response", response: { ...response, request_id: id } });
  }

  /** A host that is stopped sends no result, so the cost is read as the work goes on. */
  private pollCost(message: string): void {
    if (message === this.lastMessage) return;
    this.lastMessage = message;
    this.request("get_session_cost", ({ text }) => this.charge(Number(textOf(text).match(/cost: +\$([\d.]+)/)?.[1])));
  }

  private charge(total: number): void {
    if (!(total > this.cost)) return;
    spend(this.turn.session, "claude", { cost_usd: total - this.cost });
    this.cost = total;
  }

  private noteLimit({ status, resetsAt }: Fields): void {
    this.report.resetsAt = status === "rejected" && typeof resetsAt === "number" ? resetsAt * SECOND : undefined;
  }

  /** Background subagents lead to further results, and the last one counts. */
  private finish(result: Fields): void {
    this.charge(Number(result.total_cost_usd));
    const text = textOf(result.result) || listOf(result.errors).join("; ");
    const status = result.api_error_status ? ` (HTTP ${result.api_error_status})` : "";
    this.report.message = text;
    this.report.error = result.is_error ? `${text || result.subtype}${status}` : undefined;
    if (this.background.length === 0) this.turn.endInput();
    else this.setIdle(true);
  }

  /** The input stays open while a subagent works, since its permission prompts are answered there. */
  private setIdle(idle: boolean): void {
    this.idle = idle;
    clearTimeout(this.grace);
    if (!idle || this.background.some((task) => task.task_type !== "local_bash")) return;
    this.grace = setTimeout(() => {
      for (const { task_id } of this.background) this.request("stop_task", () => {}, { task_id });
      this.turn.endInput();
    }, BACKGROUND_GRACE_MS).unref();
  }

  private request(subtype: string, onReply: (response: Fields) => void, fields: Fields = {}): void {
    const id = `${subtype}-${this.replies.size}`;
    this.replies.set(id, onReply);
    this.send({ type: "control_request", request_id: id, request: { subtype, ...fields } });
  }

  private send(message: Fields): void {
    this.turn.write(`${JSON.stringify(message)}\n`);
  }
}
