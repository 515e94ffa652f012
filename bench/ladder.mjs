// Rungs 1 and 3 through `dr ask`, on a generated monorepo with a 1,000-entry memory, and on one ten times its size.
import { execFileSync } from "node:child_process";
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
  // Otherwise the first questions would wait for the disk to take the new files.
  execFileSync("sync");
  return project;
}

function measure(project, { question, expect }, runs) {
  const results = Array.from({ length: runs }, () => usage({ ...project.dr("ask", "--wait", "0", question), expect }));
  return { ms: median(results.map(({ ms }) => ms)), megabytes: median(results.map(({ megabytes }) => megabytes)) };
}

const small = generate(FILES);
const baselines = QUESTIONS.map(([name, question, expect]) => {
  const base = measure(small, { question, expect }, 3);
  const measured = `${base.ms.toFixed(0)} ms, ${base.megabytes.toFixed(0)} MB`;
  report(`dr ask, ${name}, 10,000 files`, measured, "under 1 s", base.ms < LIMIT_MS);
  return { name, question, expect, base };
});

const large = generate(FILES * GROWTH);
for (const { name, base, ...asked } of baselines) {
  const grown = measure(large, asked, 1);
  const [time, memory] = [grown.ms / base.ms, grown.megabytes / base.megabytes];
  const measured = `${time.toFixed(1)}x time, ${memory.toFixed(1)}x memory`;
  report(`dr ask, ${name}, 100,000 files`, measured, `at most ${GROWTH}x`, time <= GROWTH && memory <= GROWTH);
}
