import { compare, report, reportRatio, usage } from "./measure.mjs";
import { emptyNode, workspace } from "./workspace.mjs";

const small = workspace(100);
for (const word of ["status", "--help"]) {
  const times = compare(() => small.dr(word), emptyNode, 30);
  reportRatio(`dr ${word} / empty Node`, times, 3);
}

const [shorter, longer] = [workspace(10_000), workspace(100_000)];
for (const words of [["log", "--verify"], ["report"]]) {
  const growth = compare(
    () => longer.dr(...words),
    () => shorter.dr(...words),
    5,
  );
  const { megabytes } = usage(longer.dr(...words));
  reportRatio(`dr ${words.join(" ")}, 100,000 records / 10,000`, growth, 10);
  report(
    `dr ${words.join(" ")}, peak memory at 100,000`,
    `${megabytes.toFixed(0)} MB`,
    "under 200 MB",
    megabytes < 200,
  );
}
