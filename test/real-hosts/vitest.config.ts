import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/real-hosts/*.test.ts"],
    globalSetup: "test/support/bundle.ts",
    reporters: "verbose",
    maxWorkers: 2,
    // Every wait is for an event, so these only bound a hang.
    testTimeout: 900_000,
    hookTimeout: 180_000,
  },
});
