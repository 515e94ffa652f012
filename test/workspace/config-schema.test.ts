import { toJsonSchema } from "@valibot/to-json-schema";
import { expect, test } from "vitest";
import { configSchema } from "../../src/workspace/config/schema.ts";

test("the shipped JSON Schema is the validator's own; `npm test -- -u` rewrites it", async () => {
  // JSON Schema cannot state a custom check or a trim. The validator still applies them.
  const schema = toJsonSchema(configSchema, { typeMode: "input", ignoreActions: ["check", "trim"] });
  const text = `${JSON.stringify({ title: "dr-auto configuration", ...schema }, null, 2)}\n`;
  await expect(text).toMatchFileSnapshot("../../auto.schema.json");
});
