import { openSession, refuseInsideRun, type Session } from "../../mode/session.ts";
import {
  answerRequest,
  approveRequest,
  denyRequest,
  requireKind,
  requireStatus,
  revokeRequest,
} from "../../operator/decide.ts";
import { type FiledRequest, findRequest, requestIn } from "../../operator/inbox.ts";
import { promptFor } from "../../operator/prompt.ts";
import { ownTerminal } from "../../operator/terminal.ts";
import { EXIT, usageError } from "../../support/errors.ts";
import { redact } from "../../support/redact.ts";
import { oneLine } from "../../support/text.ts";
import { formatDuration } from "../../support/time.ts";
import { inform } from "../output.ts";

export async function answerCommand(id: string, text: string, options: { remember?: boolean }): Promise<void> {
  const [session, filed] = openRequest("answer", id);
  const { request, journal } = filed;
  if (options.remember && (request.secret || redact(text) !== text)) {
    throw usageError("a secret is never written to memory; answer without --remember");
  }
  const answer = answerRequest(session, filed, text);
  inform(`${request.id} answered`);
  if (!options.remember) return;
  const { rememberForOperator } = await import("../../ladder/learn.ts");
  const file = await rememberForOperator(
    { ...session, task: journal.task, journal },
    { question: request.summary, answer },
  );
  inform(`remembered in ${file}`);
}

export async function approveCommand(id: string, options: { yes?: boolean }): Promise<void> {
  const [session, filed] = openRequest("approve", id);
  const { request, journal } = filed;
  requireKind(request, "approval");
  requireStatus(request, ["pending"]);
  if (options.yes) {
    inform(
      `${request.id} approved for one use within ${formatDuration(approveRequest(session, filed))}: ${oneLine(request.summary)}`,
    );
    return;
  }
  if (!ownTerminal())
    throw usageError(
      `there is no terminal to confirm on; read \`dr inbox\`, then run \`dr approve ${request.id} --yes\``,
    );
  await promptFor(session, filed, { skippable: true });
  const { status } = requestIn(journal, request.id);
  inform(`${request.id} ${status === "pending" || status === "denied" ? `is ${status}` : "approved"}`);
  if (status === "pending" || status === "denied")
    process.exitCode = status === "denied" ? EXIT.denied : EXIT.needsOperator;
}

export function denyCommand(id: string, options: { reason?: string }): void {
  const [session, filed] = openRequest("deny", id);
  denyRequest(session, filed, options.reason);
  inform(`${filed.request.id} denied: ${oneLine(filed.request.summary)}`);
}

export function revokeCommand(id: string): void {
  const [session, filed] = openRequest("revoke", id);
  revokeRequest(session, filed);
  inform(`${filed.request.id} revoked; the action will ask again`);
}

function openRequest(command: string, id: string): [Session, FiledRequest] {
  const session = openSession();
  refuseInsideRun(session, `dr ${command}`);
  return [session, findRequest(session.root, id)];
}
