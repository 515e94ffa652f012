import { isProductionLike } from "../../../workspace/config/vocabulary.ts";
import { UNKNOWN } from "../../types.ts";
import { summary } from "../apply.ts";
import type { Call } from "../rule.ts";
import { hasWord, isLoopback } from "./names.ts";
import { present } from "./settings.ts";

const TEST_MODE =
  "test|testing|testmode|sandbox|squareupsandbox|demo|paper|staging|dev|development|local|localhost|localnet|testnet|devnet|regtest|signet|sepolia|goerli|holesky|hoodi|amoy|mumbai|fuji|anvil|hardhat|ganache|stagenet|simulate";
const MODE_FLAG =
  /(?:key|token|env|environment|mode|profile|project-name|network|chain|chain-id|cluster|url|rpc|node|host|endpoint|base|^-u)$/i;

/** Keys, hosts and the names of variables show a test mode, and none of them shows a live one. */
export function showsTestMode(evidence: readonly string[]): boolean {
  if (evidence.some(isProductionLike)) return false;
  return evidence.some((text) => isLoopback(text) || hasWord(text.replace(/\.dev\b/, ""), TEST_MODE));
}

/** What the flags and variables of a command say of its mode. Descriptions and recipients say nothing. */
export function modeEvidence({ args, assigned }: Call): string[] {
  return present([
    ...args.flags.map((flag) => (MODE_FLAG.test(flag.name) ? (flag.value ?? flag.next) : undefined)),
    ...args.flags.map(({ name }) => (/^-+[a-z]+(?:-mode)?$/.test(name) && args.has(name) ? name : undefined)),
    ...Object.entries(assigned).map(([name, value]) =>
      MODE_FLAG.test(name) && name !== "NODE_ENV" ? value : undefined,
    ),
    ...args.operands.filter((operand) => operand.startsWith(UNKNOWN) && MODE_FLAG.test(operand)),
  ]);
}

export function liveAccount(call: Call): string | undefined {
  return showsTestMode(modeEvidence(call)) ? undefined : summary(call);
}
