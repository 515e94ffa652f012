export { type Beginning, beginFix } from "./begin.ts";
export { fixByCommand } from "./by-command.ts";
export { type FixResult, judgeFix } from "./judge.ts";
export { describeResult } from "./wording.ts";
