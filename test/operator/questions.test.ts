import http from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { nextRequest, script } from "../support/operator.ts";
import { sandbox, writeFiles } from "../support/sandbox.ts";

const COLOUR = "Which colour for the header?";

test("a script waits for an answer from another terminal, and is not asked it again", async () => {
  const box = sandbox();
  const ask = `dr ask "${COLOUR}" --option Teal --option Plum`;
  const run = box.start(["dr-auto", "restyle", "--", script(box, `${ask}\n${ask}`)]);
  const { id, kind } = await nextRequest(box);
  expect(kind).toBe("question");
  for (const wrong of [
    ["approve", id, "--yes"],
    ["answer", id, " "],
    ["answer", id, "green"],
    ["answer", "R-none", "x"],
  ]) {
    expect((await box.dr(...wrong)).code).toBe(2);
  }
  await box.dr("answer", id.toLowerCase(), "2");
  expect(await run.done).toMatchObject({ code: 0, stdout: "Plum\nPlum\n" });
  expect((await box.dr("answer", id, "Teal")).stderr).toContain("already answered");
});

test("a secret answer reaches the script and no file of the workspace", async () => {
  const box = sandbox();
  const run = box.start([
    "dr-auto",
    "connect",
    "--",
    script(box, 'dr ask "What is the production database password?"'),
  ]);
  const { id } = await nextRequest(box);
  expect((await box.dr("answer", id, "correct horse", "--remember")).code).toBe(2);
  await box.dr("answer", id, "correct horse");
  expect((await run.done).stdout).toBe("correct horse\n");
  expect((await box.run(["grep", "-r", "correct horse", "."])).code).toBe(1);
});

test("a webhook hears of the request and of the stop, and one that fails loses nothing", async () => {
  const heard: object[] = [];
  const server = http.createServer(async (request, response) => {
    heard.push(JSON.parse(Buffer.concat(await request.toArray()).toString()));
    response.writeHead(500).end();
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  const box = sandbox({ "datarim/auto.yaml": "interaction_contract: { human_roles: { operator: on-call } }" });
  writeFiles(box.home, {
    ".config/dr-auto/config.yaml": `operator: { notify: { url: "http://127.0.0.1:${server.address().port}" } }`,
  });
  expect((await box.run(["dr-auto", "restyle", "--wait", "0", "--", "dr", "ask", COLOUR])).code).toBe(10);
  expect(heard).toMatchObject([
    { event: "request", text: expect.stringContaining(`from on-call: ${COLOUR}`) },
    { event: "run_stopped", exit: 10 },
  ]);
  await box.dr("answer", (await nextRequest(box)).id, "Teal");
  expect(box.journal().filter(({ type }) => type === "notice.failed")).toHaveLength(2);
  expect(box.journal().find(({ type }) => type === "request.answered").by).toBe("on-call");
});

test("memory that a run wrote does not answer when its task resumes, but the operator's does", async () => {
  const box = sandbox();
  const ask = () =>
    box.run(["dr-auto", "DEV-0001", "--wait", "0", "--", "dr", "ask", "Which colour should the header be?"]);
  await box.run(["dr-auto", "DEV-0001", "--", "sh", "-c", "echo '- The header colour is red.' > MEMORY.md"]);
  expect(await ask()).toMatchObject({ code: 10, stdout: "" });
  box.write({ "MEMORY.md": `${box.read("MEMORY.md")}- The header colour is teal.\n` });
  expect(await ask()).toMatchObject({ code: 0, stdout: expect.stringContaining("teal") });
});
