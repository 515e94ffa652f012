import { execa } from "execa";
import { DrError } from "../../support/errors.ts";
import { oneLine } from "../../support/text.ts";
import { MINUTE } from "../../support/time.ts";
import type { Installation } from "../driver.ts";
import { type Fields, fieldsOf, listOf, parseFields, textOf } from "../fields.ts";

/** Starts `codex app-server` with `flags` for one request, which is how Codex reports its effective settings. */
export async function askAppServer(
  host: Installation,
  flags: string[],
  method: string,
  params: Fields,
): Promise<Fields> {
  const { program, env, cwd } = host;
  const server = execa(program, [...flags, "app-server"], {
    env,
    cwd,
    extendEnv: false,
    reject: false,
    timeout: 2 * MINUTE,
  });
  const send = (message: Fields): boolean => server.stdin.write(`${JSON.stringify(message)}\n`);
  let reply: Fields = {};
  send({ id: "start", method: "initialize", params: { clientInfo: { name: "dr-auto", version: "0" } } });
  for await (const line of server) {
    const message = parseFields(line);
    if (message?.id === "start") {
      send({ method: "initialized" });
      send({ id: "request", method, params });
    } else if (message?.id === "request") {
      reply = message;
      server.stdin.end();
    }
  }
  if (reply.result) return fieldsOf(reply.result);
  const problem = textOf(fieldsOf(reply.error).message) || (await server).stderr;
  throw new DrError(`Codex did not answer ${method}: ${oneLine(problem, 600)}`);
}

/** The hooks that Codex would load in the host's folder, each with its key, hash and trust. */
export async function listHooks(host: Installation, flags: string[]): Promise<Fields[]> {
  const { data } = await askAppServer(host, flags, "hooks/list", { cwds: [host.cwd] });
  return listOf(fieldsOf(listOf(data)[0]).hooks).map(fieldsOf);
}
