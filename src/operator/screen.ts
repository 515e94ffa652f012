import type { Request } from "../journal/request-state.ts";
import { oneLine, printable } from "../support/text.ts";

const LABEL_WIDTH = 16;

/** What the operator decides from. Every line of a value stands behind a bar, so none can pass for a row of ours. */
export function renderRequest(request: Request, task: string | undefined): string {
  const title = request.kind === "question" ? "Question" : "Approval needed";
  const options = (request.options ?? []).map((option, index) => ({ label: `Option ${index + 1}`, text: option }));
  const first = { label: request.kind === "question" ? "Question" : "Action", text: request.summary };
  const rows = [first, ...options, ...request.details].flatMap(({ label, text }) =>
    printable(text)
      .replace(/\n\s*\n/g, "\n")
      .replace(/[^\S\n]{20,}/g, " … ")
      .split("\n")
      .map((line, index) => `  ${(index === 0 ? oneLine(label, 40) : "").padEnd(LABEL_WIDTH)}│ ${line}`),
  );
  return [`${title}: ${request.id}${task ? ` (${task})` : ""}`, ...rows].join("\n");
}

export function howToDecide(request: Pick<Request, "id" | "kind">): string {
  const { id, kind } = request;
  return kind === "question" ? `\`dr answer ${id} "<text>"\`` : `\`dr approve ${id}\` or \`dr deny ${id}\``;
}
