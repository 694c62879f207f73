import { defineConfig } from "vitest/config";

export default defineConfig({
  root: import.meta.dirname,
  test: { globalSetup: "support/setup.ts", isolate: false, testTimeout: 600_000, hookTimeout: 600_000 },
});
