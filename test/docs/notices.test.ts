import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { fakeTool } from "../support/operator.ts";
import { sandbox, writeFiles } from "../support/sandbox.ts";
import { codeBlocks } from "./pages.ts";

const QUESTION = "Which colour for $(touch injected) and `touch injected`?";

test.each(codeBlocks("docs/notices.md", "yaml"))("recipe %# delivers a question as text", async (recipe) => {
  const box = sandbox();
  const posted: string[] = [];
  const server = createServer(async (request, response) => response.end(String(posted.push(await text(request)))));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const local = recipe.replace(/https:\/\/[^/]+/, `http://127.0.0.1:${server.address().port}`);
  writeFiles(box.home, { ".config/dr-auto/config.yaml": local });
  const programs = ["notify-send", "osascript"].map((name) => fakeTool(box, name));
  box.activate();
  expect((await box.dr("ask", QUESTION)).code).toBe(10);
  expect([...posted, ...programs.flatMap((calls) => calls())]).toEqual([expect.stringContaining(QUESTION)]);
  expect(box.exists("injected")).toBe(false);
});
