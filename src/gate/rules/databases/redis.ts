import { fits } from "../arguments.ts";
import type { Family } from "../rule.ts";
import { readsStdin, type ScriptSource, scriptRule } from "./script-rule.ts";
import type { Effect } from "./sql.ts";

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

const REDIS: ScriptSource = {
  text: ({ args, stdin }) => [args.operands.length > 0 ? args.operands.join(" ").replaceAll("\n", " ") : stdin],
  names: ({ args }) => args.values("-h", "-u", "--uri", "-s"),
  read: readCommands,
};

export const redis: Family = {
  tools: ["redis-cli", "valkey-cli", "keydb-cli", "iredis"],
  valueFlags: ["-h", "-p", "-a", "-n", "-u", "-s", "-r", "-i", "--uri", "--user", "--pass", "--pattern", "--cacert"],
  helpFlags: ["--help"],
  wantsStdin: (call) => !call.args.has("--scan") && readsStdin(call, REDIS),
  rules: [
    scriptRule({
      id: "redis.command",
      ...REDIS,
      examples: {
        gated: ["redis-cli -n 2 flushdb", "echo FLUSHALL | redis-cli", "redis-cli -h cache.prod DEL cart:7"],
        allowed: ["redis-cli -h redis-test FLUSHALL", "redis-cli GET flushall", "redis-cli DEL cart:7"],
      },
    }),
  ],
};
