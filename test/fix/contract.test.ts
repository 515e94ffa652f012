import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { compareSurfaces } from "../../src/fix/contract/compare.ts";
import { readCases } from "./cases.ts";

const withCrlf = (text) => text.replaceAll("\n", "\r\n");

describe.each(fs.readdirSync(path.join(import.meta.dirname, "fixtures")))("%s", (name) => {
  test.each(readCases(name))("$reason: $why", async ({ reason, file, symbol, before, after }) => {
    expect(after).not.toBe(before);
    const comparison = await compareSurfaces({ file, before, after });
    expect(comparison.reason, comparison.detail).toBe(reason);
    if (symbol) expect(comparison.detail).toContain(symbol);
    expect(await compareSurfaces({ file, before: withCrlf(before), after: withCrlf(after) })).toEqual(comparison);
    if (reason === "contract")
      expect((await compareSurfaces({ file, before: after, after: before })).reason).toBe(reason);
  });
});
