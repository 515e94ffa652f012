import path from "node:path";
import type { Invocation } from "../../types.ts";
import { Arguments } from "../arguments.ts";

type Program = Pick<Invocation, "tool" | "args">;

/** The compiled program that `go run`, `cargo run`, `dotnet run` or `java -jar` starts. Only its words can be judged. */
export function ownProgram({ tool, args }: Program): Program | undefined {
  if (tool === "java") return after(args, args.indexOf("-jar"));
  if (args[0] !== "run") return undefined;
  if (tool === "go") return after(args, args.findIndex((word, index) => index > 0 && !word.startsWith("-")) - 1);
  if (tool !== "cargo" && tool !== "dotnet") return undefined;
  const given = new Arguments(args);
  return {
    tool: path.basename(given.value("--bin", "-p", "--package", "--project") ?? "main"),
    args: given.afterDashes,
  };
}

function after(args: readonly string[], position: number): Program | undefined {
  const name = position < 0 ? undefined : args[position + 1];
  return name === undefined ? undefined : { tool: path.basename(name), args: args.slice(position + 2) };
}
