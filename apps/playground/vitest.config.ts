import { defineConfig } from "vitest/config";

export default defineConfig({
  root: import.meta.dirname,
  ssr: { resolve: { conditions: ["@spirvana/source"] } },
  test: { globalSetup: "test/support/serve.ts", fileParallelism: false, testTimeout: 180_000, hookTimeout: 180_000 },
});
