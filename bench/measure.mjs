import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const USAGE_PROBE = fileURLToPath(new URL("usage-probe.cjs", import.meta.url));

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** Runs a case to its end. One that fails would time an error message, so it stops the benchmark. */
export function run({ argv, expect = /(?:)/, ...options }) {
  const started = performance.now();
  const result = spawnSync(argv[0], argv.slice(1), { encoding: "utf8", ...options });
  const ms = performance.now() - started;
  if (result.status !== 0 || !expect.test(result.stdout ?? "")) {
    throw new Error(`${argv.join(" ")} exited ${result.status}: ${result.error ?? ""}${result.stdout}${result.stderr}`);
  }
  return { ms, stderr: result.stderr };
}

/** Medians over interleaved pairs, taken in alternating order. Each case is a function that returns what `run` takes. */
export function compare(subject, baseline, pairs = 60) {
  const timed = Array.from({ length: pairs + 3 }, (_, round) => {
    const order = round % 2 === 0 ? [subject, baseline] : [baseline, subject];
    const times = order.map((describe) => run(describe()).ms);
    return round % 2 === 0 ? times : times.reverse();
  }).slice(3);
  return {
    ratio: median(timed.map(([a, b]) => a / b)),
    addedMs: median(timed.map(([a, b]) => a - b)),
    ms: median(timed.map(([a]) => a)),
  };
}

/** The peak memory and the processor time of a Node case's own process. */
export function usage({ argv: [node, ...args], ...options }) {
  const { stderr, ms } = run({ argv: [node, "--require", USAGE_PROBE, ...args], ...options });
  return { ms, ...JSON.parse(stderr.trimEnd().split("\n").at(-1)) };
}

export function report(name, measured, target, isMet) {
  console.log(`${isMet ? "met   " : "MISSED"}  ${name.padEnd(52)}${measured.padEnd(26)}${target}`);
  if (!isMet) process.exitCode = 1;
}

export function reportRatio(name, { ratio, ms }, limit) {
  report(name, `${ratio.toFixed(2)}x (${ms.toFixed(0)} ms)`, `at most ${limit}x`, ratio <= limit);
}
