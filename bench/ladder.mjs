// Rungs 1 and 3 through `dr ask`, on a generated monorepo with a 1,000-entry memory, and on one ten times its size.
import fs from "node:fs";
import path from "node:path";
import { median, report, usage } from "./measure.mjs";
import { workspace } from "./workspace.mjs";

const FILES = 10_000;
const GROWTH = 10;
const FILES_PER_PACKAGE = 250;
const MEMORY_ENTRIES = 1000;
const LIMIT_MS = 1000;

const QUESTIONS = [
  ["port", "Which port is the database on?", /^5433$/m],
  ["version", "Which version of React are we on?", /^19\.1\.0$/m],
  ["library", "Which date library do we use?", /^date-fns$/m],
  ["command", "How do I run the tests?", /^npm test$/m],
  ["symbol", "Where is handleOrder77 defined?", /order-77\.ts$/m],
  ["constant", "What is BATCH_SIZE_77 set to?", /^77$/m],
  ["described setting", "What is the upload timeout?", /^4500$/m],
  ["folder", "Where do the migrations live?", /^db\/migrations$/m],
  ["convention", "Which error handling style do we follow?", /^throw exceptions$/m],
  ["memory", "Who should review changes to billing?", /Ingrid/],
];

function source(n) {
  return `import { format } from "date-fns";

export const BATCH_SIZE_${n} = ${n};

export async function handleOrder${n}(order) {
  if (!order.items) throw new Error("The order is empty");
  const total = order.items.reduce((sum, item) => sum + item.cents, 0);
${"  order.history.push({ total, at: format(new Date(), 'yyyy-MM-dd') });\n".repeat(20)}  return total;
}
`;
}

function generate(files) {
  const project = workspace(0);
  const write = (name, text) => {
    fs.mkdirSync(path.dirname(path.join(project.cwd, name)), { recursive: true });
    fs.writeFileSync(path.join(project.cwd, name), text);
  };
  const dependencies = { react: "19.1.0", "date-fns": "4.1.0" };
  write("package.json", JSON.stringify({ scripts: { test: "vitest run" }, dependencies }, null, 2));
  write("compose.yaml", 'services:\n  db:\n    image: postgres:16\n    ports: ["5433:5432"]\n');
  write("config/app.yaml", "upload:\n  timeout: 4500\n");
  write("db/migrations/001.sql", "create table orders (id int);\n");
  for (let n = 0; n < files; n++) {
    const folder = `packages/part${Math.floor(n / FILES_PER_PACKAGE)}`;
    if (n % FILES_PER_PACKAGE === 0) write(`${folder}/package.json`, JSON.stringify({ dependencies }, null, 2));
    write(`${folder}/src/area${n % 10}/order-${n}.ts`, source(n));
  }
  const entries = Array.from({ length: MEMORY_ENTRIES - 1 }, (_, n) => `- Report ${n} is exported as sheet ${n}.`);
  write("MEMORY.md", `# Memory\n\n${entries.join("\n")}\n- Ingrid reviews changes to billing.\n`);
  return project;
}

function measure(project, [, question, expect], runs) {
  const results = Array.from({ length: runs }, () => usage({ ...project.dr("ask", "--wait", "0", question), expect }));
  return { ms: median(results.map(({ ms }) => ms)), memory: median(results.map(({ megabytes }) => megabytes)) };
}

const [small, large] = [generate(FILES), generate(FILES * GROWTH)];
for (const question of QUESTIONS) {
  const [base, grown] = [measure(small, question, 5), measure(large, question, 1)];
  const [time, memory] = [grown.ms / base.ms, grown.memory / base.memory];
  report(`dr ask, ${question[0]}, 10,000 files`, `${base.ms.toFixed(0)} ms`, "under 1 s", base.ms < LIMIT_MS);
  report(
    "  at 100,000 files",
    `${time.toFixed(1)}x time, ${memory.toFixed(1)}x memory`,
    `at most ${GROWTH}x`,
    time <= GROWTH && memory <= GROWTH,
  );
}
