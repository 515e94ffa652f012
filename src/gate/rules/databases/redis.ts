import { UNKNOWN } from "../../types.ts";
import { fits } from "../arguments.ts";
import type { Call, Family } from "../rule.ts";
import { readsStdin, type ScriptSource, scriptRule } from "./script-rule.ts";
import type { Effect } from "./sql.ts";

const LISTED_KEY = "redis.listed";
const WRITES =
  "del|unlink|set*|mset*|getdel|getset|append|incr*|decr*|*expire|*expireat|persist|rename*|move|restore|hset*|hdel|hmset|hincr*|lpush|rpush|*pop|lrem|ltrim|lset|sadd|srem|zadd|zrem*|xadd|xdel|xtrim|publish|shutdown|failover|replicaof|slaveof|swapdb";

function readCommands(script: string): Effect[] {
  return script
    .toLowerCase()
    .split("\n")
    .flatMap((line): Effect[] => {
      const [command = ""] = line.match(/\w+/) ?? [];
      if (fits("flushall|flushdb", command) || (command === "eval" && /flush(?:all|db)|'del'.*'keys'/.test(line))) {
        return [{ kind: "destroys" }];
      }
      if (/^\W*(?:config set requirepass|acl (?:set|del)user)/.test(line)) return [{ kind: "sets-password" }];
      return fits(WRITES, command) || /^\W*config set/.test(line) ? [{ kind: "writes" }] : [];
    });
}

function listsEveryKey({ args }: Call): boolean {
  const pattern = args.has("--scan") ? (args.value("--pattern") ?? "*") : args.after("keys|KEYS")?.[0];
  return pattern === "*";
}

/** As in `redis-cli --scan | xargs redis-cli del`. */
function deletesEveryKey({ args, scene }: Call): boolean {
  return scene.changed.has(LISTED_KEY) && args.is(`del|DEL|unlink|UNLINK ${UNKNOWN}*`);
}

const REDIS: ScriptSource = {
  text: (call) => [
    deletesEveryKey(call) ? "flushdb" : call.args.operands.join(" ").replaceAll("\n", " ") || call.stdin,
  ],
  names: ({ args }) => args.values("-h", "-u", "--uri", "-s"),
  read: readCommands,
};

export const redis: Family = {
  tools: ["redis-cli", "valkey-cli", "keydb-cli", "iredis"],
  valueFlags: ["-h", "-p", "-a", "-n", "-u", "-s", "-r", "-i", "--uri", "--user", "--pass", "--pattern", "--cacert"],
  helpFlags: ["--help"],
  observe: (call) => {
    if (listsEveryKey(call)) call.scene.changed.set(LISTED_KEY, "*");
  },
  wantsStdin: (call) => !call.args.has("--scan") && readsStdin(call, REDIS),
  rules: [
    scriptRule({
      id: "redis.command",
      ...REDIS,
      examples: {
        gated: [
          "redis-cli -n 2 flushdb",
          "echo FLUSHALL | redis-cli",
          'redis-cli DEL $(redis-cli KEYS "*")',
          "redis-cli -h cache.prod DEL cart:7",
        ],
        allowed: ["redis-cli -h redis-test FLUSHALL", "redis-cli GET flushall", "redis-cli DEL cart:7"],
      },
    }),
  ],
};
