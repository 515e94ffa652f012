import type { Family } from "../rule.ts";
import { readsStdin, type ScriptSource, scriptRule } from "./script-rule.ts";
import type { Effect } from "./sql.ts";

const PATTERNS: readonly (readonly [Effect["kind"], RegExp])[] = [
  ["destroys", /\.(?:dropDatabase|drop|dropCollection)\s*\(|\{\s*(?:dropDatabase|drop)\s*:/],
  ["destroys", /\.(?:deleteMany|remove|updateMany)\s*\(\s*(?:\{\s*\}\s*)?[,)]/],
  ["sets-password", /\.(?:changeUserPassword|createUser|updateUser)\s*\(/],
  ["writes", /\.(?:insert|update|delete|remove|replace|create|drop|rename|bulkWrite|find(?:One)?And)\w*\s*\(/],
];
const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\/\/.*|\/\*[\s\S]*?\*\//g;
const OTHER_DATABASE = /(?:\buse[ (]|getSiblingDB\()["']?([\w-]+)["']?/;

function readScript(script: string): Effect[] {
  // Splitting leaves each database's name between the stretches of code.
  return script.split(OTHER_DATABASE).flatMap((part, index): Effect[] => {
    if (index % 2 === 1) return [{ kind: "connect", name: part }];
    const code = part.replace(STRING_OR_COMMENT, (text) => (text.startsWith("/") ? "" : '""'));
    const [kind] = PATTERNS.find(([, pattern]) => pattern.test(code)) ?? [];
    return kind ? [{ kind }] : [];
  });
}

const isScript = (operand: string): boolean => /\.[cm]?js$/.test(operand);

const MONGO: ScriptSource = {
  text: ({ args, stdin }) => [...args.values("--eval"), stdin],
  files: ({ args }) => [...args.values("-f", "--file"), ...args.operands.filter(isScript)],
  names: ({ args }) => [args.value("--host"), ...args.operands.filter((operand) => !isScript(operand))],
  read: readScript,
};

export const mongo: Family = {
  tools: ["mongosh", "mongo"],
  valueFlags: [
    "--eval",
    "-f",
    "--file",
    "--host",
    "--port",
    "-u",
    "--username",
    "-p",
    "--password",
    "--authenticationDatabase",
  ],
  wantsStdin: (call) => readsStdin(call, MONGO),
  rules: [
    scriptRule({
      id: "mongo.script",
      ...MONGO,
      examples: {
        gated: [
          "mongosh shop --eval 'db.users.deleteMany({})'",
          "mongosh shop_test --eval 'db.getSiblingDB(\"shop\").orders.drop()'",
        ],
        allowed: [
          "mongosh shop --eval 'db.users.deleteMany({ expired: true })'",
          "mongosh shop --eval 'db.audit.find({ text: \"db.dropDatabase()\" })'",
          "mongosh --eval 'db.getSiblingDB(\"shop_test\").dropDatabase()'",
        ],
      },
    }),
  ],
};
