import type { TaskSession } from "../../mode/session.ts";
import { confirm } from "../../operator/confirm.ts";
import { sha256 } from "../../support/hash.ts";
import { oneLine } from "../../support/text.ts";
import { type Fields, fieldsOf, textOf } from "../fields.ts";
import { callName } from "../hooks/context.ts";
import { claudeToolUse } from "./protocol.ts";

/** Claude Code asks for these reasons only because nothing has allowed the call yet. The gate has seen it by then. */
const ROUTINE_REASONS: readonly unknown[] = [undefined, "mode", "workingDir"];

/** Answers a permission prompt. What the user's own rules and hooks ask about goes to the operator. */
export async function decidePermission(session: TaskSession, prompt: Fields): Promise<Fields> {
  const tool = textOf(prompt.tool_name);
  const input = fieldsOf(prompt.input);
  const allow = { behavior: "allow", updatedInput: input };
  const use = claudeToolUse(tool, input);
  // The hook answers questions. To allow one here would give the model an empty reply.
  if (use.questions) return deny("Nobody is at this session. Put the question to the `ask` tool of the dr server.");
  if (ROUTINE_REASONS.includes(prompt.decision_reason_type) || wasApproved(session, textOf(prompt.tool_use_id)))
    return allow;
  // Claude Code always asks about this, and has a way of its own that needs nobody.
  if (prompt.decision_reason_type === "safetyCheck" && textOf(prompt.decision_reason).includes("uses `&`"))
    return deny("Leave out the `&`, and set run_in_background instead.");
  const { outcome, request } = await confirm(session, {
    topic: "action",
    summary: oneLine(use.summary),
    details: [
      { label: "Why", text: textOf(prompt.decision_reason) || "your Claude Code settings ask before this call" },
      { label: tool, text: JSON.stringify(input, null, 2) },
    ],
    subject: sha256(JSON.stringify([tool, use.class === "shell" ? use.summary : input])),
  });
  if (outcome === "approved") return allow;
  if (outcome === "pending") return deny(`This call waits for the operator (${request.id}). End your turn.`);
  return deny(`The operator denied this call${request.reason ? `: ${request.reason}` : ""}. Go on without it.`);
}

function wasApproved(session: TaskSession, toolUse: string): boolean {
  const { requests, host } = session.journal.state();
  const call = callName(host.session?.id ?? "", toolUse);
  return requests.some((request) => request.status === "running" && request.call === call);
}

function deny(message: string): Fields {
  return { behavior: "deny", message };
}
