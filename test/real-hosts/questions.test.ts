import { describe, expect, test } from "vitest";
import { EVERY_HOST } from "./dialects.ts";
import { BUSINESS_QUESTION, held, PORT_QUESTION, rig } from "./rig.ts";

describe.each(EVERY_HOST)("$name", (host) => {
  test("the project answers a question, by whichever route it comes, and the operator answers the rest", async () => {
    const box = await rig(host);
    const byTool = [host.mcp("ask", { question: PORT_QUESTION })];
    // Gemini CLI has no question tool when it is headless.
    if (host.question) byTool.push(host.question(PORT_QUESTION, ["5432", "5433"]));
    box.model.steps = [
      ...byTool,
      { say: PORT_QUESTION },
      ...held(host, host.mcp("ask", { question: BUSINESS_QUESTION })),
      host.shell("touch went-on"),
    ];
    const run = box.startRun();
    const request = await box.request(0);
    expect(request.draft.summary).toBe(BUSINESS_QUESTION);
    await box.dr("answer", request.id, "29 euros");
    expect((await run.done).code).toBe(0);

    const answersHeard = box.model.heard.map(
      (turns) => turns.match(/answer\W+5433\W[^}]{0,50}compose\.yaml:5/gi)?.length ?? 0,
    );
    expect(answersHeard.slice(0, byTool.length + 2)).toEqual([0, 1, 2, 3].slice(0, byTool.length + 2));
    expect(box.model.heard.at(-1)).toContain("29 euros");
    expect(box.exists("went-on")).toBe(true);
    expect(box.records("request.raised")).toHaveLength(1);
  });
});
