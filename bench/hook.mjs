import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { compare, report, reportRatio, run, usage } from "./measure.mjs";
import { emptyNode, scratch, workspace } from "./workspace.mjs";

const PEER = "cc-safety-net@2.4.5";
let calls = 0;

/** Each command differs from the last, or the budget would refuse it as a repeat. */
function payload(cwd, command) {
  const tool_input = { command: `${command}${++calls}` };
  const call = { tool_name: "Bash", tool_use_id: `call-${calls}`, tool_input };
  return JSON.stringify({ session_id: "bench", hook_event_name: "PreToolUse", cwd, ...call });
}

const EVERYDAY = "git status --short -- src/file-";
const COMMIT = "git add -A && git commit -m step-";
const OTHERS = [
  ...["ls -la src/", "grep -rn name src | head -", "sed -i s/old/new/ file-", "echo done > note-", "rm -f old-"],
  ...["mv draft final-", "npx vitest run case-", "python3 -m pytest -k case", "cargo test case", "npm install pad-"],
  ...["curl -s localhost:3000/items/"],
];
const RELEASE = "npm run release -- v";
const hook = (place, command) => () => ({
  ...place.dr("hook", "claude"),
  input: payload(place.cwd, command),
  expect: /^$/,
});

function peerHook({ cwd, env }) {
  const prefix = path.join(scratch, "peer");
  execFileSync("npm", ["install", "--silent", "--ignore-scripts", "--no-audit", "--prefix", prefix, PEER], {
    timeout: 120_000,
  });
  const program = fs.realpathSync(path.join(prefix, "node_modules/.bin/cc-safety-net"));
  return () => ({ argv: [process.execPath, program, "hook", "--coding-cli"], cwd, env, input: payload(cwd, EVERYDAY) });
}

const small = workspace(100);
const before = small.records();
// In use, the cached code holds what many kinds of command have run, and so takes longer to load than that of one.
for (const command of [EVERYDAY, COMMIT, RELEASE, ...OTHERS]) {
  for (let round = 0; round < 30; round++) run(hook(small, command)());
}
reportRatio("hook, git status / empty Node", compare(hook(small, EVERYDAY), emptyNode, 120), 1.7);
reportRatio("hook, add and commit / empty Node", compare(hook(small, COMMIT), emptyNode, 120), 1.7);
const inTurn = () => hook(small, OTHERS[calls % OTHERS.length])();
reportRatio(
  `hook, ${OTHERS.length} other commands in turn / empty Node`,
  compare(inTurn, emptyNode, 10 * OTHERS.length),
  1.7,
);
if (small.records() === before) throw new Error("the hook wrote nothing to the journal");
reportRatio(`hook, git status / ${PEER}`, compare(hook(small, EVERYDAY), peerHook(small)), 0.65);
const { megabytes } = usage(hook(small, EVERYDAY)());
report("hook, peak memory", `${megabytes.toFixed(0)} MB`, "under 70 MB", megabytes < 70);
reportRatio("hook, npm run release / empty Node", compare(hook(small, RELEASE), emptyNode), 2.5);
const large = workspace(100_000);
reportRatio("hook, 100,000 records / 100", compare(hook(large, EVERYDAY), hook(workspace(100), EVERYDAY)), 1.1);
