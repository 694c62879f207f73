import { defineConfig } from "vitest/config";

export default defineConfig({
  root: import.meta.dirname,
  cacheDir: "../node_modules/.vite",
  test: { globalSetup: "support/setup.ts", fileParallelism: false, testTimeout: 600_000, hookTimeout: 600_000 },
});
