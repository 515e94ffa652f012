import { spawn } from "node:child_process";
import { onTestFinished } from "vitest";
import { until } from "./sandbox.ts";

/** The pseudo-terminal comes from util-linux's `script`, whose BSD namesake cannot be driven through a pipe. */
export const hasPty = process.platform === "linux";

export function openTerminal(box, command) {
  const child = spawn("script", ["-qefc", command, "/dev/null"], {
    cwd: box.project,
    env: { ...box.env, SHELL: "/bin/sh", TERM: "xterm" },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  let screen = "";
  let read = 0;
  child.stdout.setEncoding("utf8").on("data", (text) => {
    screen += text;
  });
  return {
    screen: () => screen,
    type: (keys) => child.stdin.write(keys),
    /** Waits for text that appears after the last text waited for. */
    async see(text) {
      await until(() => screen.includes(text, read)).catch(() =>
        Promise.reject(new Error(`no "${text}" in:\n${screen}`)),
      );
      read = screen.indexOf(text, read) + text.length;
    },
    exit: new Promise((resolve) => child.on("close", resolve)),
  };
}
