import { summary } from "../apply.ts";
import { listed, moneyRule } from "../kinds.ts";
import type { Call, Family } from "../rule.ts";
import { modeEvidence, showsTestMode } from "../targets/money.ts";
import { present, setting } from "../targets/settings.ts";

const NETWORK_KEY = "solana.cluster";
const BITCOIN = ["send|sendtoaddress|sendmany|sendall|sendrawtransaction|bumpfee"];

/** Ethereum's tools use a node on this machine unless they are given another. */
function remoteChain(call: Call): string | undefined {
  const { args, env } = call;
  const networks = present([
    ...args.values("-rpc-url", "-r", "-fork-url", "-f", "-network", "-chain"),
    env.ETH_RPC_URL,
  ]);
  return networks.length === 0 || showsTestMode(networks) ? undefined : summary(call);
}

function liveWallet(call: Call): string | undefined {
  const { tool, args, scene } = call;
  const evidence = [...modeEvidence(call), ...args.operands.filter((operand) => operand.endsWith(".testnet"))];
  if ((tool === "solana" || tool === "spl-token") && !args.has("-u", "-url")) {
    const configured =
      scene.changed.get(NETWORK_KEY) ?? setting(call, "~/.config/solana/cli/config.yml", "json_rpc_url");
    evidence.push(...present([configured]));
  }
  return showsTestMode(evidence) ? undefined : summary(call);
}

export const wallets: Family = listed(
  [
    moneyRule({
      id: "crypto.ethereum",
      commands: {
        cast: ["send|publish"],
        forge: ["create|script"],
        hardhat: ["run|deploy", "ignition deploy"],
        truffle: ["migrate|deploy"],
      },
      when: ({ args }) => !args.is("script") || args.has("-broadcast"),
      target: remoteChain,
      examples: {
        gated: ['cast send 0x4f6 --value 1ether --rpc-url "$RPC_URL"', "hardhat run deploy.ts --network mainnet"],
        allowed: ["cast send 0x4f6 --value 1ether", "forge script Deploy --broadcast --rpc-url sepolia"],
      },
    }),
    moneyRule({
      id: "crypto.wallet",
      commands: {
        "bitcoin-cli": BITCOIN,
        "litecoin-cli": BITCOIN,
        electrum: ["payto|paytomany|broadcast"],
        lncli: ["sendcoins|sendmany|sendpayment|payinvoice|openchannel"],
        "lightning-cli": ["pay|withdraw|keysend|fundchannel"],
        solana: ["transfer|pay|delegate-stake|withdraw-stake", "program deploy|close"],
        "spl-token": ["transfer|mint|burn"],
        near: ["send|send-near", "tokens ** send-*"],
        sui: ["client transfer*|pay*"],
        aptos: ["account transfer"],
        "cardano-cli": ["** transaction submit"],
        "monero-wallet-cli": ["transfer|sweep_all"],
      },
      target: liveWallet,
      examples: {
        gated: ["bitcoin-cli sendtoaddress bc1q 0.1", "solana transfer 9xQ 5"],
        allowed: ["bitcoin-cli -regtest sendtoaddress bcrt1 1", "solana config set -u devnet && solana transfer 9xQ 5"],
      },
    }),
  ],
  {
    singleDash: true,
    observe: ({ tool, args, scene }) => {
      const cluster = tool === "solana" && args.is("config set") && args.value("-u", "-url");
      if (cluster) scene.changed.set(NETWORK_KEY, cluster);
    },
  },
);
