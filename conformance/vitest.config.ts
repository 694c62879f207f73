import { defineConfig } from "vitest/config";

export default defineConfig({
  root: import.meta.dirname,
  cacheDir: "../node_modules/.vite",
  ssr: { resolve: { conditions: ["@spirvana/source"] } },
  test: {
    globalSetup: "support/setup.ts",
    isolate: false,
    maxWorkers: "100%",
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
