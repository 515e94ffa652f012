import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { createServer } from "../../hosts/mcp.ts";

export function mcpCommand(): void {
  serveStdio(createServer);
  // A question that still waits would keep the server alive after its host has gone.
  process.stdin.once("close", () => process.exit());
}
