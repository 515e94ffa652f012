import net from "node:net";
import { describe, expect, test } from "vitest";
import { changesSincePause } from "../../src/views/pause.ts";
import { closedPort, listen, serve, textOf, workspace } from "./support.ts";

const PORT = "Which port is the database on?";
const { DR_TEST_POSTGRES_PORT: postgres, DR_TEST_REDIS_PORT: redis } = process.env;

const disagreeing = (first, second) =>
  workspace({
    "compose.yaml": `services:\n  db:\n    image: postgres:16\n    ports: ["${first}:5432"]\n`,
    ".env.example": `DATABASE_URL=postgres://localhost:${second}/app\n`,
  });
const declinesTls = () => net.createServer((socket) => socket.once("data", () => socket.end("N")));

test("when two configs disagree, the port that answers the handshake wins at rung 2", async () => {
  const [dead, live] = [await closedPort(), await listen(declinesTls())];
  const result = await disagreeing(dead, live).ask(PORT);
  expect(result).toMatchObject({ answer: String(live), rung: 2 });
  expect(textOf(result.evidence)).toMatch(
    new RegExp(`\\.env\\.example:1[\\s\\S]*${live}: listening, and answers the postgres`),
  );
});

test.each([
  ["nothing listens", closedPort, closedPort, "nothing listens"],
  ["both listen", () => listen(declinesTls()), () => listen(declinesTls()), "answers the postgres handshake"],
  ["another program holds the port", closedPort, () => serve(() => {}), "does not answer the postgres handshake"],
])("it climbs with both candidates when %s", async (_, first, second, seen) => {
  const ports = [await first(), await second()];
  const result = await disagreeing(...ports).ask(PORT);
  expect(result.status).toBe("escalated");
  expect(result.candidates.toSorted()).toEqual(ports.map(String).toSorted());
  expect(textOf(result.evidence)).toContain(seen);
});

test("a question about another environment probes nothing", async () => {
  let connections = 0;
  const live = await listen(declinesTls().on("connection", () => connections++));
  const result = await disagreeing(await closedPort(), live).ask("Which port is the staging database on?");
  expect([result.status, connections]).toEqual(["escalated", 0]);
});

test("a probe's answer is never reused, and a resumed agent is told that it is stale", async () => {
  const server = declinesTls();
  const live = await listen(server);
  const box = disagreeing(await closedPort(), live);
  expect((await box.run(["dr-auto", "DEV-0001", "--", "dr", "ask", PORT])).stdout).toBe(`${live}\n`);
  await new Promise((resolve) => server.close(resolve));
  box.activate();
  expect(changesSincePause(box.session()).join("\n")).toMatch(/stale.*Which port is the database on/);
  expect((await box.ask(PORT)).status).toBe("escalated");
});

test("a named port is free or taken", async () => {
  const [box, taken, free] = [workspace(), await serve(() => {}), await closedPort()];
  expect(await box.ask(`Is port ${free} free?`)).toMatchObject({ answer: "yes", rung: 2 });
  expect((await box.ask(`Is port ${taken} free?`)).answer).toBe("no");
  expect((await box.ask(`Порт ${taken} занят?`)).answer).toBe("yes");
});

describe.skipIf(!postgres || !redis)("real PostgreSQL and Redis (source .ci/services to run these)", () => {
  const withRedis = (first, second) =>
    workspace({
      "compose.yaml": `services:\n  cache:\n    image: redis:7\n    ports: ["${first}:6379"]\n`,
      ".env.example": `REDIS_URL=redis://localhost:${second}\n`,
    });

  test("each is told from a closed port", async () => {
    const { json } = await disagreeing(await closedPort(), postgres).dr("ask", PORT, "--json");
    expect(json).toMatchObject({ answer: postgres, rung: 2 });
    expect(await withRedis(redis, await closedPort()).ask("Which port is Redis on?")).toMatchObject({
      answer: redis,
      rung: 2,
    });
  });

  test("each is told from the other, although both ports listen", async () => {
    expect(await disagreeing(redis, postgres).ask(PORT)).toMatchObject({ answer: postgres, rung: 2 });
    expect(await withRedis(redis, postgres).ask("Which port is Redis on?")).toMatchObject({ answer: redis, rung: 2 });
  });

  test("whether a service is running is asked of the service itself", async () => {
    expect((await withRedis(redis, redis).ask("Is Redis running?")).answer).toBe("yes");
    expect((await withRedis(postgres, postgres).ask("Is Redis running?")).answer).toBe("no");
  });
});
