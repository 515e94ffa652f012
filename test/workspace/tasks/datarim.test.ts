import { expect, test } from "vitest";
import { sandbox } from "../../support/sandbox.ts";
import { sectionOf } from "../../views/support.ts";
import { committedFiles, ignoredFiles, OUR_LINE } from "./datarim-fixture.ts";

const edit = (from, to) => ["--", "sh", "-c", `sed 's/${from}/${to}/' src/price.js >edited && mv edited src/price.js`];

test("a Datarim task goes from its marker to its archive, and its deferred fix after it, with only our lines changed", async () => {
  const box = sandbox(committedFiles);
  const theirs = ignoredFiles();
  box.write(theirs);
  const succeed = async (argv, env = {}) => {
    const { code, stdout, stderr } = await box.run(argv, { env });
    expect(code, stderr).toBe(0);
    return stdout.trim();
  };
  const auto = { DATARIM_AUTO_MODE: "1", DATARIM_WAIT: "0" };

  await succeed(["dr", "status", "--check"], auto);
  await succeed(["dr-do", "--", "sh", "-c", "echo 'export {};' >src/csv.js"], auto);
  expect(await succeed(["dr", "ask", "Which port is the database on?"], auto)).toBe("5433");
  await succeed(["dr", "fix", "Show two decimals", ...edit("Fixed(1)", "Fixed(2)")], auto);
  const deferred = await box.run(["dr", "fix", "Rename formatPrice", "--json", ...edit("formatPrice", "price")], {
    env: auto,
  });
  expect(deferred).toMatchObject({ code: 13, json: { backlog: "DEV-0013" } });
  const page = box.read(await succeed(["dr-archive"], auto));

  expect(page).toContain("type: feature\nproject: shop\nrelated: [INFRA-0003]\n");
  expect(page).not.toContain("Needs attention");
  expect(sectionOf(page, "Brief")).toMatch(/Добавь экспорт.*Excel files/s);
  expect(sectionOf(page, "What changed")).toMatch(/2 files changed.*csv\.js.*price\.js.*with an inline fix/s);
  expect(sectionOf(page, "Inline-resolved gaps")).toContain("Show two decimals");
  expect(sectionOf(page, "Deferred items")).toContain("DEV-0013: Rename formatPrice");
  const patch = deferred.json.patch;
  expect(box.read("datarim/backlog.md")).toContain(
    `exports\n- DEV-0013 · pending · P3 · L2 · Rename formatPrice. Patch: ${patch}. Source: discovered-during-auto-DEV-0007\n`,
  );

  await succeed(["dr-auto", "DEV-0013", "--archive", "--", "git", "apply", patch]);
  expect(box.read("src/price.js")).toMatch(/function price\(.*toFixed\(2\)/s);
  expect(box.read("documentation/archive/development/archive-DEV-0013.md")).toContain("deferred during DEV-0007");

  const { "datarim/.auto/DEV-0007.mode": _, "datarim/tasks/DEV-0007-init-task.md": initTask, ...kept } = theirs;
  for (const [file, text] of Object.entries({ ...committedFiles, ...kept })) {
    if (file === "src/price.js") continue;
    const closed = text.replace(new RegExp(`${OUR_LINE}\r?\n`), "").replace("status: in_progress", "status: completed");
    expect(box.read(file), file).toBe(closed);
  }
  const [before, added] = box.read("datarim/tasks/DEV-0007-init-task.md").split(/(?=\r\n### .*\(round 2\))/);
  expect([before, added]).toEqual([initTask, expect.stringContaining("\r\n\r\n5433\r\n")]);
  expect(box.exists("datarim/.auto/DEV-0007.mode")).toBe(false);
  expect(box.git("status", "--short", "--", "datarim")).toBe("");
});
